"""Keeps translations in step with their sources: status, the lock file, and PO files."""
