"""Writes a translation's record in the spelling that its file has: Markdown, JSON or YAML."""

import json
import re
from copy import deepcopy
from typing import Any

from coursegen.load.records import parse_data
from coursegen.model.document import Document, FieldPath
from coursegen.model.site import COURSE_TEXTS
from coursegen.translation.course_texts import course_texts, with_course_texts
from coursegen.translation.sheets import Pairing
from coursegen.translation.yaml_edit import dump_yaml, edited_yaml

_FRONT_MATTER = re.compile(
    r"(\s*---[ \t]*\n)(.*?)(^(?:---|\.\.\.)[ \t]*\n?)\Z", re.DOTALL | re.MULTILINE
)
_BODY_KEYS = ("html", "markdown")
_OF_ONE_LANGUAGE = ("lang", "toc", "words", "readMinutes")


def record_text(
    pairing: Pairing, texts: dict[FieldPath, str], body: str | None, *, is_whole: bool
) -> str:
    """A new file holds only words, unless it `is_whole`: then it has the source's answers and code too."""
    source, own = pairing.original.source, pairing.own
    before = _typed_data(own.document) if own else None
    if pairing.original.id == COURSE_TEXTS:
        woven = pairing.fields.woven(course_texts(before or {}, pairing.lang, source.lang), texts)
        after = with_course_texts(before or {}, woven, pairing.lang, source.lang)
    else:
        start = (
            before
            if own
            else _whole(source.document)
            if is_whole
            else deepcopy(source.params) or None
        )
        after = pairing.fields.woven(start, texts) or {}
    if own is None and body is None and isinstance(source.data, dict):
        body = source.data.get(pairing.markup)

    document = own.document if own else source.document
    has_file_body = document.body_offset is not None and (
        body is None or pairing.markup == "markdown"
    )
    if body is not None:
        # A stated toc would now be wrong, and is derived anyway.
        after = {
            key: value
            for key, value in after.items()
            if key not in {"toc", *_BODY_KEYS} - {pairing.markup}
        }
        after |= {} if has_file_body else {pairing.markup: body}
    if document.path.lower().endswith(".json"):
        indent = re.search(r"\n([ \t]+)", document.text)
        spelt = json.dumps(after, ensure_ascii=False, indent=indent[1] if indent else 2) + "\n"
        return document.text if after == before else spelt
    if not document.path.lower().endswith(".md"):
        return edited_yaml(document.text, before, after) if own else dump_yaml(after)
    if body is None and has_file_body:
        body = document.text[document.body_offset :]
    head = _FRONT_MATTER.match(document.text[: document.body_offset]) if own else None
    front = (
        head[1] + edited_yaml(head[2], before, after) + head[3].rstrip("\n") + "\n" if head else ""
    )
    if not head and after:
        front = f"---\n{dump_yaml(after)}---\n"
    return front + (body if has_file_body and body else "")


def _typed_data(document: Document) -> Any:
    copy = Document(document.path)
    copy.text = document.text
    return parse_data(copy, typed=True)


def _whole(document: Document) -> Any:
    data = _typed_data(document)
    return (
        {key: value for key, value in data.items() if key not in _OF_ONE_LANGUAGE}
        if isinstance(data, dict)
        else data
    )
