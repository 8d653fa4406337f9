"""Checks that a translated message still has its source's links, code and formulas, and no broken markup."""

import re
from collections import Counter
from typing import Any

from coursegen.markup.allowlist import KNOWN_TAGS, VOID_TAGS
from coursegen.markup.markdown import dialect
from coursegen.translation.cutting.html import is_block, parse_html
from coursegen.translation.cutting.slots import Slot

_TAG = re.compile(r"<(/?)([a-zA-Z]\w*)[^<>]*?(/?)>")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_MAY_BE_ADDED = ("the code", "the formula")


def message_fault(source: Slot, translation: str, references: dict[str, Any]) -> str:
    """What is wrong with the translation, as the end of a sentence; empty if nothing is."""
    if found := _CONTROL.search(translation):
        return f"holds the control character U+{ord(found[0]):04X}"
    if source.syntax in ("verbatim", "escaped", "quoted") or translation == source.text:
        return ""
    before, after = (_as_html(text, source, references) for text in (source.text, translation))
    wanted, kept = _landmarks(before), _landmarks(after)
    if lost := sorted(wanted - kept):
        return "has lost " + ", ".join(f"{kind} '{name[:80]}'" for kind, name in lost)
    if added := sorted(item for item in kept - wanted if item[0] not in _MAY_BE_ADDED):
        return "adds " + ", ".join(f"{kind} '{name[:80]}'" for kind, name in added)
    expected = _unclosed(before)
    if uneven := sorted(
        name for name, count in _unclosed(after).items() if count not in (0, expected[name])
    ):
        return f"does not pair <{uneven[0]}> with </{uneven[0]}>"
    return ""


def _as_html(text: str, slot: Slot, references: dict[str, Any]) -> str:
    html: str = (
        text if slot.syntax == "html" else dialect().renderInline(text, {"references": references})
    )
    return html


def _landmarks(html: str) -> set[tuple[str, str]]:
    found = {("the footnote", name) for name in _FOOTNOTE.findall(html)}
    for tag in parse_html(html).find_all(True) if "<" in html else ():
        if tag.has_attr("href"):
            found.add(("the link to", str(tag["href"])))
        elif tag.has_attr("src"):
            found.add(("the image", str(tag["src"])))
        elif tag.name == "code":
            found.add(("the code", " ".join(tag.get_text().split())))
        elif tag.name == "math" or tag.has_attr("data-math"):
            found.add(("the formula", "".join(tag.get_text().split())))
        elif is_block(tag):
            found.add(("the tag", f"<{tag.name}>"))
    return found | {("the comment", "<!--")} if html.count("<!--") > html.count("-->") else found


def _unclosed(html: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for closing, name, is_empty in _TAG.findall(html):
        if name in KNOWN_TAGS and name not in VOID_TAGS and not is_empty:
            counts[name] += -1 if closing else 1
    return counts
