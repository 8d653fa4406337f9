"""A label in a diagram's text, and how a translation is spelt so that it stays just a label."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coursegen.markup.mermaid_entities import decoded

BARE = "{}"
QUOTED = '"{}"'

# Statements that any kind may have, and whose words no reader sees.
NO_LABELS = r"(?:style|classDef|linkStyle|click|links?|callback|cssClass|direction)\s.*"

_IN_QUOTES = re.compile(r'"(`?)([^"]*?)\1"')
_ALWAYS = r"(<br ?/?>)|[\"#<>&`\\]|%(?=%)|\$(?=\$)|\[(?=\[)|(?<=direction)\s"
_KEYWORDS = "title|section|acc|click|date|axis|tick|excl|incl|today|week|top|mindmap|timeline|end"
_UNSAFE_IN_QUOTES = re.compile(_ALWAYS)
_UNSAFE_OUTSIDE = re.compile(rf"{_ALWAYS}|[;:%|{{}}\[\]()]|^(?=(?i:{_KEYWORDS})).")


class Label(NamedTuple):
    """`spelling` takes the place of the text from `start` to `end`, with a translation at `{}`."""

    start: int
    end: int
    text: str
    spelling: str


class Line(NamedTuple):
    """One line of a diagram, without the spaces around it."""

    start: int
    text: str

    def label(self, match: re.Match[str], group: int | str, spelling: str = BARE) -> Label:
        """Of a group of a match in this line. One that is in quotes stays so."""
        start, end = match.span(group)
        typed = match[group]
        if quoted := _IN_QUOTES.fullmatch(typed):
            typed = quoted[2]
            spelling = f'"{quoted[1]}{{}}{quoted[1]}"'
        return Label(self.start + start, self.start + end, decoded(typed), spelling)

    def name(self, name: str, offset: int, spelling: str) -> Label:
        """For a name that is shown for want of a label. `spelling` gives it one, at `offset`."""
        return Label(self.start + offset, self.start + offset, name, spelling)


def by_patterns(lines: Iterable[Line], *patterns: str, spelling: str = BARE) -> Iterator[Label]:
    """The groups of the first pattern that fits each line."""
    for line in lines:
        matches = (re.fullmatch(pattern, line.text) for pattern in patterns)
        if match := next(filter(None, matches), None):
            for group in range(1, match.re.groups + 1):
                yield line.label(match, group, spelling)


def spelt(text: str, spelling: str) -> str:
    """With an entity for each character that could end the label, or begin something else."""
    unsafe = _UNSAFE_OUTSIDE
    if '"' in spelling:
        unsafe = _UNSAFE_IN_QUOTES
    return spelling.replace("{}", unsafe.sub(lambda found: found[1] or f"#{ord(found[0])};", text))
