"""A course's own page, with its full outline."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from coursegen.model.catalogue import Edition
from coursegen.model.paths import course_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_HOME = "home"


class Details(Struct, frozen=True, gc=False):
    description: str
    minutes: int
    questions: int
    exercises: int


def plan(planner: Planner) -> Iterator[Job]:
    return (course_job(planner, edition) for edition in planner.editions)


def course_job(planner: Planner, edition: Edition, *, is_home: bool = False) -> Job:
    """With `is_home`, for the copy of the page that stands at the language's own address."""
    details = {}
    for entry in edition.entries:
        summary = planner.summary(edition, entry.id)
        exercises = len(summary.exercises)
        details[entry.id] = Details(
            summary.description, summary.minutes, summary.questions, exercises
        )
    return Job("course", edition.lang, edition.id, _HOME if is_home else "", data=details)


def render(renderer: Renderer, job: Job) -> Files:
    course = renderer.course(job)
    paths = {lang: course_path(lang, job.course) for lang in course.edition.languages}
    minutes = sum(job.data[entry.id].minutes for entry in course.sequence)
    path = course.path
    if job.subject == _HOME:
        path = f"{job.lang}/"
    page = renderer.page(job, path, elsewhere=paths, canonical=course.path)
    yield page.render("course.html", details=job.data, minutes=minutes)
