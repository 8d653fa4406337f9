"""A text's headings: their words, their ids and their levels."""

import re
from itertools import pairwise
from typing import NamedTuple

from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.markdown.parsing import block_tokens
from coursegen.markup.markdown import dialect
from coursegen.markup.markdown.attributes import HEADING_ID
from coursegen.markup.workspace import slug

_MARKS = re.compile(r"#+")
# This parser knows no tables, so it takes one with a line below it for a heading.
_TABLE_RULE = re.compile(r"\n(?=.*\|)[-:| ]+$", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_ANCHORS = re.compile(r"<a (id|name)=[^<>]*></a>")
_PICTURES_AND_TAGS = re.compile(r"\[?!\[[^\]]*\]\([^()]*\)(\{[^{}]*\})?(\]\([^()]*\))?|<[^<>]*>")


class Heading(NamedTuple):
    """It lies in the lines from `start` up to `end`."""

    start: int
    end: int
    level: int
    markdown: str  # with any id

    @property
    def words(self) -> str:
        return plain_words(HEADING_ID.sub("", self.markdown))

    @property
    def id(self) -> str:
        """The one that a build gives it, unless an earlier heading has taken that."""
        if typed := HEADING_ID.search(self.markdown):
            return typed[1]
        return slug(self.words)


def plain_words(markdown: str) -> str:
    """What a line of Markdown shows."""
    tokens = dialect().parseInline(markdown)[0].children or []
    shown = ("text", "code_inline", "math_inline")
    return " ".join("".join(token.content for token in tokens if token.type in shown).split())


def headings_of(lines: list[Line]) -> list[Heading]:
    tokens = block_tokens(text_of(lines))
    return [
        Heading(opening.map[0], opening.map[1], int(opening.tag[1]), inline.content)
        for opening, inline in pairwise(tokens)
        if opening.type == "heading_open" and opening.map and not _TABLE_RULE.search(inline.content)
    ]


def leading_heading(lines: list[Line], headings: list[Heading]) -> Heading | None:
    """The first, if only comments stand before it."""
    if headings and not _COMMENT.sub("", text_of(lines[: headings[0].start])).strip():
        return headings[0]
    return None


def with_title_first(lines: list[Line]) -> list[Line]:
    """Moves the first heading above any anchors, and a first-level one above any pictures too."""
    first = next((at for at, line in enumerate(lines) if re.match("#+ ", line.text)), 0)
    before = _COMMENT.sub("", text_of(lines[:first])).strip()
    if not before:
        return lines
    passed = _ANCHORS
    if lines[first].text.startswith("# "):
        passed = _PICTURES_AND_TAGS
    if passed.sub("", before).strip():
        return lines
    if not any(heading.start == first for heading in headings_of(lines)):
        return lines
    return [lines[first], *lines[first].saying(""), *lines[:first], *lines[first + 1 :]]


def title_first(lines: list[Line]) -> list[Line]:
    """With the title at the top, since a badge, a notice or imports often stand above it."""
    headings = headings_of(lines)
    if not headings or headings[0].level != 1 or leading_heading(lines, headings):
        return lines
    start, end = headings[0].start, headings[0].end
    return [*lines[start:end], *lines[start].saying(""), *lines[:start], *lines[end:]]


def shifted(lines: list[Line], headings: list[Heading], by: int) -> list[Line]:
    """With these headings `by` levels lower. Each line keeps its place."""
    if not by:
        return lines
    lines = list(lines)
    for heading in headings:
        marks = "#" * min(max(heading.level + by, 1), 6)
        first = lines[heading.start]
        if heading.end - heading.start == 1:
            lines[heading.start] = first._replace(text=_MARKS.sub(marks, first.text, count=1))
        else:
            words = " ".join(heading.markdown.split("\n"))
            blanks = "\n" * (heading.end - heading.start - 1)
            lines[heading.start : heading.end] = first.saying(f"{marks} {words}{blanks}")
    return lines


def at_least_level(lines: list[Line], level: int) -> list[Line]:
    """With all headings lowered until none is above `level`."""
    headings = headings_of(lines)
    highest = min((heading.level for heading in headings), default=level)
    if highest >= level:
        return lines
    return shifted(lines, headings, level - highest)
