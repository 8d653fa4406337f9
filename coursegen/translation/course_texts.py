"""The texts of course.yaml, where all languages share one file."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from coursegen.load.languages import language_code
from coursegen.model.document import FieldPath

Texts = dict[str, str | list[str]]


def course_texts(settings: dict[str, Any], lang: str, source: str) -> Texts:
    texts = {}
    for name, at in _places(settings):
        value = _value(settings, at)
        choices = value if isinstance(value, dict) else {source: value}
        has_lists = any(isinstance(choice, list) for choice in choices.values())
        if text := next(
            (text for tag, text in choices.items() if language_code(tag) == lang), None
        ):
            texts[name] = [text] if has_lists and not isinstance(text, list) else text
    return texts


def with_course_texts(
    settings: dict[str, Any], texts: Texts, lang: str, source: str
) -> dict[str, Any]:
    before, settings = course_texts(settings, lang, source), deepcopy(settings)
    for name, at in list(_places(settings)):
        if name in texts and texts[name] != before.get(name):
            holder = _value(settings, at[:-1])
            choices = (
                holder[at[-1]] if isinstance(holder[at[-1]], dict) else {source: holder[at[-1]]}
            )
            holder[at[-1]] = choices | {
                next((tag for tag in choices if language_code(tag) == lang), lang): texts[name]
            }
    return settings


def _value(data: Any, at: FieldPath) -> Any:
    return _value(data[at[0]], at[1:]) if at else data


def _places(settings: dict[str, Any]) -> Iterator[tuple[str, FieldPath]]:
    for key in ("title", "description", "audience", "prerequisites", "outcomes"):
        if isinstance(settings.get(key), list):
            yield from ((f"{key}:{index + 1}", (key, index)) for index in range(len(settings[key])))
        elif settings.get(key):
            yield key, (key,)
    for number, section in enumerate(settings.get("sections") or []):
        if section.get("title"):
            yield f"section-title:{section.get('id') or number + 1}", ("sections", number, "title")
        for index, item in enumerate(section.get("lessons") or []):
            if isinstance(item, dict) and item.get("title"):
                yield f"lesson-title:{item['id']}", ("sections", number, "lessons", index, "title")
