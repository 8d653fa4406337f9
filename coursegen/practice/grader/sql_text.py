"""Reads the text of SQL: where its statements are, and where in one an error is."""

import re
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\w+|\S""", re.S
)
_WORD = re.compile(r"\w+")


class Statement(NamedTuple):
    """It begins at its first word, after any comments."""

    line: int
    text: str


def tokens(text: str) -> list[re.Match[str]]:
    """Words, quoted texts and signs, but no comments."""
    return [token for token in _TOKEN.finditer(text) if not token["comment"]]


def statements(script: str) -> Iterator[Statement]:
    """A semicolon within a trigger does not end it."""
    start = None
    found = tokens(script)
    for token in found:
        if start is None:
            start = token.start()
        if token[0] != ";" and token is not found[-1]:
            continue
        text = script[start : token.end()]
        if token is found[-1] or sqlite3.complete_statement(text):
            yield Statement(script.count("\n", 0, start) + 1, text)
            start = None


def error_line(database: sqlite3.Connection, statement: Statement) -> int:
    """Python is not told where SQLite found a fault, so variants of the statement are compiled."""
    text = statement.text
    message = _compile_error(database, text)
    offset = 0
    if message == "incomplete input":
        offset = len(text)
    elif message.endswith("syntax error") or message.startswith("unrecognized token"):
        offset = _end_of_shortest_failing_part(database, text, message)
    elif message:
        offset = _place_of_name(database, text, message)
    return statement.line + text.count("\n", 0, offset)


def _compile_error(database: sqlite3.Connection, text: str) -> str:
    try:
        database.execute(f"EXPLAIN {text}")
    except (sqlite3.Error, ValueError) as error:
        return str(error)
    return ""


def _end_of_shortest_failing_part(database: sqlite3.Connection, text: str, message: str) -> int:
    for line_end in re.finditer(r"\n|\Z", text):
        if _compile_error(database, text[: line_end.start()]) == message:
            return line_end.start()
    return 0


def _place_of_name(database: sqlite3.Connection, text: str, message: str) -> int:
    """A name means the same in any case, but the message spells it as it is where the fault is."""
    quoted_words = set(_WORD.findall(message))
    suspects = [token for token in tokens(text) if token[0].strip('"`[]') in quoted_words]
    for token in suspects:
        respelt = text[: token.start()] + token[0].swapcase() + text[token.end() :]
        if _compile_error(database, respelt) != message:
            return token.start()
    # Most scripts have no case.
    caseless = [token for token in suspects if token[0].swapcase() == token[0]]
    if caseless:
        return caseless[0].start()
    return 0
