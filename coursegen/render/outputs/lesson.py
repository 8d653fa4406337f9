"""Lesson pages, fallback pages included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.catalogue import shown_language
from coursegen.model.paths import lesson_path
from coursegen.render.jobs import Files, Job, Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    for course, editions in planner.catalogue.editions.items():
        reach = {
            unit: (list(versions), [lang for lang in editions if shown_language(versions, lang)])
            for unit, versions in planner.catalogue.versions[course].items()
        }
        for edition in editions.values():
            for entry in edition.entries:
                data = (*reach[entry.id], planner.summary(edition, entry.id).draft)
                yield Job(
                    "lesson",
                    edition.lang,
                    course,
                    entry.id,
                    [planner.part(edition, entry.id)],
                    data,
                )


def render(renderer: Renderer, job: Job) -> Files:
    written_in, shown_in, is_draft = job.data
    lesson, course = renderer.lesson(job.parts[0]), renderer.course(job)
    entry = course.by_id[job.subject]
    paths = {lang: lesson_path(lang, job.course, job.subject) for lang in shown_in}
    page = renderer.page(
        job,
        paths[job.lang],
        elsewhere=paths,
        canonical=paths[lesson.lang],
        translations=written_in,
    )
    previous, following = course.neighbours(entry)
    yield page.render(
        "lesson.html",
        html=page.resolver(lesson, job.parts[0]),
        lesson=lesson,
        entry=entry,
        content_lang=renderer.context.languages[lesson.lang],
        source_lang=renderer.context.languages[written_in[0]],
        is_fallback=lesson.lang != job.lang,
        is_draft=is_draft,
        outline=course.outline_around(entry),
        previous=previous,
        next=following,
        edit_url=renderer.edit_url(lesson.path),
        params=lesson.params,
    )
