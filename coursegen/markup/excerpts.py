"""Picks lines of a listing: by number, as in `1,3-5`, or by a region that comments mark."""

import re
from textwrap import dedent

from coursegen.model.diagnostic import suggest

_RANGE = re.compile(r"(?P<first>\d{1,9})(?:(?P<dash>[-–])(?P<last>\d{0,9}))?")
_COMMENT = r"\s*+(?:[#;%'!]++|//++|/\*++|\(\*|--|<!--)\s*+"
_NAME = r"(?P<name>\w++(?>(?:[.-]\w++)*))"
_END_OF_COMMENT = r"\s*+(?:\*/|\*\)|-->)?\s*+"
# As editors fold them, and as mdBook has them.
_START = re.compile(rf"{_COMMENT}(?:#?region|ANCHOR:)\s++{_NAME}{_END_OF_COMMENT}")
_END = re.compile(rf"{_COMMENT}(?:#?endregion|ANCHOR_END:)(?:\s++{_NAME})?{_END_OF_COMMENT}")


class BadSelection(Exception):
    """The lines that were asked for are not there."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def line_numbers(typed: str, count: int) -> set[int]:
    """Those that `typed` names among `count` lines, counted from 1. `3-` runs to the end."""
    numbers: set[int] = set()
    for part in typed.split(","):
        found = _RANGE.fullmatch(part.strip())
        if found is None:
            raise BadSelection(f"'{part}' is no line or range.", "Write lines as in 1,3-5.")
        first = last = int(found["first"])
        if found["dash"]:
            last = int(found["last"] or max(first, count))
        if first > last:
            raise BadSelection(f"'{part}' runs backwards.", f"Write {last}-{first}.")
        if first < 1 or last > count:
            raise BadSelection(f"'{part}' is outside the code.", f"Its lines are 1 to {count}.")
        numbers.update(range(first, last + 1))
    return numbers


def lines_of(code: str, typed: str) -> str:
    """The lines that `typed` names, without the indent that they share."""
    lines = code.split("\n")
    numbers = sorted(line_numbers(typed, len(lines)))
    return dedent("\n".join(lines[number - 1] for number in numbers))


def region_of(code: str, name: str) -> str:
    """The lines of every region of that name, without any region's comments."""
    opened: list[str] = []
    known = set()
    lines = []
    for line in code.split("\n"):
        if start := _START.fullmatch(line):
            opened.append(start["name"])
            known.add(start["name"])
        elif end := _END.fullmatch(line):
            _close(opened, end["name"])
        elif name in opened:
            lines.append(line)
    if name not in known:
        hint = f"Put the comments 'region {name}' and 'endregion' around it in the file."
        raise BadSelection(f"the file has no region '{name}'.", suggest(name, known, hint))
    if name in opened:
        raise BadSelection("the region never ends.", "Put the comment 'endregion' after it.")
    return dedent("\n".join(lines))


def _close(opened: list[str], name: str | None) -> None:
    """An end with no name closes the innermost region."""
    if name in opened:
        opened.remove(name)
    elif opened and name is None:
        opened.pop()
