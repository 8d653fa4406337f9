"""A module for each kind of file in the site.

Each has `plan(planner)`, which yields jobs, and `render(renderer, job)`, which yields paths with their
content. Planning runs on every build, so these modules import nothing heavy at the top.

A module in `INDEXES` describes other files: its `plan(planner, files)` runs once those are made.
"""

from types import ModuleType

from coursegen.render.outputs import (
    assessment,
    assets,
    course,
    downloads,
    glossary,
    headers,
    home,
    installable,
    lesson,
    not_found,
    practice,
    print_page,
    progress,
    redirect,
    search,
    search_text,
    sitemap,
    theme_assets,
)

CONTENT: list[ModuleType] = [
    theme_assets,
    search,
    search_text,
    print_page,
    installable,
    assets,
    lesson,
    course,
    glossary,
    assessment,
    home,
    progress,
    not_found,
    redirect,
    headers,
    practice,
]
INDEXES: list[ModuleType] = [
    downloads,
    sitemap,
]
BY_KIND = {module.__name__.rpartition(".")[2]: module for module in CONTENT + INDEXES}
