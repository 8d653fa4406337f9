"""Markdown to HTML, then the one HTML pass."""
