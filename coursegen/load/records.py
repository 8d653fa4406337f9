"""Reads a .md, .json or .yaml file into its record."""

import os
import re
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from coursegen.load.json_data import json_lines, read_json
from coursegen.load.shape import conform
from coursegen.load.text import read_text
from coursegen.load.yaml_data import YamlReader
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import nearest
from coursegen.model.document import Document, Unreadable
from coursegen.model.records import LessonRecord

T = TypeVar("T")

_OPENING = re.compile(r"\s*^---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_STARTS_WITH_KEY = re.compile(r"(?:\s*#.*\n)*\s*[\"']?[\w-]+[\"']?[ \t]*:|\s*[A-Za-z]+：")
_LESSON_KEYS = frozenset(LessonRecord.__struct_encode_fields__)
_STRUCTURED = frozenset({"exercise", "quiz", "takeaways", "further", "toc", "aliases"})


class Loaded(NamedTuple, Generic[T]):
    document: Document
    record: T | None
    params: dict[str, Any]


def load_record(
    root: str, path: str, shape: type[T], unknown_keys: Severity = "warning"
) -> Loaded[T]:
    """`record` is None if the file could not be read; the document's diagnostics then say why."""
    document = Document(path)
    params: dict[str, Any] = {}
    try:
        document.text = read_text(os.path.join(root, path))
        data = parse_data(document)
    except Unreadable as fault:
        document.error(fault.code, fault.message, (), fault.hint, fault.line)
        return Loaded(document, None, params)
    if data is None:
        data = {} if isinstance(shape, type) and issubclass(shape, msgspec.Struct) else []
    if shape is LessonRecord and isinstance(data, dict):
        data, params = _split_params(data, document)
    elif isinstance(data, dict):
        data.pop("$schema", None)
    return Loaded(document, conform(data, shape, document, unknown_keys), params)


def parse_data(document: Document, *, typed: bool = False) -> Any:
    text, suffix = document.text, document.path.rpartition(".")[2].lower()
    if suffix == "json":
        data = read_json(text, document, typed=typed)
        document.map_lines = lambda: json_lines(text)
        return data
    if suffix == "md":
        text, document.body_offset = _front_matter(text)
    reader = YamlReader(text, document, typed=typed)
    data = reader.read()
    document.map_lines = lambda: reader.lines
    return {} if data is None and suffix == "md" else data


def _front_matter(text: str) -> tuple[str, int]:
    """The front matter, on its own line numbers, and where the body starts. A '---' before prose is a rule."""
    if re.match(r"\s*\+\+\+[ \t]*\n\s*[\w.]+ *=", text):
        raise Unreadable(
            Code.SYNTAX,
            "The front matter is TOML.",
            1,
            "Write it as YAML, between two lines of '---'.",
        )
    if not (opening := _OPENING.match(text)):
        return "", 0
    closing = _CLOSING.search(text, opening.end() - 1)
    has_keys = _STARTS_WITH_KEY.match(text, opening.end(), opening.end() + 4000)
    if not closing and has_keys:
        line = text.count("\n", 0, opening.end())
        raise Unreadable(
            Code.SYNTAX, "The front matter is never closed.", line, "End it with a line of '---'."
        )
    if not closing:
        return "", 0
    front = text[opening.end() : closing.start() + 1]
    if not has_keys and not re.search(
        r"\A(?:\s*#.*)*+\s*\Z|\A\s*\{|^[\w-]+: ", front, re.MULTILINE
    ):
        return "", 0
    return "\n" * text.count("\n", 0, opening.end()) + front, closing.end()


def _split_params(
    data: dict[str, Any], document: Document
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Separates the keys that only the theme reads, and adds a Markdown file's body."""
    params = {}
    if others := [key for key in data if key not in _LESSON_KEYS]:
        typed = parse_data(document, typed=True)
        for key in others:
            del data[key]
            params[key] = typed[key]
            # `exercises: 20` is another tool's key, since an exercise is never a number.
            possible = (
                _LESSON_KEYS
                - data.keys()
                - (_STRUCTURED if isinstance(typed[key], int | float) else set())
            )
            if meant := nearest(key, possible, 0.75 if len(key) < 6 else 0.8):
                document.warn(
                    Code.UNKNOWN_KEY, f"Unknown key '{key}'.", (key,), f"Did you mean '{meant}'?"
                )
    if document.body_offset is not None:
        body = document.text[document.body_offset :]
        if body.strip() or not (data.keys() & {"html", "markdown"}):
            if "markdown" in data:
                document.error(
                    Code.TWO_BODIES,
                    "The lesson has two bodies.",
                    (),
                    "Remove 'markdown' from the front matter.",
                )
            data["markdown"] = body
        else:
            document.body_offset = None
    return data, params
