"""Takes out, or names, the HTML that a build would remove from a page of any format."""

import re
from functools import partial

from coursegen.importing import report
from coursegen.importing.markdown.blocks import Block, BlockRule, Extent, rewrite_blocks, until
from coursegen.importing.markdown.html import ATTRIBUTES
from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.parsing import block_tokens
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.markdown.spelling import set_aside
from coursegen.markup import allowlist
from coursegen.markup.attributes import is_understood

_REFUSED_HTML = "HTML that a lesson may not hold; a build leaves out the tag and warns of it"
_COMPONENT = "Components that have no counterpart, left as typed"
_FORMS = "Forms, kept in a comment"
_BUTTONS = "Buttons that the old theme's scripts worked; what they showed is kept"
_STRAY_END = "End tags of no element, which a browser passed over; kept in a comment"
_UNCLOSED_FENCE = "Code that holds the start of more code, as on the old page; is a fence missing?"

_ATTRIBUTE = r"""\s++(?P<name>[\w:-]++)(?:=(?P<value>"[^"]*+"|'[^']*+'|[^\s"'<>]++))?"""
_TAG = rf"<(?P<tag>[a-z][a-z0-9]*+)(?>(?:{_ATTRIBUTE})+)\s*+/?>"
# A build deals with the attributes of these in ways of its own.
_OWN_WAYS = ("iframe", "input", "pre", "code")


def setting_aside(
    losses: report.Report, kind: str, opening: str, extent: Extent | None = None
) -> BlockRule:
    """A rule that reports a block, and keeps it in a comment."""

    def convert(block: Block) -> list[Line]:
        losses.add(kind, block.line)
        lines = [*block.line.saying(block.match.string), *block.body]
        return retyped(lines, set_aside(text_of(lines)))

    rule = BlockRule(re.compile(opening), convert)
    return rule._replace(extent=extent or rule.extent)


def without_refused_blocks(lines: list[Line], losses: report.Report) -> list[Line]:
    """Sets aside scripts, forms and the like, which a lesson may not hold."""
    text = text_of(lines)
    ended = set(re.findall(r"(?m)^</([a-z]++)> *+$", text)) - allowlist.KNOWN_TAGS
    strays = sorted(ended - set(re.findall(r"<([a-z]++)", text)))
    if not strays and not re.search(r"<(script|style|link|meta|form)\b", text):
        return lines
    rules = [
        setting_aside(losses, report.SCRIPTS, r"<(script|style)\b", until("</(script|style)>")),
        setting_aside(losses, report.SCRIPTS, r"<(link|meta)\s[^<>]*>\s*$"),
        setting_aside(losses, _FORMS, r"<form\b", until("</form>")),
        *(setting_aside(losses, _STRAY_END, f"</{name}> *$") for name in strays),
    ]
    return rewrite_blocks(lines, rules)


def report_unclosed_fences(lines: list[Line], losses: report.Report) -> None:
    """Where such code was meant to end cannot be told, so it is left as it is."""
    for token in block_tokens(text_of(lines)):
        if token.type == "fence" and token.map:
            inner = re.findall(r"(?m)^```.*", token.content)
            if inner and inner[-1].strip("` ") and "\n" in token.content.strip():
                losses.add(_UNCLOSED_FENCE, lines[token.map[0]], "")


def leftover_rules(losses: report.Report) -> list[ProseRule]:
    def without_button(button: re.Match[str], at: Line) -> str:
        losses.add(_BUTTONS, at)
        return button["content"].strip()

    refused = "|".join(sorted(allowlist.FORBIDDEN_TAGS))
    return [
        ProseRule(rf"<button\b{ATTRIBUTES}>(?P<content>(?s:.*?))</button>", without_button),
        ProseRule(_TAG, partial(_without_refused_attributes, losses)),
        ProseRule(
            rf"<(?:{refused})(?:\s[^<>]*+)?>",
            lambda match, at: losses.add(_REFUSED_HTML, at, match[0]),
        ),
        ProseRule(
            r"<[A-Z][a-z]\w*+(?:\s++[\w-]++=|\s*+/>)|</[A-Z][a-z]\w*+>",
            lambda _match, at: losses.add(_COMPONENT, at),
        ),
    ]


def _without_refused_attributes(losses: report.Report, tag: re.Match[str], at: Line) -> str | None:
    element = allowlist.RENAMED_TAGS.get(tag["tag"], tag["tag"])
    if element not in allowlist.ATTRIBUTES or element in _OWN_WAYS or "<svg" in tag.string:
        return None
    # With no script to show it, a tab's panel would stay hidden.
    is_panel = bool(re.search(r"""\srole=["']?tabpanel""", tag[0]))

    def kept(attribute: re.Match[str]) -> str:
        name = attribute["name"].lower()
        value = (attribute["value"] or "").strip("\"'")
        is_kept = is_understood(element, name, value) or (element, name) == ("a", "name")
        if is_kept and not (is_panel and name == "hidden"):
            return attribute[0]
        losses.add(report.STYLING, at, attribute[0])
        return ""

    return re.sub(_ATTRIBUTE, kept, tag[0])
