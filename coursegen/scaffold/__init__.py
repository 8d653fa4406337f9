"""Starts a site, and adds courses, lessons and translations to one."""
