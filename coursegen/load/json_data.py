"""JSON into plain data."""

import json
import re
from collections.abc import Iterator
from typing import Any

from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath, Unreadable
from coursegen.model.limits import MAX_DATA_DEPTH

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],:]|[^\s{}\[\],:"]+')
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_json(text: str, document: Document, *, typed: bool = False) -> Any:
    """Unless `typed`, numbers stay as they were written, like YAML's scalars."""
    suspect = (
        bool(_SUSPECT_ESCAPE.search(text))
        or text.count("[") + text.count("{") > 10 * MAX_DATA_DEPTH
    )

    def as_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal suspect
        mapping = dict(pairs)
        suspect |= len(mapping) < len(pairs)
        return mapping

    try:
        as_number = None if typed else str
        data = json.loads(
            text,
            object_pairs_hook=as_dict,
            parse_float=as_number,
            parse_int=_integer,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        hint = (
            "Look for a missing or extra comma, and for a quote or backslash that is not escaped."
        )
        if text.startswith(("```", "//", "/*", "#"), error.pos):
            hint = (
                "JSON cannot hold comments or code fences. Remove them, or save the lesson as YAML."
            )
        elif error.msg.startswith("Invalid control"):
            hint = "A JSON string cannot hold a line break or tab: write \\n or \\t."
        message = f"Invalid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise Unreadable(Code.SYNTAX, message, error.lineno, hint) from None
    except RecursionError:
        raise too_deep(1) from None
    if suspect and not typed:
        _inspect(text, document)
    return data


def json_lines(text: str) -> dict[FieldPath, int]:
    return {at: line for at, line, _, is_place in _walk(text) if is_place}


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 19 else digits


def too_deep(line: int) -> Unreadable:
    return Unreadable(
        Code.TOO_DEEP, f"Data is nested more than {MAX_DATA_DEPTH} deep.", line, "Flatten it."
    )


def _inspect(text: str, document: Document) -> None:
    """Locates what the parser lets through: duplicate keys, and escapes that are not text."""
    seen: dict[FieldPath, int] = {}
    repeated: FieldPath | None = None
    for at, line, token, is_place in _walk(text):
        if _SUSPECT_ESCAPE.search(token) and _NOT_TEXT.search(json.loads(token)):
            raise Unreadable(
                Code.SYNTAX, "A \\u escape is NUL or half of a surrogate pair.", line, "Remove it."
            )
        if not is_place or (
            repeated and len(at) > len(repeated) and at[: len(repeated)] == repeated
        ):
            continue
        if at in seen:
            repeated, hint = at, f"Keep one of them; the first is on line {seen[at]}."
            document.error(Code.DUPLICATE_KEY, f"The key '{at[-1]}' appears twice.", at, hint, line)
        seen[at] = line


def _walk(text: str) -> Iterator[tuple[FieldPath, int, str, bool]]:
    """Each key and value of valid JSON, with its path, its line, and whether it is where that path starts."""
    at: list[str | int] = []
    line, offset, previous = 1, 0, ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        line += text.count("\n", offset, match.start())
        offset = match.start()
        if token in ("]", "}"):
            at.pop()
        elif token not in (",", ":"):
            is_place = previous in ("[", "{", ",")
            if is_place:
                at[-1] = at[-1] + 1 if isinstance(at[-1], int) else json.loads(token)
            yield tuple(at), line, token, is_place
            if token in ("[", "{"):
                at.append(-1 if token == "[" else "")
                if len(at) > MAX_DATA_DEPTH:
                    raise too_deep(line)
        previous = token
