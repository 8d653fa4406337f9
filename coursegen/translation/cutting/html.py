"""Finds the slots in HTML and SVG. Beautiful Soup reads the structure; the text itself is never rewritten."""

import re
import warnings
from collections.abc import Iterator
from html import unescape
from itertools import accumulate, islice

from bs4 import BeautifulSoup, Tag
from bs4.exceptions import ParserRejectedMarkup

from coursegen.markup.allowlist import KNOWN_TAGS, VOID_TAGS
from coursegen.markup.tags import protect_text
from coursegen.translation.cutting.slots import (
    ALT,
    CAPTION,
    CELL,
    CODE,
    HEADING,
    ITEM,
    LABEL,
    PARAGRAPH,
    Slot,
    unwrapped,
)

_PHRASING = frozenset(
    """a abbr b bdi bdo big br cite code data del dfn em font i img input ins kbd label mark q rp rt ruby s samp small
    span strike strong sub sup time tspan textpath tt u var wbr""".split()  # noqa: SIM905
)
_KINDS = (
    dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING)
    | dict.fromkeys(("text", "title", "desc"), LABEL)
    | dict.fromkeys(("figcaption", "caption", "summary"), CAPTION)
    | {"li": ITEM, "td": CELL, "th": CELL}
)
_WORDLESS = frozenset({"pre", "script", "style", "metadata", "button", "textarea", "template"})
_INSIDE_TAG = r"""(?:[^<>"']|"[^"]*+"|'[^']*+')*+>"""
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
    with warnings.catch_warnings():
        # It warns of text that looks like a file name, an address or XML.
        warnings.simplefilter("ignore")
        try:
            return BeautifulSoup(html, "html.parser")
        except ParserRejectedMarkup:
            return BeautifulSoup(html.replace("<![", "<!-"), "html.parser")


def is_block(tag: Tag) -> bool:
    """A tag that is no known element, such as `<T>`, is text."""
    if tag.name in _PHRASING or "math" in (
        around := {tag.name, *(parent.name for parent in tag.parents)}
    ):
        return False
    return tag.name in KNOWN_TAGS or "svg" in around


def html_slots(html: str) -> Iterator[Slot]:
    """The text may be unbalanced, like a block of HTML in Markdown."""
    protect_text(html, lambda *_: None)  # refuses what is nested too deeply
    soup, lines = (
        parse_html(_without_false_starts(html)),
        [0, *accumulate(len(line) + 1 for line in html.split("\n"))],
    )
    found = soup.find_all(is_block)
    blocks, names = set(map(id, found)), {tag.name for tag in found}
    holders = {id(parent) for tag in found for parent in tag.parents}
    position, owner, wrappers = 0, None, set[int]()
    for tag in soup.find_all(True):
        start = lines[(tag.sourceline or 1) - 1] + (tag.sourcepos or 0)
        opening = _START_TAG.match(html, start)
        if start < position or not opening or not (id(tag) in blocks or id(tag) in holders):
            continue
        yield from _runs(html, position, start, owner, names, wrappers)
        position, owner = opening.end(), (tag, start)
        if _is_wordless(tag):
            position, owner = _end_of(html, tag, opening), None
            if tag.name == "pre":
                yield Slot(start, position, CODE, "verbatim", html[start:position])
        elif id(tag) in blocks:
            yield from _attributes(html, start, position)
        else:
            wrappers.add(_end_of(html, tag, opening))
    yield from _runs(html, position, len(html), owner, names, wrappers)


def _without_false_starts(html: str) -> str:
    """Hides each `<` that opens nothing, from which the parser would search the rest of the text. Offsets stay."""
    last_comment = html.rfind("-->")
    return _FALSE_START.sub(
        lambda match: match[0] if match[1] and match.start() < last_comment else "_", html
    )


def _is_wordless(tag: Tag) -> bool:
    is_chrome = "code-head" in tag.get_attribute_list("class") or tag.has_attr("data-math")
    return tag.name in _WORDLESS or is_chrome or tag.get("translate") == "no"


def _end_of(html: str, tag: Tag, opening: re.Match[str]) -> int:
    if tag.name in VOID_TAGS or opening[0].endswith("/>"):
        return opening.end()
    closings = re.compile(rf"</{re.escape(tag.name)}\s*>", re.IGNORECASE).finditer(
        html, opening.end()
    )
    closing = next(islice(closings, len(tag.find_all(tag.name)), None), None)
    return closing.end() if closing else len(html)


def _runs(
    html: str,
    start: int,
    end: int,
    owner: tuple[Tag, int] | None,
    names: set[str],
    wrappers: set[int],
) -> Iterator[Slot]:
    """Between two start tags of blocks, only end tags can break the text. The first run is the owner's."""
    for match in _END_TAG_OR_REMARK.finditer(html, start, end):
        name = (match[1] or "").lower()
        if name:
            is_inline = (
                name in _PHRASING or "<math" in html[start : match.start()].rpartition("</math>")[2]
            )
            breaks = match.end() in wrappers or (
                not is_inline and (name in names or name in KNOWN_TAGS)
            )
        else:
            breaks = not html[start : match.start()].strip()
        if breaks:
            yield from _run(html, start, match.start(), owner)
            start, owner = match.end(), None if name else owner
    yield from _run(html, start, end, owner)


def _run(html: str, start: int, end: int, owner: tuple[Tag, int] | None) -> Iterator[Slot]:
    if opening := _OPENING_PICTURE.match(html, start, end):
        yield from _attributes(html, *opening.span())
        start = opening.end()
    typed = html[start:end]
    if not _ANY_TAG.sub("", typed).strip():
        for picture in _PICTURE.finditer(html, start, end):
            yield from _attributes(html, *picture.span())
        return
    start, end = end - len(typed.lstrip(" \t\n")), start + len(typed.rstrip(" \t\n"))
    text, (tag, tag_start) = unwrapped(typed, "html"), owner or (None, 0)
    kind = _KINDS.get(tag.name, PARAGRAPH) if tag else PARAGRAPH
    if tag and "callout-title" in tag.get_attribute_list("class"):
        kind = CAPTION
    if kind == LABEL and "<" not in text:
        yield Slot(start, end, kind, "escaped", unescape(text))
    elif tag and kind == HEADING:
        yield Slot(start, end, kind, "html", text, str(tag.get("id", "")), tag_start + len("<h2"))
    else:
        yield Slot(start, end, kind, "html", text)


def _attributes(html: str, start: int, end: int) -> Iterator[Slot]:
    for match in _ATTRIBUTE.finditer(html, start, end):
        group = 2 if match[2] is not None else 3
        if match[1].lower() in ("alt", "title", "aria-label") and match[group].strip():
            yield Slot(
                *match.span(group), ALT, "escaped", unescape(unwrapped(match[group], "escaped"))
            )
