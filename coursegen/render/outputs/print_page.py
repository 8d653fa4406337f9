"""A whole course on one page, for paper: its lessons, assessments and glossary, and then every answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from coursegen.model.lesson import Fragment, Lesson, Option, Question
from coursegen.model.paths import extra_path
from coursegen.model.site import ASSESSMENTS, GLOSSARY, Language
from coursegen.render.jobs import Files, Job, Planner

if TYPE_CHECKING:
    from markupsafe import Markup

    from coursegen.render.renderer import Renderer
    from coursegen.render.views import CourseView, SectionView

_FOLDED_ANSWER = re.compile(r'<details [^>]*class="callout callout-(?:solution|instructor)"[^>]*>')
_DETAILS_TAG = re.compile(r"<(/?)details\b[^>]*>")


class Chapter(NamedTuple):
    """A lesson, the glossary or the assessments, as the template sees it."""

    anchor: str
    lesson: Lesson
    lang: Language
    html: Callable[[Fragment], Markup]
    body: list[Fragment]  # cut at each solution or note for instructors
    folded: list[Fragment]  # those solutions and notes
    questions: list[Question]  # in the order of the page: first those that the body places


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        is_assessed = edition.has_final or any(
            section.has_checkpoint for section in edition.sections
        )
        units = [entry.id for entry in edition.entries]
        units += [ASSESSMENTS] * is_assessed + [GLOSSARY] * edition.has_glossary
        parts = [planner.part(edition, unit) for unit in units]
        yield Job("print_page", edition.lang, edition.id, parts=parts, data=units)


def render(renderer: Renderer, job: Job) -> Files:
    course = renderer.course(job)
    paths = {lang: extra_path(lang, job.course, "print") for lang in course.edition.languages}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    anchors = {unit: f"cg-{number}" for number, unit in enumerate(job.data, 1)}
    by_url = {entry.url: anchors[entry.id] for entry in course.by_id.values()}
    if course.glossary_url:
        by_url[course.glossary_url] = anchors[GLOSSARY]
    href = partial(_href, page.root, by_url)
    chapters = {}
    for unit, part in zip(job.data, job.parts, strict=True):
        lesson = renderer.lesson(part)
        html = page.resolver(
            lesson,
            part,
            id_prefix=f"{anchors[unit]}-",
            href=href,
            quiz_template="partials/print-questions.html",
            run_template=None,
        )
        lang, questions = renderer.context.languages[lesson.lang], _in_page_order(lesson)
        chapters[unit] = Chapter(
            anchors[unit], lesson, lang, html, *_cut_out_answers(lesson.body), questions
        )
    yield page.render(
        "print.html",
        chapters=chapters,
        assessments=chapters.get(ASSESSMENTS),
        tests=_tests(course, chapters[ASSESSMENTS].questions) if ASSESSMENTS in chapters else [],
        has_answers=any(
            one.questions or one.folded or one.lesson.exercise for one in chapters.values()
        ),
        glossary=chapters.get(GLOSSARY),
        options_of=_options_on_paper,
    )


def _href(root: str, anchors: dict[str, str], url: str) -> str:
    """A link to something that this page holds stays in the page."""
    path, _, fragment = url.partition("#")
    if path not in anchors:
        return root + url
    return f"#{anchors[path]}-{fragment}" if fragment else f"#{anchors[path]}"


def _tests(
    course: CourseView, questions: list[Question]
) -> list[tuple[SectionView | None, list[Question]]]:
    """Each section's checkpoint, and then the final assessment, which has no section."""
    sections = [section for section in course.sections if section.checkpoint_url]
    return [
        (
            section,
            [one for one in questions if (one.checkpoint or "") == (section.id if section else "")],
        )
        for section in [*sections, *[None] * course.edition.has_final]
    ]


def _in_page_order(lesson: Lesson) -> list[Question]:
    places = {question: place for place, question in enumerate(lesson.placed)}
    return sorted(lesson.quiz, key=lambda question: places.get(question.id, len(places)))


def _options_on_paper(question: Question) -> list[Option]:
    """An author who relies on `shuffle` may always write the right option first."""
    return sorted(question.options, key=lambda option: crc32((question.id + option.text).encode()))


def _cut_out_answers(body: Fragment) -> tuple[list[Fragment], list[Fragment]]:
    """Sanitised HTML closes every element, so counting tags finds where each one ends."""
    kept, folded, position = [], [], 0
    while opening := _FOLDED_ANSWER.search(body, position):
        depth, end = 1, opening.end()
        while depth and (tag := _DETAILS_TAG.search(body, end)):
            depth, end = depth + (-1 if tag[1] else 1), tag.end()
        kept.append(body[position : opening.start()])
        folded.append("<details open" + body[opening.start() + len("<details") : end])
        position = end
    return [*kept, body[position:]], folded
