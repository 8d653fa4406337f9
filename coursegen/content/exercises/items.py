"""Lists of ids whose words are in a map beside them, as in `items` and `itemText`."""

from typing import Any

from coursegen.content.exercises.kind import repeated
from coursegen.content.options import Option, compile_option
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.fields import fields_of
from coursegen.model.resolved import Resolved


def check_ids(exercise: Resolved[Any], ids_key: str) -> None:
    """No id may be listed twice."""
    for name in repeated(item.text for item in exercise.texts(ids_key)):
        message = f"'{name}' is listed twice."
        exercise.error(Code.DUPLICATE_OPTION, message, "Change or remove one.", ids_key)


def check_item_words(exercise: Resolved[Any], ids_key: str, words_key: str) -> None:
    """If any id has words, each must, and all words must have an id."""
    names = [item.text for item in exercise.texts(ids_key)]
    words = getattr(exercise.record, fields_of(type(exercise.record))[words_key].name) or {}
    for name in words:
        if name not in names and exercise.is_own(words_key, name):
            hint = suggest(name, names, "Remove it.")
            message = f"No item or option is '{name}'."
            exercise.warn(Code.CHECK_LABEL, message, hint, words_key, name)
    if not words or not exercise.is_own(ids_key):
        return
    for name in names:
        if name not in words:
            hint = "Add it; until then learners see the id."
            exercise.warn(Code.CHECK_LABEL, f"'{name}' has no text.", hint, ids_key)


def compile_items(
    workspace: Workspace, exercise: Resolved[Any], ids_key: str, words_key: str
) -> dict[str, Option]:
    """By id. An id that has no words is shown itself."""
    return {
        item.text: compile_option(workspace, exercise, words_key, item.text, otherwise=item)
        for item in exercise.texts(ids_key)
    }
