"""Sets a title in lines, for the picture that stands for a book in a reader's library."""

import re
from typing import NamedTuple
from unicodedata import category, east_asian_width

# Widths are in ems, and are guessed: the reading system draws the title in a font of its own.
_LINE = 9
_MOST_LINES = 6
_LETTER = 0.62
_HAN_OR_KANA = "\u3040-\u30ff\u3400-\u9fff"
_CLOSING = "、。，：；！？）」』》ー"
_UNBREAKABLE = re.compile(rf"\s*(?:[{_HAN_OR_KANA}][{_CLOSING}]*|[^\s{_HAN_OR_KANA}]+)")


class SetTitle(NamedTuple):
    lines: list[str]
    width: float  # of the widest line, or of a full one if that is more


def set_title(title: str) -> SetTitle:
    """A long title gets longer lines, and so smaller letters."""
    measure = max(_LINE, (_width(title) * _LINE / _MOST_LINES * 1.3) ** 0.5)
    lines = [""]
    for piece in _UNBREAKABLE.findall(title):
        if lines[-1] and _width(lines[-1] + piece) > measure:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return SetTitle(lines, max(measure, *map(_width, lines)))


def _width(text: str) -> float:
    width = 0.0
    for character in text:
        if east_asian_width(character) in "WF":
            width += 1
        elif category(character) != "Mn":
            width += _LETTER
    return width
