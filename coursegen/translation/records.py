"""Writes a translation's record in the spelling that its file has: Markdown, JSON or YAML."""

import json
import re
from copy import deepcopy
from typing import Any

import msgspec

from coursegen.load.course_texts import with_course_texts
from coursegen.load.language_texts import file_keys
from coursegen.load.records import parse_data
from coursegen.model.document import Document, FieldPath
from coursegen.model.site import COURSE_TEXTS
from coursegen.translation.pairs import UnitPair
from coursegen.translation.yaml_edit import dump_yaml, edited_yaml

_FRONT_MATTER = re.compile(
    r"(?P<opening>\s*---[ \t]*\n)(?P<yaml>.*?)(?P<closing>^(?:---|\.\.\.)[ \t]*)\n?\Z",
    re.DOTALL | re.MULTILINE,
)
_BODY_KEYS = ("html", "markdown")
_OF_ONE_LANGUAGE = ("lang", "toc", "words", "readMinutes")


def record_text(
    unit: UnitPair, texts: dict[FieldPath, str], body: str | None, *, is_whole: bool
) -> str:
    """The translation's file with `texts` in its fields, and with `body` unless that is None.

    A new file is spelt like its source. It holds only words, unless it `is_whole`: then it has the
    source's answers and code too.
    """
    source = unit.original.source
    if unit.translation:
        document = unit.translation.document
        before = _typed_data(document)
    else:
        document = source.document
        before = None
        if body is None and isinstance(source.data, dict):
            body = source.data.get(unit.markup)
    after = _with_texts(unit, before, texts, is_whole=is_whole)

    # A Markdown file's body follows its front matter. Any other body is a field.
    text_below = ""
    if body is not None:
        # A stated toc would now be wrong, and is derived anyway.
        outdated_keys = {"toc", *_BODY_KEYS} - {unit.markup}
        after = {key: value for key, value in after.items() if key not in outdated_keys}
        if document.body_offset is not None and unit.markup == "markdown":
            text_below = body
        else:
            after[unit.markup] = body
    elif document.body_offset is not None:
        text_below = document.text[document.body_offset :]

    if document.path.lower().endswith(".json"):
        return _json_text(document, before, after)
    if document.path.lower().endswith(".md"):
        return _front_matter(unit, before, after) + text_below
    if unit.translation:
        return edited_yaml(document.text, before or {}, after)
    return dump_yaml(after)


def _with_texts(unit: UnitPair, before: Any, texts: dict[FieldPath, str], *, is_whole: bool) -> Any:
    """The data of the translation's file, which was `before`, with `texts` in it."""
    source = unit.original.source
    if unit.original.id == COURSE_TEXTS:
        return _with_course_texts(unit, before or {}, texts)
    if unit.translation:
        start = before
    elif is_whole:
        start = _whole(source.document)
    else:
        start = deepcopy(source.params) or None
    return unit.fields.woven(start, texts) or {}


def _with_course_texts(
    unit: UnitPair, before: dict[str, Any], texts: dict[FieldPath, str]
) -> dict[str, Any]:
    source = unit.original.source
    former = unit.translation.data if unit.translation else {}
    woven = unit.fields.woven(former, texts)
    if unit.path == unit.work.course.settings_path:
        return with_course_texts(before, woven, unit.lang, source.lang)
    keys = file_keys(msgspec.to_builtins(source.record), source.lang)
    return before | {keys[name]: text for name, text in woven.items() if text != former.get(name)}


def _json_text(document: Document, before: Any, after: Any) -> str:
    if after == before:
        return document.text
    indented_line = re.search(r"\n([ \t]+)", document.text)
    indent = indented_line[1] if indented_line else "  "
    return json.dumps(after, ensure_ascii=False, indent=indent) + "\n"


def _front_matter(unit: UnitPair, before: Any, after: Any) -> str:
    if unit.translation:
        document = unit.translation.document
        typed = _FRONT_MATTER.match(document.text[: document.body_offset])
        if typed:
            edited = edited_yaml(typed["yaml"], before, after)
            return f"{typed['opening']}{edited}{typed['closing']}\n"
    if not after:
        return ""
    return f"---\n{dump_yaml(after)}---\n"


def _typed_data(document: Document) -> Any:
    return parse_data(Document(document.path, document.text), typed=True)


def _whole(document: Document) -> Any:
    """A source's data, less what describes that language alone."""
    data = _typed_data(document)
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if key not in _OF_ONE_LANGUAGE}
