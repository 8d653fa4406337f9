"""Writes one course, in one language, as an EPUB 3 book. `volume.py` has the steps."""
