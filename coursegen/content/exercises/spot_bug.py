"""An exercise in which the faulty lines of some code are chosen."""

from typing import Annotated

from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.markup.highlight import highlight_lines
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import ANSWER, CODE
from coursegen.model.resolved import Resolved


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

    def shared_keys(self, source: SpotBugRecord) -> tuple[str, ...]:
        return ("bugLines",)

    def compile(self, workspace: Workspace, exercise: Resolved[SpotBugRecord]) -> SpotBugExercise:
        record = exercise.record
        return SpotBugExercise(
            lines=highlight_lines(_code(record), record.language or ""),
            bug_lines=sorted(set(record.bug_lines or [])),
        )


def _code(record: SpotBugRecord) -> str:
    return (record.code or "").removesuffix("\n")


KIND = SpotBug()
