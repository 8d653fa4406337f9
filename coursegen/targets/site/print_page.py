"""A whole course on one page, for paper."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import extra_path
from coursegen.render.jobs import Files, Job
from coursegen.render.pieces import Pieces
from coursegen.render.planner import Planner
from coursegen.targets.book import Book, Chapter, book_job

if TYPE_CHECKING:
    from jinja2.runtime import Macro
    from markupsafe import Markup

    from coursegen.render.renderer import Renderer

_LESSONS_WORTH_KEEPING = 40


def plan(planner: Planner) -> Iterator[Job]:
    return (book_job("print_page", planner, edition) for edition in planner.editions)


def render(renderer: Renderer, job: Job) -> Files:
    edition = renderer.course(job).edition
    paths = {lang: extra_path(lang, job.course, "print") for lang in edition.languages}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    context = renderer.context
    pieces = Pieces(renderer.store, (context.target, page.path), shared=(context, edition))

    def printed(chapter: Chapter, macro: Macro) -> Markup:
        """What a macro of print/chapter.html makes of a chapter."""
        return pieces.get((macro.name, chapter.html.linked), lambda: macro(chapter))

    yield page.render("print.html", book=Book(page, job, layer="print"), printed=printed)
    if len(job.units) >= _LESSONS_WORTH_KEEPING:
        pieces.save()
