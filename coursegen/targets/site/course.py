"""A course's own page, with its full outline."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from coursegen.model.paths import course_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class Details(Struct, frozen=True, gc=False):
    description: str
    minutes: int
    questions: int
    exercises: int


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        summaries = {entry.id: planner.summary(edition, entry.id) for entry in edition.entries}
        details = {
            lesson: Details(
                summary.description, summary.minutes, summary.questions, len(summary.exercises)
            )
            for lesson, summary in summaries.items()
        }
        yield Job("course", edition.lang, edition.id, data=details)


def render(renderer: Renderer, job: Job) -> Files:
    course = renderer.course(job)
    paths = {lang: course_path(lang, job.course) for lang in course.edition.languages}
    minutes = sum(job.data[entry.id].minutes for entry in course.sequence)
    page = renderer.page(job, paths[job.lang], elsewhere=paths)
    yield page.render("course.html", details=job.data, minutes=minutes)
