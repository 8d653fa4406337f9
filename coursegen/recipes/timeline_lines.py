"""Breaks a timeline's Chinese and Japanese entries, since Mermaid breaks only at spaces."""

import re
from unicodedata import east_asian_width

from coursegen.markup.writing_systems import HAN_KANA

_IS_TIMELINE = re.compile(r"^[ \t]*timeline\b", re.MULTILINE)
_WHOLE_LINE_OR_WORD = re.compile(
    r"^[ \t]*(?:title|accTitle|accDescr|%%).*|(?P<word>[^\s:<>]+)", re.MULTILINE
)
_MAY_START_A_LINE = re.compile(f"[{HAN_KANA}]").match
_WIDEST_LINE = 18  # in Latin letters, of which a Chinese character takes two


def with_line_breaks(source: str) -> str:
    """Any other kind of diagram stays as it is."""
    if not _IS_TIMELINE.search(source):
        return source
    return _WHOLE_LINE_OR_WORD.sub(_broken, source)


def _broken(found: re.Match[str]) -> str:
    if not found["word"]:
        return found[0]
    pieces = []
    width = 0
    for character in found["word"]:
        if width >= _WIDEST_LINE and character.isalpha() and _MAY_START_A_LINE(character):
            pieces.append("<br>")
            width = 0
        pieces.append(character)
        width += _width(character)
    return "".join(pieces)


def _width(character: str) -> int:
    if east_asian_width(character) in ("W", "F"):
        return 2
    return 1
