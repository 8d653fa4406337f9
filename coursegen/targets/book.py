"""A whole course as one book: its lessons, assessments and glossary, and then every answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coursegen.model.catalogue import Edition
from coursegen.model.compiled import Component
from coursegen.model.site import ASSESSMENTS, FINAL, GLOSSARY
from coursegen.render.jobs import Job
from coursegen.render.planner import Planner
from coursegen.render.resolver import Resolver

if TYPE_CHECKING:
    from coursegen.content.questions.kind import Question
    from coursegen.render.outline import EntryView, SectionView
    from coursegen.render.page import Page
    from coursegen.render.views import CourseView


class Chapter(NamedTuple):
    """A lesson. `html.unit` is its content."""

    entry: EntryView
    anchor: str
    html: Resolver
    questions: list[Question]  # in the order of the page: first those that the body places
    notes: list[Component]  # what the body folds away, which a book keeps for the answers

    @property
    def has_answers(self) -> bool:
        return bool(self.questions or self.notes or self.html.unit.exercises)


class Test(NamedTuple):
    """A section's checkpoint, or the final assessment, which has no section."""

    section: SectionView | None
    html: Resolver
    questions: list[Question]


def book_job(kind: str, planner: Planner, edition: Edition) -> Job:
    """A job that holds all that a `Book` is made of."""
    names = [entry.id for entry in edition.entries]
    if edition.assessment_places:
        names.append(ASSESSMENTS)
    if edition.has_glossary:
        names.append(GLOSSARY)
    units = [planner.linked(edition, name) for name in names]
    return Job(kind, edition.lang, edition.id, units=units, data=names)


class Book:
    """Of a `book_job`. `layer` is the folder in templates/ that has its components."""

    def __init__(self, page: Page, job: Job, layer: str) -> None:
        renderer = page.renderer
        course = renderer.course(job)
        self._root = page.root
        anchors = {name: f"cg-{number}" for number, name in enumerate(job.data, 1)}
        self._anchors_by_url = {entry.url: anchors[entry.id] for entry in course.by_id.values()}
        resolvers = {
            name: Resolver(
                page, linked, id_prefix=f"{anchors[name]}-", href=self._href, layer=layer
            )
            for name, linked in zip(job.data, job.units, strict=True)
        }
        self.chapters = {
            name: _chapter(entry, anchors[name], resolvers[name])
            for name, entry in course.by_id.items()
        }
        self.tests: list[Test] = []
        if ASSESSMENTS in resolvers:
            self.tests = list(_tests(course, resolvers[ASSESSMENTS]))
        self.glossary = resolvers.get(GLOSSARY)
        self.glossary_anchor = anchors.get(GLOSSARY, "")
        if self.glossary:
            self._anchors_by_url[course.glossary_url] = self.glossary_anchor

    @property
    def has_answers(self) -> bool:
        return bool(self.tests) or any(chapter.has_answers for chapter in self.chapters.values())

    def _href(self, url: str) -> str:
        """A link to something that the book holds stays in the book."""
        address, _, fragment = url.partition("#")
        anchor = self._anchors_by_url.get(address)
        if anchor is None:
            return self._root + url
        if fragment:
            return f"#{anchor}-{fragment}"
        return f"#{anchor}"


def _chapter(entry: EntryView, anchor: str, html: Resolver) -> Chapter:
    lesson = html.unit
    places = {question: place for place, question in enumerate(lesson.placed)}
    questions = sorted(lesson.quiz, key=lambda question: places.get(question.id, len(places)))
    notes = [component for component in lesson.components if component.note]
    return Chapter(entry, anchor, html, questions, notes)


def _tests(course: CourseView, html: Resolver) -> Iterator[Test]:
    for section in course.checkpoints:
        yield Test(section, html, html.unit.quizzes[section.id])
    if course.final_url:
        yield Test(None, html, html.unit.quizzes[FINAL])
