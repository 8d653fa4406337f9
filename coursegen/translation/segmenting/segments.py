"""A text as segments, which a translation has in words of its own, and the frame around them."""

import re
from collections.abc import Iterable
from html import escape
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from coursegen.markup.markdown.cell_bars import has_bare_bar
from coursegen.markup.markdown.formulas import INLINE_FORMULA, has_words, without_formulas
from coursegen.markup.writing_systems import join_wide_lines
from coursegen.translation.segmenting.mermaid.labels import spelt

Markup = Literal["markdown", "html", "svg", "plain", "gapped", "subtitles"]

# The kinds of segment. These letters are stored in translations.lock.
HEADING = "h"
PARAGRAPH = "p"
ITEM = "l"
CELL = "c"
CAPTION = "t"
ALT = "a"
LABEL = "s"
CODE = "x"

Syntax = Literal[
    "paragraph",
    "line",
    "cell",
    "brackets",
    "quoted",
    "fence",
    "html",
    "escaped",
    "verbatim",
    "diagram",
    "cue",
]
"""What a segment's surroundings demand of its text. The first six are Markdown's."""

_NOT_WORDS = re.compile(
    r"(`++)(?>(?:(?!\1).)*)\1|<(code|math|kbd|samp)\b.*?</\2>"  # code
    r"|<span data-math.*?</span>|\$\$?[^$\s][^$]*+\$"  # formulas
    r"|<[a-zA-Z/][^<>]*+>|\]\([^()]*+\)|\[\^[^\]]++\]|&#?\w++;",  # tags, links, notes, entities
    re.DOTALL,
)
# What Markdown would take for the start of a list, a heading, a quote or another block.
_BLOCK_START = re.compile(
    r"^(?:(\d{1,9})(?=[.)](?: |$))"
    r"|(?=[-+*:](?: |$)|#{1,6}(?: |$)|>|:::|~~~|[-=*_ ]+$|\[[^\]]*\]:))",
    re.MULTILINE,
)
_HARD_BREAK = re.compile(r"(?: {2,}|(?<!\\)\\)\n[ \t]*")
_LANDMARK = re.compile(r"""\]\(([^()\s]+)|(?:href|src)="([^"]+)|`([^`]+)`|<code>([^<]+)""")
_MATH_FENCE = re.compile(r"[`~]+ *math\s")
_LONE_TAG = re.compile(r"<[^<>]*+>[ \t]*+\n")
# One line that opens no block, and ends no formula or cell.
_LINE_OF_PROSE = re.compile(r"(?!.*(?:\$\$|\\end|\\\]))(?:\*\*?|`)?[^\W\d_][^\0-\x1f|]*")
_PROSE = {
    **dict.fromkeys(("paragraph", "line", "escaped"), _LINE_OF_PROSE),
    "cell": re.compile(r"[^\W\d_][^\0-\x1f|`$\\]*"),
}
# Runs of spaces within a line stay: in inline code they mean something.
_WRAPPING = re.compile(r"(?<! ) *+[\t\r\n\f][ \t\r\n\f]*+")


class Segment(NamedTuple):
    """A heading, a paragraph, a cell, a label or a block of code, and where it lies in its text."""

    start: int
    end: int
    kind: str
    syntax: Syntax
    text: str  # as a translator sees it
    typed_id: str = ""
    id_offset: int = 0  # where a heading's id would go
    spelling: str = ""  # of a diagram's label: what to write, with the text at `{}`
    is_hidden: bool = False  # no reader sees it

    @property
    def is_message(self) -> bool:
        """Code, bare numbers and formulas without words are never offered for translation."""
        if self.kind == CODE:
            return bool(_MATH_FENCE.match(self.text)) and has_words(self.text)
        if self.is_hidden:
            return False
        text = self.text
        if text[:1].isalpha():
            return True
        if self.syntax in ("paragraph", "line", "cell", "brackets"):
            if has_words(text):
                return True
            text = without_formulas(text)
        words = _NOT_WORDS.sub("", text)
        return any(map(str.isalpha, words))

    @property
    def is_plain(self) -> bool:
        """Whether its text is shown as it is, with no markup."""
        return self.syntax in ("verbatim", "escaped", "quoted", "diagram", "cue")

    def can_hold(self, words: str) -> bool:
        """Whether `words` plainly stay within its place. If not, only a parser can tell."""
        prose = _PROSE.get(self.syntax)
        return bool(prose and prose.fullmatch(self.text) and prose.fullmatch(words))


class Splice(NamedTuple):
    """A replacement for the characters of a text from `start` up to `end`."""

    start: int
    end: int
    text: str


class SegmentedText(NamedTuple):
    """A text as it was typed, with its segments in order."""

    text: str
    markup: Markup
    segments: list[Segment]
    references: dict[str, Any]  # Markdown's link definitions

    @property
    def shape(self) -> str:
        """The kind of each segment, as a letter: `hpp` is a heading and two paragraphs."""
        return "".join(segment.kind for segment in self.segments)

    @property
    def frame(self) -> str:
        """All that lies around the segments, with a NUL in the place of each."""
        blanks = [Splice(segment.start, segment.end, "\0") for segment in self.segments]
        return spliced(self.text, sorted(blanks))

    def filled(self, texts: dict[int, str], ids: dict[int, str]) -> str:
        """With other texts in some segments, and ids on some headings. All else stays as typed."""
        edits = []
        for index, segment in enumerate(self.segments):
            text = texts.get(index, segment.text)
            if text != segment.text:
                edits.append(Splice(segment.start, segment.end, self._encoded(segment, text)))
            if ids.get(index):
                edits.append(_id_edit(segment, ids[index]))
        return spliced(self.text, sorted(edits))

    def _encoded(self, segment: Segment, text: str) -> str:
        """Spells a translation so that it stays within the segment's place."""
        match segment.syntax:
            case "paragraph":
                text = _BLOCK_START.sub(r"\1\\", text)
                text = text.replace("\n", self._line_break(segment))
            case "fence":
                text = text.replace("\n", self._line_break(segment))
            case "html" if self._opens_html_block(segment) and text.startswith("<"):
                text = text.replace(">", ">" + self._line_break(segment), 1)
            case "cell":
                text = _as_cell(text, self.text[segment.start : segment.end])
            case "quoted":
                text = re.sub(r"""([\\'"&])""", r"\\\1", text)
            case "brackets" if text.count("[") != text.count("]"):
                text = re.sub(r"(?<!\\)([\[\]])", r"\\\1", text)
            case "diagram":
                text = spelt(text, segment.spelling)
            case "cue":
                text = text.replace("-->", "--&gt;")
            case "escaped":
                text = escape(text, quote=segment.kind == ALT)
        return text

    def _opens_html_block(self, segment: Segment) -> bool:
        """In Markdown, only a tag on a line of its own starts a block of HTML."""
        return self.markup == "markdown" and bool(_LONE_TAG.match(self.text, segment.start))

    def _line_break(self, segment: Segment) -> str:
        """With the indent that keeps the next line within the lists and quotes around a segment."""
        line_start = self.text.rfind("\n", 0, segment.start) + 1
        markers = self.text[line_start : segment.start]
        return "\n" + re.sub(r"[^>\t]", " ", markers)


def unwrapped(text: str, syntax: Syntax) -> str:
    """On one line, so that re-wrapping keeps a message. A paragraph keeps its hard breaks."""
    if text.isprintable() or syntax == "fence":
        return text.strip(" ")
    if syntax != "paragraph":
        return _on_one_line(text)
    lines = _HARD_BREAK.split(text.strip(" \t\n"))
    return "\\\n".join(map(_on_one_line, lines))


def landmarks_in(text: str) -> list[str]:
    """Its addresses and inline code, which a translator leaves alone."""
    return ["".join(groups) for groups in _LANDMARK.findall(text)]


def line_starts(text: str) -> list[int]:
    """The offset of each line, and that of the line that would follow the last."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _on_one_line(text: str) -> str:
    return _WRAPPING.sub(" ", join_wide_lines(text)).strip(" ")


def _as_cell(text: str, replaced: str) -> str:
    """With its bars escaped, but for those of a formula that the replaced text had bare."""
    text = text.replace("|", "\\|")
    for formula in INLINE_FORMULA.finditer(replaced):
        if has_bare_bar(formula[0]):
            text = text.replace(formula[0].replace("|", "\\|"), formula[0])
    return text


def _id_edit(heading: Segment, name: str) -> Splice:
    if heading.syntax == "html":
        spelling = f' id="{escape(name)}"'
    else:
        spelling = f" {{#{name}}}"
    return Splice(heading.id_offset, heading.id_offset, spelling)


def spliced(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    """The text from `start` up to `end`, with splices that lie there and are in order."""
    pieces: list[str] = []
    for splice in splices:
        pieces += text[start : splice.start], splice.text
        start = splice.end
    return "".join(pieces) + text[start:end]
