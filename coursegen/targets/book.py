"""A whole course as one book: its lessons, assessments and glossary, and then every answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coursegen.model.catalogue import Edition, Entry, steps_of
from coursegen.model.compiled import Component
from coursegen.model.site import ASSESSMENTS, FINAL, GLOSSARY
from coursegen.render.jobs import Job
from coursegen.render.planner import Planner
from coursegen.render.resolver import Resolver
from coursegen.targets.site.glossary import rough_order

if TYPE_CHECKING:
    from coursegen.content.questions.kind import Question
    from coursegen.content.units.glossary import Term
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
    def url(self) -> str:
        return self.entry.url

    @property
    def has_answers(self) -> bool:
        return bool(self.questions or self.notes or self.html.unit.exercises)


class Test(NamedTuple):
    """A section's checkpoint, or the final assessment, which has no section."""

    section: SectionView | None
    anchor: str
    url: str
    html: Resolver
    questions: list[Question]

    @property
    def has_answers(self) -> bool:
        return True


def book_job(kind: str, planner: Planner, edition: Edition) -> Job:
    """A job that holds all that a `Book` is made of."""
    units = [planner.linked(edition, name) for name in _unit_names(edition)]
    return Job(kind, edition.lang, edition.id, units=units)


def _unit_names(edition: Edition) -> list[str]:
    names = [entry.id for entry in edition.entries]
    if edition.assessment_places:
        names.append(ASSESSMENTS)
    if edition.has_glossary:
        names.append(GLOSSARY)
    return names


class Book:
    """Of a `book_job`. `layer` is the folder in templates/ that has its components.

    With a `course_anchor`, a link to the course's own page leads there.
    """

    def __init__(self, page: Page, job: Job, layer: str, course_anchor: str = "") -> None:
        course = page.renderer.course(job)
        self._edition = course.edition
        self._page = page
        self._layer = layer
        self._units = dict(zip(_unit_names(course.edition), job.units, strict=True))
        anchors = {name: f"cg-{number}" for number, name in enumerate(self._units, 1)}
        self._anchors_by_url = {entry.url: anchors[entry.id] for entry in course.by_id.values()}
        if course_anchor:
            self._anchors_by_url[course.url] = course_anchor
        self.chapters = {
            name: _chapter(entry, anchors[name], self._resolver(name, anchors[name]))
            for name, entry in course.by_id.items()
        }
        self.tests = dict(self._tests(course))  # by their sections' ids
        self.glossary: Resolver | None = None
        self.glossary_anchor = anchors.get(GLOSSARY, "")
        if self.glossary_anchor:
            self.glossary = self._resolver(GLOSSARY, self.glossary_anchor)
            self._anchors_by_url[course.glossary_url] = self.glossary_anchor

    @property
    def parts(self) -> list[Chapter | Test]:
        """In the order of study, where a checkpoint follows its section."""
        parts: list[Chapter | Test] = []
        for step in steps_of(self._edition.sections):
            if isinstance(step, Entry):
                parts.append(self.chapters[step.id])
            elif step.has_checkpoint:
                parts.append(self.tests[step.id])
        if self._edition.has_final:
            parts.append(self.tests[FINAL])
        return parts

    @property
    def terms(self) -> list[Term]:
        assert self.glossary
        return sorted(self.glossary.unit.terms, key=rough_order)

    @property
    def has_answers(self) -> bool:
        return any(part.has_answers for part in self.parts)

    def _resolver(self, unit: str, anchor: str) -> Resolver:
        return Resolver(
            self._page,
            self._units[unit],
            id_prefix=f"{anchor}-",
            href=self._href,
            layer=self._layer,
        )

    def _tests(self, course: CourseView) -> Iterator[tuple[str, Test]]:
        sections: list[SectionView | None] = [*course.checkpoints]
        if course.final_url:
            sections.append(None)
        for number, section in enumerate(sections, 1):
            name, url = FINAL, course.final_url
            if section:
                name, url = section.id, section.checkpoint_url
            # Each has ids of its own, since two may ask the same question.
            anchor = f"cg-test-{number}"
            html = self._resolver(ASSESSMENTS, anchor)
            yield name, Test(section, anchor, url, html, html.unit.quizzes[name])

    def _href(self, url: str) -> str:
        """A link to something that the book holds stays in the book."""
        address, _, fragment = url.partition("#")
        anchor = self._anchors_by_url.get(address)
        if anchor is None:
            return self._page.root + url
        if fragment:
            return f"#{anchor}-{fragment}"
        return f"#{anchor}"


def _chapter(entry: EntryView, anchor: str, html: Resolver) -> Chapter:
    lesson = html.unit
    places = {question: place for place, question in enumerate(lesson.placed)}
    questions = sorted(lesson.quiz, key=lambda question: places.get(question.id, len(places)))
    notes = [component for component in lesson.components if component.note]
    return Chapter(entry, anchor, html, questions, notes)
