"""What a course asks, page by page and in plain words, for teachers' views of results."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from coursegen.content.exercises.kind import Exercise
from coursegen.content.questions.cloze import ClozeQuestion
from coursegen.content.questions.kind import Question
from coursegen.markup.nodes import is_annotation, plain_text
from coursegen.model import references
from coursegen.model.catalogue import Edition, Entry, steps_of
from coursegen.model.compiled import CompiledUnit, Fragment, Text
from coursegen.model.site import ASSESSMENTS, FINAL

_SCRIPT_SIGNS = {"sup": "^", "sub": "_"}
_GAP = "___"


class Sheet(NamedTuple):
    """A page that may hold questions. Both lists are in the order of the page."""

    kind: Literal["lesson", "page", "checkpoint", "final"]
    id: str  # of the lesson or the section
    number: int  # from 1, among those of its kind
    title: Text | None
    unit: CompiledUnit
    questions: list[Question]
    exercises: list[Exercise]  # those that are graded

    @property
    def is_assessment(self) -> bool:
        return self.kind in ("checkpoint", "final")

    def words(self, fragment: Fragment) -> str:
        """On one line. A formula is given as its TeX, and a picture as its description."""
        tree = LexborHTMLParser(f"<body>{self._without_references(fragment)}")
        for node in tree.css("math, img, br"):
            node.replace_with(node.attributes.get("alttext") or node.attributes.get("alt") or " ")
        for node in tree.css("sup, sub"):
            if not is_annotation(node):
                node.insert_before(_SCRIPT_SIGNS[node.tag or ""])
        assert tree.body
        return plain_text(tree.body)

    def wording(self, asked: Question | Exercise) -> str:
        """What it asks, without its options."""
        if isinstance(asked, Exercise):
            return self.words(asked.title or asked.prompt)
        if isinstance(asked, ClozeQuestion):
            text = "".join(piece if isinstance(piece, str) else _GAP for piece in asked.pieces)
            return self.words(f"{asked.q} {text}")
        return self.words(asked.q)

    def _without_references(self, fragment: Fragment) -> str:
        """A component, such as a listing, leaves its body."""
        pieces = fragment.split(references.MARK)
        for index in range(1, len(pieces), 2):
            kind, value = pieces[index][0], pieces[index][1:]
            pieces[index] = ""
            if kind == references.COMPONENT:
                pieces[index] = self._without_references(self.unit.components[int(value)].body)
        return "".join(pieces)


def unit_ids(edition: Edition) -> list[str]:
    """Of the units that `sheets_of` reads."""
    ids = [entry.id for entry in edition.entries]
    if edition.assessment_places:
        ids.append(ASSESSMENTS)
    return ids


def sheets_of(edition: Edition, unit_of: Callable[[str], Any]) -> Iterator[Sheet]:
    """In reading order. `unit_of` gives a compiled unit by its id."""
    counts = {"lesson": 0, "page": 0, "checkpoint": 0}
    for step in steps_of(edition.sections):
        if isinstance(step, Entry):
            kind: Literal["lesson", "page"] = "page" if step.kind == "page" else "lesson"
            counts[kind] += 1
            lesson = unit_of(step.id)
            graded = [exercise for exercise in lesson.exercises if exercise.graded]
            yield Sheet(kind, step.id, counts[kind], step.title, lesson, _in_order(lesson), graded)
        elif step.has_checkpoint:
            counts["checkpoint"] += 1
            unit = unit_of(ASSESSMENTS)
            questions = unit.quizzes[step.id]
            yield Sheet(
                "checkpoint", step.id, counts["checkpoint"], step.title, unit, questions, []
            )
    if edition.has_final:
        unit = unit_of(ASSESSMENTS)
        yield Sheet("final", FINAL, 1, None, unit, unit.quizzes[FINAL], [])


def _in_order(lesson: Any) -> list[Question]:
    """The questions that the body places come before the lesson's quiz."""
    by_id = {question.id: question for question in lesson.quiz}
    return [by_id[name] for name in dict.fromkeys([*lesson.placed, *by_id])]
