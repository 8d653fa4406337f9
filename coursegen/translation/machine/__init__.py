"""Drafts what is missing or changed with a language model. Start reading at `drafting.py`."""
