"""Frozen, typed records that every stage shares."""
