"""A whole course on one page, for paper."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import extra_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner
from coursegen.targets.book import Book, book_job

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    return (book_job("print_page", planner, edition) for edition in planner.editions)


def render(renderer: Renderer, job: Job) -> Files:
    languages = renderer.course(job).edition.languages
    paths = {lang: extra_path(lang, job.course, "print") for lang in languages}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    yield page.render("print.html", book=Book(page, job, layer="print"))
