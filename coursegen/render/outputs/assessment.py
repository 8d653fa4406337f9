"""A checkpoint for each section that has one, and a course's final assessment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.paths import extra_path
from coursegen.model.site import ASSESSMENTS
from coursegen.render.jobs import Files, Job, Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_FINAL = ""  # in place of a section's id


def plan(planner: Planner) -> Iterator[Job]:
    for course, editions in planner.catalogue.editions.items():
        languages: dict[str, list[str]] = {}
        for lang, edition in editions.items():
            checkpoints = [section.id for section in edition.sections if section.has_checkpoint]
            for name in checkpoints + [_FINAL] * edition.has_final:
                languages.setdefault(name, []).append(lang)
        for name, shown_in in languages.items():
            for lang in shown_in:
                yield Job(
                    "assessment",
                    lang,
                    course,
                    name,
                    [planner.part(editions[lang], ASSESSMENTS)],
                    shown_in,
                )


def render(renderer: Renderer, job: Job) -> Files:
    assessments, course = renderer.lesson(job.parts[0]), renderer.course(job)
    name = "final" if job.subject == _FINAL else f"checkpoint/{job.subject}"
    paths = {lang: extra_path(lang, job.course, name) for lang in job.data}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    section = next(
        (
            section
            for section in course.sections
            if section.checkpoint_url == course.extra_url(name)
        ),
        None,
    )
    later = course.sections[course.sections.index(section) + 1 :] if section else []
    yield page.render(
        "assessment.html",
        html=page.resolver(assessments, job.parts[0], run_template=None),
        lesson=assessments,
        questions=[
            question
            for question in assessments.quiz
            if (question.checkpoint or _FINAL) == job.subject
        ],
        section=section,
        outline=course.outline_around((section or course.sections[-1]).entries[-1]),
        next=next(
            (entry for following in later for entry in following.entries if entry.number), None
        ),
        content_lang=renderer.context.languages[assessments.lang],
        is_fallback=assessments.lang != job.lang,
    )
