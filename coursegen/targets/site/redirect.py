"""Pages that lead from a lesson's earlier URLs to its present one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import lesson_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions_and_pages:
        for entry in edition.entries:
            yield from (
                Job("redirect", edition.lang, edition.id, alias, data=entry.id)
                for alias in entry.aliases
            )


def render(renderer: Renderer, job: Job) -> Files:
    entry = renderer.course(job).by_id[job.data]
    page = renderer.page(job, lesson_path(job.lang, job.course, job.subject), canonical=entry.path)
    yield page.render("redirect.html", entry=entry)
