"""404 pages: one in each language, and one at the root in all, for hosts that serve only one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import base_path, to_url
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    languages = planner.context.languages
    yield Job("not_found", next(iter(languages)), subject="root")
    yield from (Job("not_found", lang) for lang in languages)


def render(renderer: Renderer, job: Job) -> Files:
    context = renderer.context
    if job.subject == "root":
        path = "404.html"
        languages = list(context.languages)
    else:
        path = f"{job.lang}/404.html"
        languages = [job.lang]
    # It is served at any depth, so its links cannot be relative.
    root = to_url(base_path(context.settings.base_url))
    page = renderer.page(job, path, root=root, is_indexed=False)
    yield page.render("404.html", sites=[renderer.site(lang) for lang in languages])
