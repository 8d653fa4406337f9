"""JSON into plain data."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath, Unreadable
from coursegen.model.limits import MAX_DATA_DEPTH

_TOKEN = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"|[{}\[\],:]|[^\s{}\[\],:"]+')
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_MOST_DIGITS = 18


class _Token(NamedTuple):
    """A key, a scalar, or the bracket that opens a list or a map."""

    text: str
    at: FieldPath
    line: int
    starts_field: bool  # true of a key and of a list's item, and false of a key's value


def read_json(text: str, document: Document, *, typed: bool = False) -> Any:
    """Unless `typed`, numbers stay as they were written, like YAML's scalars."""
    brackets = text.count("[") + text.count("{")
    needs_inspecting = brackets > 10 * MAX_DATA_DEPTH or bool(_SUSPECT_ESCAPE.search(text))

    def as_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal needs_inspecting
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            needs_inspecting = True
        return mapping

    try:
        data = json.loads(
            text,
            object_pairs_hook=as_dict,
            parse_float=float if typed else str,
            parse_int=_integer,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        message = f"Invalid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise Unreadable(Code.SYNTAX, message, error.lineno, _syntax_hint(error)) from None
    except RecursionError:
        raise too_deep(1) from None
    if needs_inspecting and not typed:
        _inspect(text, document)
    return data


def _syntax_hint(error: json.JSONDecodeError) -> str:
    if error.doc.startswith(("```", "//", "/*", "#"), error.pos):
        return "JSON cannot hold comments or code fences. Remove them, or save the lesson as YAML."
    if error.msg.startswith("Invalid control"):
        return "A JSON string cannot hold a line break or tab: write \\n or \\t."
    return "Look for a missing or extra comma, and for a quote or backslash that is not escaped."


def json_lines(text: str) -> dict[FieldPath, int]:
    """The line on which each field of valid JSON starts."""
    return {token.at: token.line for token in _tokens(text) if token.starts_field}


def _integer(digits: str) -> int | str:
    if len(digits) > _MOST_DIGITS:
        return digits
    return int(digits)


def too_deep(line: int) -> Unreadable:
    """The fault to raise for data that is nested beyond the limit."""
    message = f"Data is nested more than {MAX_DATA_DEPTH} deep."
    return Unreadable(Code.TOO_DEEP, message, line, "Flatten it.")


def _inspect(text: str, document: Document) -> None:
    """Locates what the parser lets through: duplicate keys, and escapes that are not text."""
    lines: dict[FieldPath, int] = {}
    repeated: FieldPath = ()
    for token in _tokens(text):
        if _SUSPECT_ESCAPE.search(token.text) and _NOT_TEXT.search(json.loads(token.text)):
            message = "A \\u escape is NUL or half of a surrogate pair."
            raise Unreadable(Code.SYNTAX, message, token.line, "Remove it.")
        # What a repeated key holds is not reported as repeated too.
        if not token.starts_field or (repeated and _is_within(token.at, repeated)):
            continue
        if token.at in lines:
            repeated = token.at
            message = f"The key '{token.at[-1]}' appears twice."
            hint = f"Keep one of them; the first is on line {lines[token.at]}."
            document.error(Code.DUPLICATE_KEY, message, token.at, hint, token.line)
        lines[token.at] = token.line


def _is_within(at: FieldPath, outer: FieldPath) -> bool:
    return len(at) > len(outer) and at[: len(outer)] == outer


def _tokens(text: str) -> Iterator[_Token]:
    """Each key and value of valid JSON, in order."""
    at: list[str | int] = []
    line = 1
    offset = 0
    previous = ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        line += text.count("\n", offset, match.start())
        offset = match.start()
        if token in ("]", "}"):
            at.pop()
        elif token not in (",", ":"):
            starts_field = previous in ("[", "{", ",")
            if starts_field:
                at[-1] = _next_step(at[-1], token)
            yield _Token(token, tuple(at), line, starts_field)
            if token == "[":
                at.append(-1)
            elif token == "{":
                at.append("")
            if len(at) > MAX_DATA_DEPTH:
                raise too_deep(line)
        previous = token


def _next_step(step: str | int, token: str) -> str | int:
    """The next index of a list, or the next key of a map."""
    if isinstance(step, int):
        return step + 1
    key: str = json.loads(token)
    return key
