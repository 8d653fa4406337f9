"""An exercise in which the faulty lines of some code are chosen."""

import dataclasses
from typing import Annotated

from msgspec.structs import replace

from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.markup.highlight import highlight_lines
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import ANSWER, CODE
from coursegen.model.resolved import Resolved
from coursegen.revisions.skeleton import code_skeleton


class SpotBugRecord(ExerciseFields, frozen=True):
    """`bugLines` count from 1."""

    code: Annotated[str | None, CODE] = None
    bug_lines: Annotated[list[int] | None, ANSWER] = None


class SpotBugExercise(Exercise, frozen=True):
    """`lines` are highlighted."""

    lines: list[Fragment]
    bug_lines: list[int]


class SpotBug(ExerciseKind[SpotBugRecord]):
    name = "spot-bug"
    record = SpotBugRecord
    compiled = SpotBugExercise
    script = "questions/choice"
    required = ("code", "bugLines")

    def check(self, exercise: Resolved[SpotBugRecord]) -> None:
        count = len(_code(exercise.record).split("\n"))
        for line in exercise.record.bug_lines or []:
            if not 1 <= line <= count:
                message = f"Line {line} is not in the code."
                hint = f"Lines count from 1 to {count}."
                exercise.error(Code.ANSWER_RANGE, message, hint, "bugLines")

    def fitted(
        self, exercise: Resolved[SpotBugRecord], source: Resolved[SpotBugRecord]
    ) -> Resolved[SpotBugRecord]:
        """A translated comment may take more lines or fewer, and so move the bug."""
        record = exercise.record
        if record.bug_lines != source.record.bug_lines:
            return exercise
        lines = _bug_lines_in(record, source.record)
        if lines is not None:
            return dataclasses.replace(exercise, record=replace(record, bug_lines=lines))
        if exercise.is_own("bugLines"):
            return exercise
        message = "The source's bug cannot be found in this code, so readers get the source's code."
        hint = "Translate only comments and strings, or state 'bugLines' here."
        exercise.warn(Code.TRANSLATION_MISMATCH, message, hint, "code")
        return dataclasses.replace(exercise, record=replace(record, code=source.record.code))

    def compare(self, own: Resolved[SpotBugRecord], source: Resolved[SpotBugRecord]) -> None:
        theirs = source.record
        if own.record.bug_lines not in (None, theirs.bug_lines, _bug_lines_in(own.record, theirs)):
            message = "'bugLines' differs from the source's."
            own.warn(Code.TRANSLATION_MISMATCH, message, "Leave it out to inherit it.", "bugLines")

    def compile(self, workspace: Workspace, exercise: Resolved[SpotBugRecord]) -> SpotBugExercise:
        record = exercise.record
        return SpotBugExercise(
            lines=highlight_lines(_code(record), record.language or ""),
            bug_lines=sorted(set(record.bug_lines or [])),
        )


def _code(record: SpotBugRecord) -> str:
    return (record.code or "").removesuffix("\n")


def _bug_lines_in(own: SpotBugRecord, source: SpotBugRecord) -> list[int] | None:
    """The source's faulty lines, as a translation's code numbers them. None if it is other code."""
    bug_lines = source.bug_lines or []
    if own.code in (None, source.code):
        return bug_lines
    ours = code_skeleton(_code(own), source.language or "")
    theirs = code_skeleton(_code(source), source.language or "")
    if [line.meaning for line in ours] != [line.meaning for line in theirs]:
        return None
    moved = {old.number + 1: new.number + 1 for old, new in zip(theirs, ours, strict=True)}
    if moved.keys() >= set(bug_lines):
        return [moved[line] for line in bug_lines]
    # A line of words alone can only be known by its place.
    is_as_long = _code(own).count("\n") == _code(source).count("\n")
    if is_as_long and all(old == new for old, new in moved.items()):
        return bug_lines
    return None


KIND = SpotBug()
