"""A text as lines that remember where they were typed, however often it is rewritten."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Line(NamedTuple):
    """One line, without its end."""

    text: str
    path: str
    number: int

    def saying(self, text: str) -> list["Line"]:
        """Other lines, which count as typed at this one."""
        return [self._replace(text=part) for part in text.split("\n")]


def lines_of(text: str, path: str, first: int = 1) -> list[Line]:
    if not text:
        return []
    parts = text.removesuffix("\n").split("\n")
    return [Line(part, path, number) for number, part in enumerate(parts, first)]


def text_of(lines: Iterable[Line]) -> str:
    """Without a last line end."""
    return "\n".join(line.text for line in lines)


def retyped(lines: list[Line], text: str) -> list[Line]:
    """`text` in the place of some lines, line for line as far as they go."""
    last = len(lines) - 1
    parts = text.split("\n")
    return [lines[min(index, last)]._replace(text=part) for index, part in enumerate(parts)]


def trimmed(lines: list[Line]) -> list[Line]:
    """Without blank lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    if not filled:
        return []
    return lines[filled[0] : filled[-1] + 1]


def dedented(lines: list[Line], width: int = 4) -> list[Line]:
    """Without up to `width` spaces, or one tab, at the start of each."""
    indent = re.compile(rf"^(?:\t| {{0,{width}}})")
    return [line._replace(text=indent.sub("", line.text)) for line in lines]
