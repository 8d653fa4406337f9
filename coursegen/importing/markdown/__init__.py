"""Rewrites Markdown in place, so that whatever no rule touches keeps its bytes."""
