"""Finds left-to-right expressions that span inline elements in right-to-left text.

One is `<kbd>Ctrl</kbd>+C`. Isolated one by one, its parts would come out in reverse order.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from coursegen.markup.bidi import has_rtl

Piece = LexborNode | str

_TAGS = ("code", "kbd", "samp", "var", "strong", "em", "b", "i", "sub", "sup", "a")
# Noncharacters, which no text uses, stand in for elements while the text is searched.
_ELEMENT = "\ufdd0"  # one that may be part of an expression
_OTHER = "\ufdd1"
_STAND_IN = re.compile(f"([{_ELEMENT}{_OTHER}])")
_JOINER = r"(?:[.:/-]| ?(?:[+=*×<>]|&lt;|&gt;){1,2} ?)"
_ATOM = rf"[A-Za-z0-9_{_ELEMENT}]++(?:\(\))?"
_RUN = re.compile(rf"{_ATOM}(?:{_JOINER}{_ATOM})*+")
_EDGE = re.compile(rf"<(/?)(?:{'|'.join(_TAGS)})\b[^<>]*+>")
_JOINS_AFTER = re.compile(rf"{_JOINER}?(?:[A-Za-z0-9_]|<[a-z])|\(\)").match
_JOINS_BEFORE = re.compile(r"[A-Za-z0-9_](?:[.:/-]| ?[+=*×;]{1,2} ?)?\Z|&[lg]t; ?\Z").search


class Group(NamedTuple):
    """Neighbouring elements and pieces of text."""

    is_expression: bool
    pieces: list[Piece]


def may_have_joined_runs(html: str) -> bool:
    """A quick test on the markup, which spares most paragraphs the search of their nodes."""
    for tag in _EDGE.finditer(html):
        is_end_tag = tag[1]
        if is_end_tag:
            if _JOINS_AFTER(html, tag.end()):
                return True
        elif _JOINS_BEFORE(html, max(tag.start() - 6, 0), tag.start()):
            return True
    return False


def grouped(nodes: list[LexborNode]) -> Iterator[Group]:
    """The nodes in order, with their text cut where an expression starts or ends."""
    elements = iter([node for node in nodes if not node.is_text_node])
    line = "".join(map(_stand_in, nodes))
    position = 0
    for run in _RUN.finditer(line):
        if _ELEMENT in run[0] and len(run[0]) > 1:
            yield Group(False, _pieces(line[position : run.start()], elements))
            yield Group(True, _pieces(run[0], elements))
            position = run.end()
    yield Group(False, _pieces(line[position:], elements))


def _pieces(text: str, elements: Iterator[LexborNode]) -> list[Piece]:
    """Puts the next of `elements` in the place of each stand-in."""
    pieces: list[Piece] = []
    for part in _STAND_IN.split(text):
        if part in (_ELEMENT, _OTHER):
            pieces.append(next(elements))
        elif part:
            pieces.append(part)
    return pieces


def _stand_in(node: LexborNode) -> str:
    if node.is_text_node:
        return _STAND_IN.sub("?", node.text())
    is_footnote = node.tag == "sup" and "footnote-ref" in (node.attributes.get("class") or "")
    if node.tag not in _TAGS or is_footnote or has_rtl(node.text()):
        return _OTHER
    return _ELEMENT
