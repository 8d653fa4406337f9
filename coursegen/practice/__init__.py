"""Exercises outside the page: proving them with `check --run`, and vendoring what they run on."""
