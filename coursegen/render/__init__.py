"""Turns the catalogue and compiled lessons into pages."""
