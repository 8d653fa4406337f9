"""A translation to start from: a lesson's words, without what a translation inherits."""

from typing import Any

import msgspec

from coursegen.model.records import LessonRecord

_LESSON = ("title", "summary", "description", "takeaways", "further", "quiz", "exercise")
_QUESTION = ("id", "q", "options", "accept", "why")
_EXERCISE = ("title", "prompt", "hints", "explanation", "checkLabels", "itemText", "optionText")


def translation_draft(source: LessonRecord, params: dict[str, Any]) -> dict[str, Any]:
    record = msgspec.to_builtins(source)
    record["further"] = [_only(item, ("title",)) for item in record["further"] or []]
    record["quiz"] = [_only(question, _QUESTION) for question in record["quiz"] or []]
    record["exercise"] = _only(record.get("exercise") or {}, _EXERCISE)
    return {"draft": True} | _only(record, _LESSON) | params | _only(record, ("html", "markdown"))


def _only(record: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {
        key: _without_nulls(record[key]) for key in keys if record.get(key) not in (None, [], {})
    }


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
