"""Finds left-to-right runs that span inline elements in right-to-left text.

One is `<kbd>Ctrl</kbd>+C`. Isolated one by one, its parts would come out in reverse order.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from coursegen.markup.bidi import has_rtl, is_expression
from coursegen.markup.nodes import Node, is_annotation
from coursegen.markup.runs import CODE, CUT, Span, ltr_runs

Piece = Node | str

_CODE_TAGS = frozenset({"code", "kbd", "samp", "var", "tt", "math"})
_PHRASE_TAGS = frozenset(
    {"strong", "em", "b", "i", "u", "s", "del", "mark", "sub", "sup", "a", "abbr", "span"}
)


class Group(NamedTuple):
    """Neighbouring elements and pieces of text."""

    expression: str  # its text, if it is one
    pieces: list[Piece]


def grouped(nodes: list[Node], arithmetic: str) -> list[Group]:
    """The nodes in order, cut where an expression starts or ends. Empty if none spans nodes."""
    if not any(node.tag in _CODE_TAGS or node.tag in _PHRASE_TAGS for node in nodes):
        return []
    line = _Line(nodes)
    groups = []
    position = 0
    for start, end in line.expressions(arithmetic):
        groups.append(Group("", line.pieces(position, start)))
        groups.append(Group(line.text[start:end], line.pieces(start, end)))
        position = end
    if groups:
        groups.append(Group("", line.pieces(position, len(line.text))))
    return groups


class _Line:
    """Sibling nodes as one text."""

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes
        texts = [_stand_in(node) for node in nodes]
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)

    def expressions(self, arithmetic: str) -> list[Span]:
        """Those that span nodes, each widened to whole elements."""
        spans: list[Span] = []
        for start, end in self._across_nodes():
            if not is_expression(self.text, start, end, arithmetic):
                continue
            first = self._index_at(start)
            last = self._index_at(end - 1)
            if not self._nodes[first].is_text_node:
                start = self._starts[first]
            if not self._nodes[last].is_text_node:
                end = self._starts[last + 1]
            if spans and start < spans[-1][1]:
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _across_nodes(self) -> Iterator[Span]:
        for start, end in ltr_runs(self.text):
            if self._index_at(start) != self._index_at(end - 1):
                yield start, end

    def pieces(self, start: int, end: int) -> list[Piece]:
        pieces: list[Piece] = []
        while start < end:
            index = self._index_at(start)
            node = self._nodes[index]
            stop = min(end, self._starts[index + 1])
            pieces.append(self.text[start:stop] if node.is_text_node else node)
            start = stop
        return pieces

    def _index_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def _stand_in(node: Node) -> str:
    """An element never has an empty one, or it would lie in no piece."""
    if node.is_text_node:
        return node.text()
    if node.tag not in _CODE_TAGS and node.tag not in _PHRASE_TAGS:
        return CUT
    if is_annotation(node) or node.attributes.get("dir") == "rtl" or has_rtl(node.text()):
        return CUT
    if node.tag in _CODE_TAGS or "data-math" in node.attributes:
        return CODE
    text = "".join(map(_stand_in, node.iter(include_text=True)))
    if node.tag in ("sub", "sup"):
        return f"^{text}"  # which makes `10<sup>2</sup>` more than a number
    return text or CUT
