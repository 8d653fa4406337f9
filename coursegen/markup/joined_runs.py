"""Finds left-to-right expressions that span inline elements in right-to-left text, such as `<kbd>Ctrl</kbd>+C`.

Isolated one by one, their parts would come out in reverse order.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from coursegen.markup.bidi import has_rtl

Piece = LexborNode | str

_TAGS = ("code", "kbd", "samp", "var", "strong", "em", "b", "i", "sub", "sup", "a")
_ELEMENT, _OTHER = "\ufdd0", "\ufdd1"  # noncharacters, which no text uses
_JOINER = r"(?:[.:/-]| ?(?:[+=*×<>]|&lt;|&gt;){1,2} ?)"
_ATOM = rf"[A-Za-z0-9_{_ELEMENT}]++(?:\(\))?"
_RUN = re.compile(rf"{_ATOM}(?:{_JOINER}{_ATOM})*+")
_EDGE = re.compile(rf"<(/?)(?:{'|'.join(_TAGS)})\b[^<>]*+>")
_JOINS_AFTER = re.compile(rf"{_JOINER}?(?:[A-Za-z0-9_]|<[a-z])|\(\)").match
_JOINS_BEFORE = re.compile(r"[A-Za-z0-9_](?:[.:/-]| ?[+=*×;]{1,2} ?)?\Z|&[lg]t; ?\Z").search


def may_have_joined_runs(html: str) -> bool:
    return any(
        _JOINS_AFTER(html, tag.end())
        if tag[1]
        else _JOINS_BEFORE(html, max(tag.start() - 6, 0), tag.start())
        for tag in _EDGE.finditer(html)
    )


def grouped(nodes: list[LexborNode]) -> Iterator[tuple[bool, list[Piece]]]:
    """The nodes in order, with text cut where need be, and for each group whether it is such an expression."""
    elements = iter([node for node in nodes if not node.is_text_node])
    line = "".join(map(_stand_in, nodes))
    position = 0

    def pieces(text: str) -> list[Piece]:
        parts = re.split(f"([{_ELEMENT}{_OTHER}])", text)
        return [next(elements) if index % 2 else part for index, part in enumerate(parts) if part]

    for run in _RUN.finditer(line):
        if _ELEMENT in run[0] and len(run[0]) > 1:
            yield False, pieces(line[position : run.start()])
            yield True, pieces(run[0])
            position = run.end()
    yield False, pieces(line[position:])


def _stand_in(node: LexborNode) -> str:
    if node.is_text_node:
        return re.sub(f"[{_ELEMENT}{_OTHER}]", "?", node.text())
    is_note = "footnote-ref" in (node.attributes.get("class") or "") if node.tag == "sup" else False
    return _ELEMENT if node.tag in _TAGS and not is_note and not has_rtl(node.text()) else _OTHER
