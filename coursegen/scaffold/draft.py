"""A translation to start from: a lesson's words, without what a translation inherits."""

from typing import Any

from msgspec import Struct

from coursegen.content.lesson_record import LessonRecord
from coursegen.model.fields import stated_fields


def translation_draft(source: LessonRecord, params: dict[str, Any]) -> dict[str, Any]:
    """As plain data, with the body last."""
    words: dict[str, Any] = _words(source)
    body = {key: words.pop(key) for key in ("html", "markdown") if key in words}
    return {"draft": True} | words | params | body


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
