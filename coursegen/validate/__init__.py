"""Rules that span fields and files."""
