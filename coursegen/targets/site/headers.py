"""`_headers`, which Netlify and Cloudflare Pages read. A site's theme can replace it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    yield Job("headers")


def render(renderer: Renderer, job: Job) -> Files:
    yield "_headers", renderer.sources.text("templates/_headers")
