"""MDX lets any block be indented. In Markdown, four spaces would make it code."""

import re
from functools import cache

from markdown_it import MarkdownIt

from coursegen.importing.markdown.lines import Line, dedented, text_of
from coursegen.importing.markdown.parsing import block_parser

_INDENTED = re.compile(r" {4}| *\t")


def unindented(lines: list[Line]) -> list[Line]:
    """With each outermost block at the margin."""
    if not any(_INDENTED.match(line.text) for line in lines):
        return lines
    lines = list(lines)
    for token in _parser().parse(text_of(lines)):
        if token.level or not token.map:
            continue
        start, end = token.map
        if token.type == "paragraph_open":
            lines[start:end] = _paragraph(lines[start:end])
        elif width := _indent(lines[start]):
            lines[start:end] = dedented(lines[start:end], width)
    return lines


def _paragraph(lines: list[Line]) -> list[Line]:
    """Its lines may be tags and `:::`, after which the others start blocks of their own."""
    if "{`" in text_of(lines):
        return lines  # a template literal, whose indents may be code's
    return [line._replace(text=line.text.lstrip(" \t")) for line in lines]


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip(" \t"))


@cache
def _parser() -> MarkdownIt:
    return block_parser().disable("code")
