"""Finds where a component ends. Its tag is JSX, and what it holds is Markdown."""

import re
from collections.abc import Iterator
from itertools import islice
from textwrap import dedent
from typing import Any, NamedTuple

from coursegen.importing.markdown.blocks import Block
from coursegen.importing.markdown.lines import Line, retyped, text_of, trimmed
from coursegen.importing.mdx.javascript import Scope, Tag, read_tag

_CODE = (
    r"^[ \t>]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)^[ \t>]*+(?P=fence)[`~]*+[ \t]*+$"
    r"|(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|<!--(?s:.*?)-->"
)
_MOST_TRIES = 12


class Element(NamedTuple):
    """A component, or an HTML element."""

    name: str
    attributes: dict[str, Any]
    opening: list[Line]  # its tag, as typed
    children: list[Line]
    after: list[Line]  # what follows it on its last line

    @property
    def line(self) -> Line:
        return self.opening[0]

    def text(self, *names: str) -> str:
        """The first of these attributes that is a text or a number."""
        for name in names:
            value = self.attributes.get(name)
            if isinstance(value, str | int | float) and not isinstance(value, bool):
                return str(value)
        return ""


class _Span(NamedTuple):
    tag: Tag
    content_start: int
    content_end: int
    end: int


def outside_code(pattern: str, text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Where a pattern is found, apart from in code and comments."""
    scanner = re.compile(f"(?P<wanted>{pattern})|{_CODE}", re.MULTILINE)
    return (match for match in scanner.finditer(text, start) if match["wanted"])


def whole_element(opening: re.Match[str], following: list[str]) -> int:
    """The `Extent` of a block that starts with a tag."""
    text = "\n".join([opening.string, *following])
    span = _span(text, {})
    if span is None:
        return 0
    return text.count("\n", 0, span.end)


def lines_in(block: Block) -> list[Line]:
    return [*block.line.saying(block.match.string), *block.body]


def element_at(lines: list[Line], scope: Scope) -> Element | None:
    """The one that these lines start with. None if its tag is invalid, or it is never closed."""
    text = text_of(lines)
    span = _span(text, scope)
    if span is None:
        return None
    return Element(
        span.tag.name,
        span.tag.attributes,
        opening=between(lines, 0, span.content_start),
        children=between(lines, span.content_start, span.content_end),
        after=between(lines, span.end, len(text)),
    )


def between(lines: list[Line], start: int, end: int) -> list[Line]:
    """A stretch of their text, without the indent that its lines share."""
    text = text_of(lines)
    first, line_end, others = text[start:end].partition("\n")
    stretch = first.lstrip() + line_end + dedent(others)
    return trimmed(retyped(lines[text.count("\n", 0, start) :], stretch))


def _span(text: str, scope: Scope) -> _Span | None:
    for end in _likely_tag_ends(text):
        if tag := read_tag(text[:end], scope):
            if tag.is_closed:
                return _Span(tag, end, end, end)
            closing = _closing_tag(tag.name, text, end)
            return closing and _Span(tag, end, closing.start(), closing.end())
    return None


def _likely_tag_ends(text: str) -> Iterator[int]:
    """Only the parser can tell which `>` it is, so the likeliest are tried first."""
    yield text.find(">") + 1
    for pattern in (r"""[}"'\s]/>|\}\s*+>""", r"""["'\s]>""", ">"):
        for match in islice(re.finditer(pattern, text), _MOST_TRIES):
            yield match.end()


def _closing_tag(name: str, text: str, start: int) -> re.Match[str] | None:
    name = re.escape(name)
    depth = 1
    for match in outside_code(rf"<{name}(?=[\s>])(?![^<>]*/>)|</{name}\s*>", text, start):
        if match[0].startswith("</"):
            depth -= 1
        else:
            depth += 1
        if depth == 0:
            return match
    return None
