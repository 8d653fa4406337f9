"""The texts of course.yaml or coursegen.yaml, by name, in one language at a time."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any
from urllib.parse import quote

from coursegen.load.languages import language_code
from coursegen.load.records import parse_data
from coursegen.model.document import Document, FieldPath
from coursegen.model.fields import fields_of
from coursegen.model.records import CourseRecord

Texts = dict[str, str | list[str]]

_TEXT_KEYS = [key for key, field in fields_of(CourseRecord).items() if field.declared.is_plain]


def course_texts(settings: dict[str, Any], lang: str, source: str) -> Texts:
    """The texts that the settings have in `lang`. One that names no language is in `source`."""
    texts = {}
    for name, at in _places(settings):
        by_tag = _by_tag(_value(settings, at), source)
        text = by_tag.get(_tag_for(lang, by_tag))
        if not text:
            continue
        has_lists = any(isinstance(each, list) for each in by_tag.values())
        if has_lists and not isinstance(text, list):
            text = [text]
        texts[name] = text
    return texts


def with_course_texts(
    settings: dict[str, Any], texts: Texts, lang: str, source: str
) -> dict[str, Any]:
    """A copy of the settings that has `texts` as its texts in `lang`."""
    before = course_texts(settings, lang, source)
    settings = deepcopy(settings)
    for name, at in list(_places(settings)):
        if name in texts and texts[name] != before.get(name):
            holder = _value(settings, at[:-1])
            by_tag = _by_tag(holder[at[-1]], source)
            holder[at[-1]] = by_tag | {_tag_for(lang, by_tag): texts[name]}
    return settings


def line_of_text(document: Document, name: str, lang: str) -> int:
    """Where course.yaml has the text of that name."""
    settings = parse_data(Document(document.path, document.text))
    at = dict(_places(settings)).get(name, ())
    by_tag = _by_tag(_value(settings, at), lang)
    return document.line_of((*at, _tag_for(lang, by_tag)))


def _by_tag(value: Any, source: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {source: value}


def _tag_for(lang: str, by_tag: dict[str, Any]) -> str:
    """The language's tag as the file spells it, if the file has it."""
    return next((tag for tag in by_tag if language_code(tag) == lang), lang)


def _value(data: Any, at: FieldPath) -> Any:
    for step in at:
        data = data[step]
    return data


def _places(settings: dict[str, Any]) -> Iterator[tuple[str, FieldPath]]:
    """The name and the path of each text."""
    for key in _TEXT_KEYS:
        if isinstance(settings.get(key), list):
            for index in range(len(settings[key])):
                yield f"{key}:{index + 1}", (key, index)
        elif settings.get(key):
            yield key, (key,)
    for index, link in enumerate(settings.get("links") or []):
        yield f"link-title:{quote(link['url'], safe=':/')}", ("links", index, "title")
    yield from _section_places(settings, ())


def _section_places(holder: dict[str, Any], within: FieldPath) -> Iterator[tuple[str, FieldPath]]:
    for index, section in enumerate(holder.get("sections") or []):
        at = (*within, "sections", index)
        if section.get("title"):
            number = ".".join(str(step + 1) for step in at if isinstance(step, int))
            yield f"section-title:{section.get('id') or number}", (*at, "title")
        for position, item in enumerate(section.get("lessons") or []):
            if isinstance(item, dict) and item.get("title"):
                yield f"lesson-title:{item['id']}", (*at, "lessons", position, "title")
        yield from _section_places(section, at)
