"""Each language's page where learners see, export, import and erase their progress."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner
from coursegen.targets.site import home

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    """It lists the same courses as the language's catalogue."""
    return (Job("progress", lang, data=home.cards(planner, lang)) for lang in planner.languages)


def render(renderer: Renderer, job: Job) -> Files:
    paths = {lang: f"{lang}/-/progress/" for lang in renderer.context.languages}
    yield renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False).render(
        "progress.html", cards=job.data
    )
