"""Carries the line of each element from the author's text to the parsed tree.

The HTML parser keeps no positions, so each tag gets its line as an attribute first. In HTML that
Markdown made, line marks say which line the parser's token came from, and the count goes on from
each. An *offset* is a line counted from 0 in its field.
"""

import os
import re

from coursegen.markup.nodes import Node

LINE_ATTRIBUTE = f"data-line-{os.urandom(4).hex()}"  # which content cannot guess

_MARK = r"\0(?P<offset>\d+)\0"  # no content can hold a NUL
_MARKS = re.compile(_MARK)
# Nothing is ever reported of these when they have no attributes.
_FAULTLESS = "p|li|[uo]l|em|strong|code|t[dhr]|thead|tbody|table|blockquote|h[1-6]|[bh]r"
_RAW_TEXT = "script|style|textarea|title|xmp|iframe|noembed|noframes"
_REST_OF_TAG = r"""(?>(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*)>?"""
_STAMP = re.compile(rf' {LINE_ATTRIBUTE}="\d+"')
_MARK_OR_TAG = re.compile(
    rf"{_MARK}|<(?!/|(?:{_FAULTLESS})>|[a-z1-6]++ {LINE_ATTRIBUTE})"
    rf"(?i:!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)"
    rf"|(?P<raw>{_RAW_TEXT})(?=[\s/>])(?:[^<>]*/>|.*?(?=</(?P=raw)|\Z))"
    rf"|(?P<name>[a-z][^\s/<>\0]*+){_REST_OF_TAG})",
    re.DOTALL,
)


def line_mark(offset: int) -> str:
    """Says that the HTML after it came from that line."""
    return f"\0{offset}\0"


class LineCounter:
    """Tells the offset at places in marked HTML. It is quickest when asked in their order."""

    def __init__(self, html: str) -> None:
        self._html = html
        self._position = 0
        self._offset = 0

    def offset_at(self, position: int) -> int:
        """Of the character at `position`, which must not be inside a mark."""
        if position < self._position:
            self._position = 0
            self._offset = 0
        for mark in _MARKS.finditer(self._html, self._position, position):
            self._position = mark.end()
            self._offset = int(mark["offset"])
        self._offset += self._html.count("\n", self._position, position)
        self._position = position
        return self._offset


def stamped(html: str) -> str:
    """Without line marks, and with the offset on each tag that might be reported."""
    counter = LineCounter(html)

    def stamp(found: re.Match[str]) -> str:
        if found["offset"]:
            return ""
        text = found[0]
        if "\0" in text or LINE_ATTRIBUTE in text:
            # What Markdown made within it may be shown as text.
            text = _STAMP.sub("", _MARKS.sub("", text))
        name = found["raw"] or found["name"]
        if name is None:
            return text
        offset = counter.offset_at(found.start())
        return f'<{name} {LINE_ATTRIBUTE}="{offset}"{text[len(name) + 1 :]}'

    return _MARK_OR_TAG.sub(stamp, html)


def offset_of(node: Node | None) -> int:
    """That of the node, or of the nearest element around it that has one."""
    while node is not None:
        if node.is_element_node and (offset := node.attributes.get(LINE_ATTRIBUTE)):
            return int(offset)
        node = node.parent
    return 0
