"""Lesson pages, fallback pages included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from coursegen.model.paths import lesson_path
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
    reaches: dict[tuple[str, str], _Reach] = {}
    for edition in planner.editions:
        for entry in edition.entries:
            if (edition.id, entry.id) not in reaches:
                versions = planner.versions(edition, entry.id)
                shown_in = planner.shown_in(edition, entry.id)
                reach = _Reach(versions.source_lang, list(versions.by_lang), shown_in)
                reaches[edition.id, entry.id] = reach
            data = reaches[edition.id, entry.id], planner.summary(edition, entry.id).draft
            units = [planner.linked(edition, entry.id)]
            yield Job("lesson", edition.lang, edition.id, entry.id, units, data)


def render(renderer: Renderer, job: Job) -> Files:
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
    yield page.render(
        "lesson.html",
        html=renderer.resolver(page, job.units[0]),
        lesson=lesson,
        entry=entry,
        content_lang=renderer.context.languages[lesson.lang],
        source_lang=renderer.context.languages[reach.source],
        is_fallback=lesson.lang != job.lang,
        is_draft=is_draft,
        outline=course.outline_around(entry),
        previous=previous,
        next=following,
        edit_url=renderer.edit_url(lesson.path),
        params=lesson.params,
    )
