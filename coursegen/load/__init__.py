"""Finds a site's files and reads them into records."""
