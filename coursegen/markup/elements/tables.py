"""Tables, which scroll on a screen and shrink on paper."""

import re

from coursegen.markup.nodes import Node, classes_of, start_tag
from coursegen.markup.writer import Writer
from coursegen.markup.writing_systems import UNSPACED

# Widths are in characters.
_WORD = rf"[^\s{UNSPACED}]+"  # slow to compile, so not yet
_LONGEST_WHOLE_WORD = 24
_BROKEN_WORD = 12
_PADDING = 2
_FITS_ANY_PAPER = 50
_FITS_IN_SMALL_PRINT = 220


def table(writer: Writer, node: Node) -> None:
    """A wide table scrolls by itself, so the keyboard must be able to reach it."""
    attributes = {"class": "table-wrap", "tabindex": "0"}
    width = _narrowest_width(node)
    if width > _FITS_ANY_PAPER:
        attributes["style"] = f"--characters:{min(width, _FITS_IN_SMALL_PRINT)}"
    if width > _FITS_IN_SMALL_PRINT:
        attributes["class"] += " breaks-words"
    writer.out.append(start_tag("div", attributes))
    writer.element(node, "table")
    writer.out.append("</div>")


def _narrowest_width(node: Node) -> int:
    """With its words and numbers whole. A cell with a long address is marked to break instead."""
    columns: dict[int, int] = {}
    for row in node.css("tr"):
        for index, cell in enumerate(row.iter()):
            longest = max(map(_width, re.findall(_WORD, cell.text())), default=_PADDING)
            if longest > _LONGEST_WHOLE_WORD:
                cell.attrs["class"] = " ".join([*classes_of(cell), "breaks-words"])
                longest = _BROKEN_WORD
            columns[index] = max(columns.get(index, 0), longest + _PADDING)
    return sum(columns.values())


def _width(word: str) -> int:
    """The separators in a number are half as wide as its digits."""
    return len(word) - (word.count(",") + word.count(".")) // 2
