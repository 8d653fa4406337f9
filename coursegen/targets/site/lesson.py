"""Lesson pages, fallback pages included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from coursegen.model.catalogue import Edition
from coursegen.model.paths import lesson_path
from coursegen.model.site import HOME_PAGE, PAGES
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class _Reach(Struct, frozen=True):
    """The languages of a lesson."""

    source: str
    written_in: list[str]
    shown_in: list[str]


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions_and_pages:
        for entry in edition.entries:
            if has_own_page(edition, entry.id):
                yield lesson_job(planner, edition, entry.id)


def has_own_page(edition: Edition, lesson: str) -> bool:
    """The home page's text is shown by the output `home`."""
    return (edition.id, lesson) != (PAGES, HOME_PAGE)


def lesson_job(planner: Planner, edition: Edition, lesson: str) -> Job:
    """It holds all that `render_lesson` needs."""
    versions = planner.versions(edition, lesson)
    reach = _Reach(versions.source_lang, list(versions.by_lang), planner.shown_in(edition, lesson))
    data = reach, planner.summary(edition, lesson).draft
    return Job("lesson", edition.lang, edition.id, lesson, [planner.linked(edition, lesson)], data)


def render(renderer: Renderer, job: Job) -> Files:
    yield render_lesson(renderer, job, "page.html" if job.course == PAGES else "lesson.html")


def render_lesson(renderer: Renderer, job: Job, template: str, **more: Any) -> tuple[str, str]:
    """The path of its file, and its HTML. `more` are further variables."""
    reach, is_draft = job.data
    lesson = renderer.unit(job.units[0])
    course = renderer.course(job)
    entry = course.by_id[job.subject]
    paths = {lang: lesson_path(lang, job.course, job.subject) for lang in reach.shown_in}
    page = renderer.page(
        job,
        paths[job.lang],
        elsewhere=paths,
        canonical=paths[lesson.lang],
        translations=reach.written_in,
    )
    previous, following = course.neighbours(entry)
    return page.render(
        template,
        html=renderer.resolver(page, job.units[0]),
        lesson=lesson,
        entry=entry,
        content_lang=renderer.context.languages[lesson.lang],
        source_lang=renderer.context.languages[reach.source],
        is_fallback=lesson.lang != job.lang,
        is_draft=is_draft,
        is_site_page=job.course == PAGES,
        outline=course.outline_around(entry),
        previous=previous,
        next=following,
        edit_url=renderer.edit_url(lesson.path),
        params=lesson.params,
        **more,
    )
