"""An exercise in which shuffled items are put back in order."""

from typing import Annotated

from coursegen.content.exercises.items import check_item_words
from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.content.steps import Step, compile_steps, shuffled
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import ANSWER, WORDS
from coursegen.model.resolved import Resolved, Rich


class OrderRecord(ExerciseFields, frozen=True):
    """`items` are in the right order. They are ids if `itemText` has their words."""

    items: Annotated[list[str] | None, ANSWER] = None
    item_text: Annotated[dict[str, str] | None, WORDS] = None


class OrderExercise(Exercise, frozen=True):
    """`steps` are in the right order."""

    steps: list[Step]
    shuffled: list[Step]


class Order(ExerciseKind[OrderRecord]):
    name = "order"
    record = OrderRecord
    compiled = OrderExercise
    required = ("items",)

    def check(self, exercise: Resolved[OrderRecord]) -> None:
        if len(set(exercise.record.items or [])) == 1:
            message = "One item cannot be put in order."
            exercise.error(Code.BAD_EXERCISE, message, "List two or more that differ.", "items")

    def check_words(self, exercise: Resolved[OrderRecord]) -> None:
        check_item_words(exercise, "items", "itemText")

    def shared_keys(self, source: OrderRecord) -> tuple[str, ...]:
        # Without `itemText`, the items are words, which a translation changes.
        if source.item_text:
            return ("items",)
        return ()

    def compile(self, workspace: Workspace, exercise: Resolved[OrderRecord]) -> OrderExercise:
        texts: dict[str, Rich] = {}
        for index, item in enumerate(exercise.texts("items")):
            name = item.text
            if name in texts:
                name = f"{name}:{index}"
            texts[name] = exercise.text("itemText", item.text) or item
        steps = compile_steps(workspace, texts)
        return OrderExercise(steps=steps, shuffled=shuffled(steps))


KIND = Order()
