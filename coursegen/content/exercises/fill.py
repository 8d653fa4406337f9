"""An exercise in which the blanks in some code are typed in."""

import re
from typing import Annotated

from coursegen.content.boxes import Box, box_for_words
from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import NOT_CODE, WORDED_ANSWER, Declared, Record
from coursegen.model.resolved import Resolved

_BLANK = re.compile(r"\{\{(\d{1,4})\}\}")
_CLOSED_STRING = re.compile(r"""(["'])(?:\\.|(?!\1)[^\\])*\1""")
_TEMPLATE = Declared("code", as_prose=Declared("words", is_plain=True, is_gapped=True))
_ANSWERS = Declared("answer", as_prose=WORDED_ANSWER)


class BlankRecord(Record, frozen=True):
    """What may be typed in one blank."""

    answers: Annotated[list[str], _ANSWERS]


class FillRecord(ExerciseFields, frozen=True):
    """`{{0}}` in the template stands for the first of the blanks."""

    template: Annotated[str | None, _TEMPLATE] = None
    blanks: Annotated[list[BlankRecord] | None, _ANSWERS] = None


class FillExercise(Exercise, frozen=True):
    """`pieces` are code, and the index in `blanks` of each blank between."""

    pieces: list[str | int]
    blanks: list[Box]


class Fill(ExerciseKind[FillRecord]):
    name = "fill"
    record = FillRecord
    compiled = FillExercise
    script = "questions/typed"
    required = ("template", "blanks")

    def check(self, exercise: Resolved[FillRecord]) -> None:
        template, blanks = exercise.record.template, exercise.record.blanks
        if not template or not blanks:
            return
        used = sorted(map(int, _BLANK.findall(template)))
        if used != list(range(len(blanks))):
            message = "The template's blanks do not match 'blanks'."
            hint = "Use each of {{0}} to {{" + str(len(blanks) - 1) + "}} once."
            exercise.error(Code.BAD_EXERCISE, message, hint, "template")
        if not all(blank.answers for blank in blanks):
            hint = "List what is accepted."
            exercise.error(Code.BAD_EXERCISE, "A blank has no answers.", hint, "blanks")

    def compile(self, workspace: Workspace, exercise: Resolved[FillRecord]) -> FillExercise:
        record = exercise.record
        template = (record.template or "").removesuffix("\n")
        place = exercise.place_of("template")
        workspace.note_code(_BLANK.sub("_", template), record.language or "", place)
        pieces: list[str | int] = list(_BLANK.split(template))
        pieces[1::2] = map(int, pieces[1::2])
        boxes = [_box(workspace, exercise, index) for index in range(len(record.blanks or []))]
        return FillExercise(pieces=pieces, blanks=boxes)


def _box(workspace: Workspace, exercise: Resolved[FillRecord], index: int) -> Box:
    record = exercise.record
    answers = (record.blanks or [])[index].answers
    language = (record.language or "").lower()
    if language in NOT_CODE:
        written_in = exercise.place_of("blanks", index, "answers").origin.language
        return box_for_words(answers, written_in, workspace.origin.language, exact=False)
    before = (record.template or "").partition("{{" + str(index) + "}}")[0]
    line = _CLOSED_STRING.sub("", before.rpartition("\n")[2])
    is_in_string = '"' in line or "'" in line
    return Box(answers, {"as": "code", "language": language, "isInString": is_in_string})


KIND = Fill()
