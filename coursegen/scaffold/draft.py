"""A translation to start from: a source's words, without what a translation inherits."""

from copy import deepcopy
from typing import Any

from msgspec import Struct

from coursegen.model.fields import stated_fields
from coursegen.revisions.layouts import SOURCE_PLACE


def translation_draft(source: Struct, params: dict[str, Any]) -> dict[str, Any]:
    """As plain data, with the body last."""
    words: dict[str, Any] = _words(source)
    body = {key: words.pop(key) for key in ("html", "markdown") if key in words}
    return as_draft(words) | params | body


def as_draft(words: dict[str, Any]) -> dict[str, Any]:
    """Questions and options inherit their key by position, so each is numbered to show a move."""
    words = deepcopy(words)
    checkpoints = words.get("checkpoints", {}).values()
    quizzes = [words.get("quiz", []), *checkpoints, words.get("final", [])]
    questions = [question for quiz in quizzes for question in quiz]
    for number, question in enumerate(questions, 1):
        if len(questions) > 1 and "id" not in question:
            question[SOURCE_PLACE] = number
        for index, option in enumerate(question.get("options", [])):
            if isinstance(option, str):
                option = {"text": option}
            question["options"][index] = option | {SOURCE_PLACE: index + 1}
    return {"draft": True} | words


def _words(value: Any) -> Any:
    if isinstance(value, list):
        return [_words(item) for item in value]
    if isinstance(value, dict):
        return {key: _words(item) for key, item in value.items()}
    if not isinstance(value, Struct):
        return value
    kept = {}
    for field, item in stated_fields(value):
        is_id = field.declared.names_item and field.key == "id"
        # A copy of an answer such as 54 would only keep the source's corrections out.
        if field.declared.is_worded and not _has_letters(item):
            continue
        if (field.declared.is_translated or is_id) and (item or item == ""):
            kept[field.key] = _words(item)
    return {key: item for key, item in kept.items() if item != {}}


def _has_letters(answer: str | list[str]) -> bool:
    return any(character.isalpha() for character in "".join(answer))
