"""An exercise in which shuffled items are put back in order."""

from typing import Annotated

from coursegen.content.exercises.items import check_ids, check_item_words, compile_items
from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.digest import digest_of
from coursegen.model.fields import ANSWER, WORDS
from coursegen.model.resolved import Resolved


class OrderRecord(ExerciseFields, frozen=True):
    """`items` are in the right order. They are ids if `itemText` has their words."""

    items: Annotated[list[str] | None, ANSWER] = None
    item_text: Annotated[dict[str, str] | None, WORDS] = None


class OrderExercise(Exercise, frozen=True):
    """`steps` has the words of each id, in the right order."""

    steps: dict[str, Fragment]
    shuffled: list[str]


class Order(ExerciseKind[OrderRecord]):
    name = "order"
    record = OrderRecord
    compiled = OrderExercise
    required = ("items",)

    def check(self, exercise: Resolved[OrderRecord]) -> None:
        check_ids(exercise, "items")
        if len(exercise.record.items or []) == 1:
            message = "One item cannot be put in order."
            exercise.error(Code.BAD_EXERCISE, message, "List two or more.", "items")

    def check_words(self, exercise: Resolved[OrderRecord]) -> None:
        check_item_words(exercise, "items", "itemText")

    def shared_keys(self, source: OrderRecord) -> tuple[str, ...]:
        # Without `itemText`, the items are words, which a translation changes.
        if source.item_text:
            return ("items",)
        return ()

    def compile(self, workspace: Workspace, exercise: Resolved[OrderRecord]) -> OrderExercise:
        items = compile_items(workspace, exercise, "items", "itemText")
        steps = {name: item.text for name, item in items.items()}
        return OrderExercise(steps=steps, shuffled=_shuffled(list(steps)))


def _shuffled(names: list[str]) -> list[str]:
    """The same on every build, and never the right order."""
    shuffled = sorted(names, key=digest_of)
    if shuffled == names:
        return shuffled[1:] + shuffled[:1]
    return shuffled


KIND = Order()
