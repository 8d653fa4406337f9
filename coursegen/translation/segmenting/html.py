"""Finds the segments in HTML and SVG.

Beautiful Soup reads the structure; the text itself is never rewritten.
"""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import islice
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from bs4.exceptions import ParserRejectedMarkup

from coursegen.markup.allowlist import KNOWN_TAGS, VOID_TAGS
from coursegen.markup.tags import protect_text
from coursegen.translation.segmenting.segments import (
    ALT,
    CAPTION,
    CELL,
    CODE,
    HEADING,
    ITEM,
    LABEL,
    PARAGRAPH,
    Segment,
    line_starts,
    unwrapped,
)

PHRASING = frozenset(
    """a abbr b bdi bdo big br cite code data del dfn em font i img input ins kbd label mark q rp rt
    ruby s samp small span strike strong sub sup time tspan textpath tt u
    var wbr""".split()  # noqa: SIM905
)
_KINDS = (
    dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING)
    | dict.fromkeys(("text", "title", "desc"), LABEL)
    | dict.fromkeys(("figcaption", "caption", "summary"), CAPTION)
    | {"li": ITEM, "td": CELL, "th": CELL}
)
_WORDLESS = frozenset({"pre", "script", "style", "metadata", "button", "textarea", "template"})
_CONDITIONS = frozenset({"systemlanguage", "requiredextensions"})
_INSIDE_TAG = r"""(?>(?:[^<>"']|"[^"]*+"|'[^']*+')*)>"""
_START_TAG = re.compile(f"<{_INSIDE_TAG}")
_END_TAG_OR_REMARK = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|</([a-zA-Z][\w:-]*+)\s*+>", re.DOTALL
)
_FALSE_START = re.compile(f"<(?:(?=(!--))|(?!{_INSIDE_TAG}))")
_ATTRIBUTE = re.compile(r"""\s([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_ANY_TAG = re.compile(f"<[a-zA-Z/]{_INSIDE_TAG}")
_PICTURE = re.compile(f"<img\\s{_INSIDE_TAG}", re.IGNORECASE)
_OPENING_PICTURE = re.compile(rf"\s*+{_PICTURE.pattern}(?=[ \t]*+\n)", re.IGNORECASE)


def parse_html(html: str) -> BeautifulSoup:
    """Reads any text, however broken, with the place in it of each tag."""
    with warnings.catch_warnings():
        # It warns of text that looks like a file name, an address or XML.
        warnings.simplefilter("ignore")
        try:
            return BeautifulSoup(html, "html.parser")
        except ParserRejectedMarkup:
            return BeautifulSoup(html.replace("<![", "<!-"), "html.parser")


def _is_block(tag: Tag) -> bool:
    """Whether a tag ends the segment before it. An unknown one, such as `<T>`, is text."""
    if tag.name in PHRASING:
        return False
    lineage = {tag.name, *(parent.name for parent in tag.parents)}
    if "math" in lineage:
        return False
    return tag.name in KNOWN_TAGS or "svg" in lineage


@lru_cache(maxsize=256)  # a block comes again whenever the text around it changes
def html_segments(html: str) -> tuple[Segment, ...]:
    """The text may be unbalanced, like a block of HTML in Markdown."""
    protect_text(html, lambda *_: None)  # refuses what is nested too deeply
    return tuple(_Segmenter(html).segments())


class _Owner(NamedTuple):
    """The element whose start tag a run of text follows."""

    tag: Tag
    start: int


class _Segmenter:
    """Goes from one block's start tag to the next, and makes segments of the text between."""

    def __init__(self, html: str) -> None:
        self._html = html
        self._soup = parse_html(_without_false_starts(html))
        blocks = self._soup.find_all(_is_block)
        self._block_names = {tag.name for tag in blocks}
        # Tags compare by content, so they are kept by identity.
        self._blocks = {id(tag) for tag in blocks}
        self._holders = {id(parent) for tag in blocks for parent in tag.parents}
        self._wrapper_ends: set[int] = set()  # of inline elements that hold blocks

    def segments(self) -> Iterator[Segment]:
        html = self._html
        lines = line_starts(html)
        position = 0
        owner = None
        for tag in self._soup.find_all(True):
            if id(tag) not in self._blocks and id(tag) not in self._holders:
                continue
            start = lines[(tag.sourceline or 1) - 1] + (tag.sourcepos or 0)
            start_tag = _START_TAG.match(html, start)
            if start < position or not start_tag:
                continue
            yield from self._runs(position, start, owner)
            if _is_wordless(tag):
                position = _end_of(html, tag, start_tag)
                owner = None
                if tag.name == "pre":
                    yield Segment(start, position, CODE, "verbatim", html[start:position])
                continue
            position = start_tag.end()
            owner = _Owner(tag, start)
            if id(tag) in self._blocks:
                yield from _attributes(html, start, position)
            else:
                self._wrapper_ends.add(_end_of(html, tag, start_tag))
        yield from self._runs(position, len(html), owner)

    def _runs(self, start: int, end: int, owner: _Owner | None) -> Iterator[Segment]:
        """Splits the text between two blocks' start tags. Only the first run is the owner's."""
        for match in _END_TAG_OR_REMARK.finditer(self._html, start, end):
            if self._ends_run(match, start):
                yield from _run(self._html, start, match.start(), owner)
                start = match.end()
                is_end_tag = match[1]
                if is_end_tag:
                    owner = None
        yield from _run(self._html, start, end, owner)

    def _ends_run(self, match: re.Match[str], run_start: int) -> bool:
        """A block's end tag does. A remark does only before any text, and is then left out."""
        run = self._html[run_start : match.start()]
        if not match[1]:
            return not run.strip()
        if match.end() in self._wrapper_ends:
            return True
        name = match[1].lower()
        is_in_formula = "<math" in run.rpartition("</math>")[2]
        if name in PHRASING or is_in_formula:
            return False
        return name in self._block_names or name in KNOWN_TAGS


def _without_false_starts(html: str) -> str:
    """Hides each `<` that opens nothing, from which the parser would search the rest of the text.

    Offsets stay as they are.
    """
    last_comment_end = html.rfind("-->")

    def hide(match: re.Match[str]) -> str:
        opens_comment = match[1] and match.start() < last_comment_end
        if opens_comment:
            return match[0]
        return "_"

    return _FALSE_START.sub(hide, html)


def _is_wordless(tag: Tag) -> bool:
    is_chrome = "code-head" in tag.get_attribute_list("class") or tag.has_attr("data-math")
    return tag.name in _WORDLESS or is_chrome or tag.get("translate") == "no"


def _end_of(html: str, tag: Tag, start_tag: re.Match[str]) -> int:
    """The offset just past an element."""
    if tag.name in VOID_TAGS or start_tag[0].endswith("/>"):
        return start_tag.end()
    pattern = re.compile(rf"</{re.escape(tag.name)}\s*>", re.IGNORECASE)
    end_tags = pattern.finditer(html, start_tag.end())
    nested = len(tag.find_all(tag.name))
    end_tag = next(islice(end_tags, nested, None), None)
    if end_tag is None:
        return len(html)
    return end_tag.end()


def _run(html: str, start: int, end: int, owner: _Owner | None) -> Iterator[Segment]:
    """A run's segment. A picture that stands alone gives its description instead."""
    opening_picture = _OPENING_PICTURE.match(html, start, end)
    if opening_picture:
        yield from _attributes(html, *opening_picture.span())
        start = opening_picture.end()
    typed = html[start:end]
    if not _ANY_TAG.sub("", typed).strip():
        for picture in _PICTURE.finditer(html, start, end):
            yield from _attributes(html, *picture.span())
        return
    first = end - len(typed.lstrip(" \t\n"))
    last = start + len(typed.rstrip(" \t\n"))
    text = unwrapped(typed, "html")
    kind = _kind(owner)
    is_hidden = bool(owner and _is_fallback(owner.tag))
    if kind == LABEL and "<" not in text:
        yield Segment(first, last, kind, "escaped", unescape(text), is_hidden=is_hidden)
    elif owner and kind == HEADING:
        typed_id = str(owner.tag.get("id", ""))
        yield Segment(first, last, kind, "html", text, typed_id, owner.start + len("<h2"))
    else:
        yield Segment(first, last, kind, "html", text, is_hidden=is_hidden)


def _is_fallback(tag: Tag) -> bool:
    """Whether a `switch` has a choice before it that every browser takes, as in draw.io's files."""
    for choice in (tag, *tag.parents):
        if choice.parent and choice.parent.name == "switch":
            earlier = choice.find_previous_siblings(True)
            return any(_CONDITIONS.isdisjoint(other.attrs) for other in earlier)
    return False


def _kind(owner: _Owner | None) -> str:
    if owner is None:
        return PARAGRAPH
    if "callout-title" in owner.tag.get_attribute_list("class"):
        return CAPTION
    return _KINDS.get(owner.tag.name, PARAGRAPH)


def _attributes(html: str, start: int, end: int) -> Iterator[Segment]:
    """The segments of a start tag: those of its attributes that a reader meets as words."""
    for match in _ATTRIBUTE.finditer(html, start, end):
        value_group = match.lastindex or 0  # differs with the kind of quotes
        value = match[value_group]
        if match[1].lower() in ("alt", "title", "aria-label") and value.strip():
            text = unescape(unwrapped(value, "escaped"))
            yield Segment(*match.span(value_group), ALT, "escaped", text)
