"""An exercise with options. It is shown and graded as a choice question is."""

from typing import Annotated

from coursegen.content.exercises.items import check_ids, check_item_words, compile_items
from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.content.options import Option, OptionRecord
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.fields import ANSWER, SETTING, WORDS
from coursegen.model.resolved import Resolved


class ChoiceRecord(ExerciseFields, frozen=True):
    """`options` and `correct` hold ids, whose words are in `optionText`."""

    multiple: Annotated[bool | None, SETTING] = None
    options: Annotated[list[str] | None, SETTING] = None
    correct: Annotated[list[str] | None, ANSWER] = None
    option_text: Annotated[dict[str, str | OptionRecord] | None, WORDS] = None


class ChoiceExercise(Exercise, frozen=True):
    """`answer` has the position of each right option."""

    options: list[Option]
    answer: list[int]
    multiple: bool

    @property
    def options_on_paper(self) -> list[Option]:
        return self.options


class Choice(ExerciseKind[ChoiceRecord]):
    name = "choice"
    record = ChoiceRecord
    compiled = ChoiceExercise
    script = "questions/choice"
    required = ("options", "correct")

    def check(self, exercise: Resolved[ChoiceRecord]) -> None:
        record = exercise.record
        check_ids(exercise, "options")
        for name in record.correct or []:
            if record.options and name not in record.options:
                listed = f"The options are: {', '.join(record.options)}."
                message = f"'{name}' is not one of the options."
                hint = suggest(name, record.options, listed)
                exercise.error(Code.ANSWER_RANGE, message, hint, "correct")
        if record.multiple is False and len(record.correct or []) > 1:
            message = "Several options are correct, but only one can be chosen."
            exercise.error(Code.BAD_EXERCISE, message, "Set 'multiple: true'.", "correct")

    def check_words(self, exercise: Resolved[ChoiceRecord]) -> None:
        check_item_words(exercise, "options", "optionText")

    def shared_keys(self, source: ChoiceRecord) -> tuple[str, ...]:
        return ("correct",)

    def compile(self, workspace: Workspace, exercise: Resolved[ChoiceRecord]) -> ChoiceExercise:
        options = compile_items(workspace, exercise, "options", "optionText")
        correct = exercise.record.correct or []
        return ChoiceExercise(
            options=list(options.values()),
            answer=[index for index, name in enumerate(options) if name in correct],
            multiple=bool(exercise.record.multiple) or len(correct) > 1,
        )


KIND = Choice()
