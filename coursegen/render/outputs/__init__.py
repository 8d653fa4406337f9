"""A module for each kind of file in the site.

Each has `plan(planner)`, which yields jobs, and `render(renderer, job)`, which yields paths with their
content. Planning runs on every build, so these modules import nothing heavy at the top.

A module in `INDEXES` describes other files: its `plan(planner, files)` runs once those are made.
"""

from types import ModuleType

from coursegen.render.outputs import (
    assets,
    course,
    glossary,
    headers,
    home,
    lesson,
    not_found,
    redirect,
    sitemap,
    theme_assets,
)

CONTENT: list[ModuleType] = [
    theme_assets,
    assets,
    lesson,
    course,
    glossary,
    home,
    not_found,
    redirect,
    headers,
]
INDEXES: list[ModuleType] = [
    sitemap,
]
BY_KIND = {module.__name__.rpartition(".")[2]: module for module in CONTENT + INDEXES}
