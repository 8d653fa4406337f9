"""Reads a .md, .json or .yaml file into its record."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from coursegen.load.json_data import json_lines, read_json
from coursegen.load.shape import conform
from coursegen.load.text import read_text
from coursegen.load.yaml_data import YamlReader
from coursegen.load.yaml_slips import report_slips
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import nearest
from coursegen.model.document import Document, FieldPath, Unreadable

T = TypeVar("T")

_TOML_OPENING = re.compile(r"\s*\+\+\+[ \t]*\n\s*[\w.]+ *=")
_OPENING = re.compile(r"\s*^---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_STARTS_WITH_KEY = re.compile(r"(?:\s*#.*\n)*\s*[\"']?[\w-]+[\"']?[ \t]*:|\s*[A-Za-z]+：")
# Nothing but comments, a map in braces, or a key further down.
_LOOKS_LIKE_YAML = re.compile(r"\A(?>(?:\s*#.*)*)\s*\Z|\A\s*\{|^[\w-]+: ", re.MULTILINE)


class Loaded(NamedTuple, Generic[T]):
    """`record` is None if the file could not be read; the document's diagnostics then say why."""

    document: Document
    record: T | None
    params: dict[str, Any]  # a page's keys that only the theme reads


def load_record(
    root: str, path: str, shape: type[T], unknown_keys: Severity = "warning"
) -> Loaded[T]:
    """Faults are reported on the document, and what does not fit is left out of the record."""
    document = Document(path)
    try:
        document.text = read_text(os.path.join(root, path))
    except Unreadable as fault:
        return _unread(document, fault)
    return parse_record(document, shape, unknown_keys)


def _unread(document: Document, fault: Unreadable) -> Loaded[Any]:
    document.diagnostics.append(fault.diagnostic(document.path))
    return Loaded(document, None, {})


def parse_record(
    document: Document, shape: type[T], unknown_keys: Severity = "warning"
) -> Loaded[T]:
    """As `load_record`, for a document that has its text."""
    try:
        data = parse_data(document, shape=shape)
    except Unreadable as fault:
        return _unread(document, fault)
    if data is None:
        data = {} if hasattr(shape, "__struct_fields__") else []
    params = {}
    if isinstance(data, dict) and getattr(shape, "is_page", False):
        params = _take_params(data, shape, document)
        _add_body(data, document)
    elif isinstance(data, dict):
        data.pop("$schema", None)
    return Loaded(document, conform(data, shape, document, unknown_keys), params)


def line_finder(root: str, path: str) -> Callable[[FieldPath, int | None], int]:
    """`Document.line_in` for a file that was read earlier. It is read again only if need be."""

    @cache
    def document() -> Document:
        reread = Document(path)
        with suppress(Unreadable):
            reread.text = read_text(os.path.join(root, path))
            parse_data(reread)
        return reread

    return lambda at, offset: document().line_in(at, offset)


def parse_data(document: Document, *, typed: bool = False, shape: Any = None) -> Any:
    """Its text as plain data. Unless `typed`, a number stays the text that was written.

    With the `shape` of its record, YAML that cuts a text short is reported.
    """
    text = document.text
    suffix = document.path.rpartition(".")[2].lower()
    if suffix == "json":
        data = read_json(text, document, typed=typed)
        document.map_lines = lambda: json_lines(text)
        return data
    if suffix == "md":
        text, body_offset = _front_matter(text)
    reader = YamlReader(text, document, typed=typed)
    data = reader.read()
    if shape:
        report_slips(document, text, shape, reader.unquoted)
    document.map_lines = lambda: reader.lines
    if suffix != "md":
        return data
    if data is None:
        data = {}
    has_body_key = isinstance(data, dict) and data.keys() & {"html", "markdown"}
    if document.text[body_offset:].strip() or not has_body_key:
        document.set_body(body_offset)
    return data


def _front_matter(text: str) -> tuple[str, int]:
    """It, on its own line numbers, and where the body starts. A '---' before prose is a rule."""
    if _TOML_OPENING.match(text):
        hint = "Write it as YAML, between two lines of '---'."
        raise Unreadable(Code.SYNTAX, "The front matter is TOML.", 1, hint)
    opening = _OPENING.match(text)
    if opening is None:
        return "", 0
    opening_line = text.count("\n", 0, opening.end())
    closing = _CLOSING.search(text, opening.end() - 1)
    has_keys = _STARTS_WITH_KEY.match(text, opening.end(), opening.end() + 4000)
    if closing is None and has_keys:
        hint = "End it with a line of '---'."
        raise Unreadable(Code.SYNTAX, "The front matter is never closed.", opening_line, hint)
    if closing is None:
        return "", 0
    front = text[opening.end() : closing.start() + 1]
    if not has_keys and not _LOOKS_LIKE_YAML.search(front):
        return "", 0
    return "\n" * opening_line + front, closing.end()


def _take_params(data: dict[str, Any], shape: Any, document: Document) -> dict[str, Any]:
    """Takes the keys that the record lacks out of `data`, and warns of those that are slips."""
    keys = set(shape.__struct_encode_fields__)
    others = [key for key in data if key not in keys]
    if not others:
        return {}
    typed = parse_data(document, typed=True)
    for key in others:
        del data[key]
        meant = nearest(key, keys - data.keys(), 0.75 if len(key) < 6 else 0.8)
        # `exercises: 20` is another tool's key, since an exercise is never a number.
        if meant and (not isinstance(typed[key], int | float) or _takes_scalar(shape, meant)):
            hint = f"Did you mean '{meant}'?"
            # Or a lesson that is not ready, such as next week's test, would be published.
            severity: Severity = "error" if meant == "draft" and typed[key] is True else "warning"
            document.report(severity, Code.UNKNOWN_KEY, f"Unknown key '{key}'.", (key,), hint)
    return {key: typed[key] for key in others}


def _takes_scalar(shape: Any, key: str) -> bool:
    try:
        msgspec.convert({key: "1"}, shape, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _add_body(data: dict[str, Any], document: Document) -> None:
    if document.body_offset is None:
        return
    if "markdown" in data:
        hint = "Remove 'markdown' from the front matter."
        document.error(Code.TWO_BODIES, "The lesson has two bodies.", (), hint)
    data["markdown"] = document.text[document.body_offset :]
