"""Tidies the HTML that pages hold for the sake of their old theme."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser

from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.markdown.spelling import image

ATTRIBUTES = r"""(?>(?:"[^"]*+"|'[^']*+'|[^<>"'])*)"""
_MARKDOWN = re.compile(r"\*\*|\]\(|`|\$\S|^ *(#+|[-*]|\d+\.) |^ *[*_]\w", re.MULTILINE)
_HOLDERS = "p|td|th|li|dd|div|center|figcaption|summary|blockquote|h[1-6]"
_HOLDER = rf"<(?P<name>{_HOLDERS})\b{ATTRIBUTES}(?=>(?P<content>(?s:.*?))</(?P=name)>)"


def html_rules() -> list[ProseRule]:
    return [
        ProseRule(rf"<img\s{ATTRIBUTES}>(?:</img>)?", _image),
        ProseRule(rf"<iframe\s{ATTRIBUTES}>\s*+</iframe>", _frame),
        # pandas writes one.
        ProseRule(r'(?P<tag><table\b[^<>]*?) border="\d"', lambda match, _at: match["tag"]),
        ProseRule(r"\A(?>(?: *+<[^<>]++>)+) *+\n(?= *+[^\s<])", _before_markdown),
        ProseRule(_HOLDER, _holder),
    ]


def links_in_html_rule() -> ProseRule:
    """For formats whose HTML holds no Markdown, though a link that was typed so is meant as one."""

    def convert(opening: re.Match[str], at: Line) -> str | None:
        if not re.search(r"\]\(https?://", opening["content"]):
            return None
        return _holder(opening, at)

    return ProseRule(_HOLDER, convert)


def attributes_of(tag: str) -> dict[str, str]:
    """Empty if a browser would not take it for a tag."""
    nodes = LexborHTMLParser(tag).css("body > *")[:1]
    return {name: value or "" for node in nodes for name, value in node.attributes.items()}


def opening_tag(name: str, attributes: dict[str, str]) -> str:
    """An attribute whose value is empty is a bare word, apart from `alt`."""
    words = [name]
    for key, value in attributes.items():
        if value or key == "alt":
            words.append(f'{key}="{escape(value)}"')
        else:
            words.append(key)
    return f"<{' '.join(words)}>"


def _is_dark_twin(attributes: dict[str, str]) -> bool:
    """The version for light pages serves for both, since it gets a light backing."""
    return {"hidden", "dark:block"} <= set(attributes.get("class", "").split())


def _kept(attributes: dict[str, str], *names: str) -> dict[str, str]:
    return {name: attributes[name] for name in names if name in attributes}


def _image(tag: re.Match[str], _at: Line) -> str | None:
    attributes = attributes_of(tag[0])
    if _is_dark_twin(attributes):
        return ""
    if not attributes.get("src"):
        return None
    is_in_html = re.search(r"^[ >]*<(?!img|!--|br)", tag.string, re.MULTILINE)
    if is_in_html:
        return opening_tag("img", _kept(attributes, "src", "alt", "title", "width", "height"))
    written = image(attributes["src"], attributes.get("alt", ""))
    if width := re.fullmatch(r"(\d+%?)(?:px)?", attributes.get("width", "")):
        return f"{written}{{width={width[1]}}}"
    return written


def _frame(tag: re.Match[str], _at: Line) -> str:
    attributes = attributes_of(tag[0])
    if _is_dark_twin(attributes):
        return ""
    return opening_tag("iframe", _kept(attributes, "src", "title", "width", "height")) + "</iframe>"


def _before_markdown(tags: re.Match[str], _at: Line) -> str | None:
    """Without a blank line, what follows a line of tags would be HTML too."""
    if _MARKDOWN.search(tags.string, tags.end()):
        return tags[0] + "\n"
    return None


def _holder(opening: re.Match[str], _at: Line) -> str | None:
    content = opening["content"]
    holds_others = re.search(rf"<({_HOLDERS}|pre|code)\b", content)
    if holds_others or "markdown=" in opening[0] or not _MARKDOWN.search(content):
        return None
    return f'{opening[0].rstrip()} markdown="1"'
