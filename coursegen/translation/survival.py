"""Checks that a translated message keeps its links, code, formulas and gaps, and its markup."""

import re
from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.allowlist import KNOWN_TAGS, VOID_TAGS
from coursegen.markup.gaps import GAP
from coursegen.markup.markdown import dialect
from coursegen.markup.markdown.formulas import without_words
from coursegen.markup.nodes import Node
from coursegen.markup.tags import TooDeep, protect_text
from coursegen.translation.addresses import is_same_page
from coursegen.translation.segmenting.html import PHRASING
from coursegen.translation.segmenting.segments import Segment

_TAG = re.compile(r"<(/?)([a-zA-Z]\w*)[^<>]*?(/?)>")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_DECIMAL_MARK = re.compile(r"(?<=\d)(?:\{,\}|٫)(?=\d)")
_BLOCK_TAGS = KNOWN_TAGS - PHRASING - {"math"}
# All that Markdown could make a landmark of has one of these.
_MARKUP = re.compile(r"[`<\[$\\]|://")
_CODE_OR_LINK = re.compile(r"(?<!`)(`[^`]+`)(?!`)|(!?)\[[\w ,.'-]+\](\([\w:/.#?=%-]+\))")
_LINK = "the link to"
_MAY_BE_ADDED = ("the code", "the formula")


class _Landmark(NamedTuple):
    """Something that is the same in every language, such as a link's address."""

    kind: str  # as a diagnostic words it
    name: str


def message_fault(
    source: Segment, translation: str, references: dict[str, Any], lang: str = ""
) -> str:
    """What is wrong with the translation, as the end of a sentence; empty if nothing is.

    With a `lang`, a link may lead to the same page in that language.
    """
    control = _CONTROL.search(translation)
    if control:
        return f"holds the control character U+{ord(control[0]):04X}"
    if source.is_plain or translation == source.text:
        return ""
    if source.syntax == "fence":
        if _formula(translation) == _formula(source.text):
            return ""
        return "changes more of the formula than its words"
    return _prose_fault(source, translation, references, lang)


def _prose_fault(source: Segment, translation: str, references: dict[str, Any], lang: str) -> str:
    gaps, own_gaps = (len(GAP.findall(text)) for text in (source.text, translation))
    if gaps and own_gaps != gaps:
        return f"has {own_gaps} of the source's {gaps} gaps, which are written {{{{like this}}}}"
    if source.syntax == "html":
        return _markup_fault(source.text, translation, lang)
    simple = _simple_landmarks(source.text)
    if simple is not None and simple == _simple_landmarks(translation):
        return ""
    source_html = _as_html(source.text, references)
    return _markup_fault(source_html, _as_html(translation, references), lang)


def _simple_landmarks(markdown: str) -> set[tuple[str, ...]] | None:
    """Most messages need no parser: they have only plain code and links. None for any other."""
    if _MARKUP.search(_CODE_OR_LINK.sub("", markdown)):
        return None
    return set(_CODE_OR_LINK.findall(markdown))


def _markup_fault(source: str, translation: str, lang: str) -> str:
    try:
        protect_text(translation, lambda *_: None)
    except TooDeep:
        return "has tags that are nested too deeply"
    wanted = _landmarks(source)
    present = _landmarks(translation)
    for old, new in product(wanted - present, present - wanted):
        if old.kind == new.kind == _LINK and is_same_page(old.name, new.name, lang):
            wanted = wanted - {old} | {new}
    lost = wanted - present
    if lost:
        return f"has lost {_listed(lost)}"
    added = {landmark for landmark in present - wanted if landmark.kind not in _MAY_BE_ADDED}
    if added:
        return f"adds {_listed(added)}"
    unclosed_in_source = _unclosed(source)
    for name, count in sorted(_unclosed(translation).items()):
        if count not in (0, unclosed_in_source[name]):
            return f"does not pair <{name}> with </{name}>"
    return ""


def _listed(landmarks: set[_Landmark]) -> str:
    return ", ".join(f"{kind} '{name[:80]}'" for kind, name in sorted(landmarks))


def _as_html(markdown: str, references: dict[str, Any]) -> str:
    html: str = dialect().renderInline(markdown, {"references": references})
    return html


def _landmarks(html: str) -> set[_Landmark]:
    found = {_Landmark("the footnote", name) for name in _FOOTNOTE.findall(html)}
    if "<" in html:
        nodes = LexborHTMLParser(f"<body>{html}").css("body *")
        found.update(filter(None, map(_tag_landmark, nodes)))
        # From the text, since the parser drops a cell's tag that no table holds.
        names = {name.lower() for is_end_tag, name, _ in _TAG.findall(html) if not is_end_tag}
        found.update(_Landmark("the tag", f"<{name}>") for name in names & _BLOCK_TAGS)
    if html.count("<!--") > html.count("-->"):
        found.add(_Landmark("the comment", "<!--"))
    return found


def _tag_landmark(node: Node) -> _Landmark | None:
    attributes = node.attributes
    if "href" in attributes:
        return _Landmark(_LINK, attributes["href"] or "")
    if "src" in attributes:
        return _Landmark("the image", attributes["src"] or "")
    if node.tag == "code":
        return _Landmark("the code", " ".join(node.text().split()))
    if node.tag == "math" or "data-math" in attributes:
        return _Landmark("the formula", _formula(node.text()))
    return None


def _formula(tex: str) -> str:
    """What is the same in every language."""
    return "".join(_DECIMAL_MARK.sub(".", without_words(tex)).split())


def _unclosed(html: str) -> Counter[str]:
    """For each element, its start tags less its end tags."""
    counts: Counter[str] = Counter()
    for is_end_tag, name, is_empty in _TAG.findall(html):
        if name not in KNOWN_TAGS or name in VOID_TAGS or is_empty:
            continue
        if is_end_tag:
            counts[name] -= 1
        else:
            counts[name] += 1
    return counts
