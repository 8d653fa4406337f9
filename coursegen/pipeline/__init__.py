"""Runs the stages, in parallel and through the cache."""
