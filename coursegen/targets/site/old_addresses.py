"""Pages that lead from the addresses that a course had under another tool."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import old_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    """It follows the stage that makes the site's own pages, which keep their addresses."""
    taken = None
    for edition in planner.editions:
        if not edition.old_address:
            continue
        taken = taken or _Taken(planner)
        for entry in edition.entries:
            for name in (entry.id, *entry.aliases):
                path = old_path(edition.old_address, name)
                if taken.claim(path):
                    yield Job("old_addresses", edition.lang, edition.id, path, data=entry.id)


def render(renderer: Renderer, job: Job) -> Files:
    entry = renderer.course(job).by_id[job.data]
    page = renderer.page(job, job.subject, canonical=entry.path)
    yield page.render("redirect.html", entry=entry)


class _Taken:
    """The output's files and folders, in one case."""

    def __init__(self, planner: Planner) -> None:
        self._files = {path.casefold() for path in planner.files}
        self._folders = {folder for path in self._files for folder in _folders_of(path)}

    def claim(self, path: str) -> bool:
        file = path.casefold()
        if file.endswith("/"):
            file += "index.html"
        folders = _folders_of(file)
        if file in self._files or file in self._folders or not self._files.isdisjoint(folders):
            return False
        self._files.add(file)
        self._folders.update(folders)
        return True


def _folders_of(path: str) -> list[str]:
    folders = []
    while path := posixpath.dirname(path):
        folders.append(path)
    return folders
