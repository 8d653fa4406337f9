"""A text as a frame with slots: the places where a translation has words of its own."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any, Literal, NamedTuple

from coursegen.markup.writing_systems import join_wide_lines

Markup = Literal["markdown", "html", "svg", "plain"]

HEADING, PARAGRAPH, ITEM, CELL, CAPTION, ALT, LABEL, CODE = "hplctasx"

Syntax = Literal[
    "paragraph", "line", "cell", "brackets", "quoted", "fence", "html", "escaped", "verbatim"
]
"""What a slot's surroundings demand of its text. The first six are Markdown's."""

_NOT_WORDS = re.compile(
    r"(`++)(?:(?!\1).)*+\1|<(code|math|kbd|samp)\b.*?</\2>|<span data-math.*?</span>|\$\$?[^$\s][^$]*+\$"
    r"|<[a-zA-Z/][^<>]*+>|\]\([^()]*+\)|\[\^[^\]]++\]|&#?\w++;",
    re.DOTALL,
)
_BLOCK_START = re.compile(
    r"^(?:(\d{1,9})(?=[.)](?: |$))|(?=[-+*](?: |$)|#{1,6}(?: |$)|>|:::|~~~|[-=*_ ]+$|\[[^\]]*\]:))",
    re.MULTILINE,
)
_HARD_BREAK = re.compile(r"(?: {2,}|(?<!\\)\\)\n[ \t]*")
_LONE_TAG = re.compile(r"<[^<>]*+>[ \t]*+\n")
# Runs of spaces within a line stay: in inline code they mean something.
_WRAPPING = re.compile(r"(?<! ) *+[\t\r\n\f][ \t\r\n\f]*+")


class Slot(NamedTuple):
    start: int
    end: int
    kind: str
    syntax: Syntax
    text: str  # as a translator sees it
    typed_id: str = ""
    id_offset: int = 0  # where a heading's id would go

    @property
    def is_message(self) -> bool:
        """Code, formulas and bare numbers are never offered for translation."""
        return self.kind != CODE and any(map(str.isalpha, _NOT_WORDS.sub("", self.text)))


class Cut(NamedTuple):
    text: str
    markup: Markup
    slots: list[Slot]
    references: dict[str, Any]  # Markdown's link definitions

    @property
    def shape(self) -> str:
        return "".join(slot.kind for slot in self.slots)

    @property
    def frame(self) -> str:
        return _splice(self.text, ((slot.start, slot.end, "\0") for slot in self.slots))

    def filled(self, texts: dict[int, str], ids: dict[int, str]) -> str:
        """With other texts in some slots, and ids on some headings. All else stays as it was typed."""
        edits = []
        for index, slot in enumerate(self.slots):
            if (text := texts.get(index, slot.text)) != slot.text:
                edits.append((slot.start, slot.end, self._encoded(slot, text)))
            if name := ids.get(index):
                mark = f' id="{escape(name)}"' if slot.syntax == "html" else f" {{#{name}}}"
                edits.append((slot.id_offset, slot.id_offset, mark))
        return _splice(self.text, sorted(edits))

    def _encoded(self, slot: Slot, text: str) -> str:
        if slot.syntax in ("paragraph", "fence"):
            if slot.syntax == "paragraph":
                text = _BLOCK_START.sub(lambda match: f"{match[1] or ''}\\", text)
            return text.replace("\n", "\n" + self._indent(slot))
        if (
            slot.syntax == "html"
            and self.markup == "markdown"
            and _LONE_TAG.match(self.text, slot.start)
        ):
            # Only a tag on a line of its own starts a block of HTML.
            return (
                text.replace(">", ">\n" + self._indent(slot), 1) if text.startswith("<") else text
            )
        if slot.syntax == "cell":
            return text.replace("|", "\\|")
        if slot.syntax == "quoted":
            return re.sub(r"""([\\'"&])""", r"\\\1", text)
        if slot.syntax == "brackets" and text.count("[") != text.count("]"):
            return re.sub(r"(?<!\\)([\[\]])", r"\\\1", text)
        return escape(text, quote=slot.kind == ALT) if slot.syntax == "escaped" else text

    def _indent(self, slot: Slot) -> str:
        """What keeps a further line within the lists and quotes around the slot."""
        return re.sub(
            r"[^>\t]", " ", self.text[self.text.rfind("\n", 0, slot.start) + 1 : slot.start]
        )


def unwrapped(text: str, syntax: Syntax) -> str:
    """On one line, so that re-wrapping a paragraph keeps its message. A paragraph keeps its hard breaks."""
    if text.isprintable():
        return text.strip(" ")
    lines = _HARD_BREAK.split(text.strip(" \t\n")) if syntax == "paragraph" else [text]
    return "\\\n".join(_WRAPPING.sub(" ", join_wide_lines(line)).strip(" ") for line in lines)


def _splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement in edits:
        pieces += text[position:start], replacement
        position = end
    return "".join([*pieces, text[position:]])
