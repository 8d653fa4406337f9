"""A course's checkpoints and its final assessment."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from coursegen.assets.lookup import CourseAssets
from coursegen.content.quiz import (
    AnyQuestion,
    QuestionRecord,
    Quiz,
    compile_quiz,
    resolve_quiz,
    with_sound_answers,
)
from coursegen.content.quiz_rules import check_quiz
from coursegen.content.units.kind import Outcome, UnitKind
from coursegen.load.records import Loaded
from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import CompiledUnit
from coursegen.model.document import FieldPath
from coursegen.model.fields import OWN_SETTING, WORDS, Record
from coursegen.model.resolved import Place
from coursegen.model.site import FINAL
from coursegen.revisions.layouts import Graded, graded_questions
from coursegen.revisions.parts import Part, question_key, question_parts

Quizzes = dict[str, Quiz]


class AssessmentsRecord(Record, frozen=True):
    """_assessments.yaml"""

    checkpoints: Annotated[dict[str, list[QuestionRecord]], WORDS] = {}
    final: Annotated[list[QuestionRecord] | None, WORDS] = None
    draft: Annotated[bool, OWN_SETTING] = False

    @property
    def by_section(self) -> dict[str, list[QuestionRecord] | None]:
        """The final assessment comes last, under `FINAL`."""
        return {**self.checkpoints, FINAL: self.final}


class Assessments(CompiledUnit, frozen=True, tag=True):
    """`quizzes` are by section id, or `FINAL`."""

    quizzes: dict[str, list[AnyQuestion]]


class AssessmentsKind(UnitKind[AssessmentsRecord, Quizzes]):
    name = "assessments"
    shape = AssessmentsRecord
    compiled = Assessments

    def compile(
        self,
        workspace: Workspace,
        record: AssessmentsRecord,
        loaded: Loaded[AssessmentsRecord],
        source: Quizzes | None,
    ) -> Outcome[Quizzes]:
        source = source or {}
        stated = record.by_section
        quizzes = {}
        lines = {}
        for section in {**source, **stated}:
            place = Place(workspace.origin, _path(section))
            inherited = source.get(section, [])
            quiz = resolve_quiz(stated.get(section), place, inherited)
            check_quiz(quiz, place, inherited)
            quiz = with_sound_answers(workspace, quiz, inherited, _name_in_lock(section))
            if quiz:
                quizzes[section] = quiz
                lines[section] = place.line
        compiled = {section: compile_quiz(workspace, quiz) for section, quiz in quizzes.items()}
        summary = replace(workspace.blank_summary(), checkpoints=lines, draft=record.draft)
        return Outcome(Assessments(quizzes=compiled), summary, quizzes)

    def parts(
        self, record: AssessmentsRecord, files: CourseAssets, folders: Sequence[str]
    ) -> list[Part]:
        parts = []
        for section, quiz in record.by_section.items():
            parts += question_parts(_name_in_lock(section), quiz or [])
        return parts

    def graded(self, record: AssessmentsRecord) -> list[Graded]:
        graded = []
        for section, quiz in record.by_section.items():
            graded += graded_questions(_name_in_lock(section), quiz or [])
        return graded

    def part_at(self, data: Any, at: FieldPath) -> str:
        section = FINAL
        index = at[1]
        quiz = data.get("final")
        if at[0] == "checkpoints":
            section = str(at[1])
            index = at[2]
            quiz = data["checkpoints"][at[1]]
        return question_key(_name_in_lock(section), quiz[index].get("id"), int(index))


def has_part_of(section: str, keys: list[str]) -> bool:
    """Whether any of the parts with these keys is a question of that section's assessment."""
    return any(key.startswith(f"{_name_in_lock(section)}:") for key in keys)


def _path(section: str) -> FieldPath:
    if section == FINAL:
        return ("final",)
    return ("checkpoints", section)


def _name_in_lock(section: str) -> str:
    if section == FINAL:
        return "final"
    return f"checkpoint:{section}"


KIND = AssessmentsKind()
