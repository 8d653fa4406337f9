"""Packs one course, in one language, as SCORM 1.2."""
