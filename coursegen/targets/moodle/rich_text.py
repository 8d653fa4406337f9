"""A page's HTML, rewritten for Moodle: with no stylesheet, and safe from its text filters."""

import re
from collections.abc import Callable
from html import escape

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.allowlist import VOID_TAGS
from coursegen.markup.nodes import Attributes, Node, classes_of
from coursegen.model.compiled import BLOCKS
from coursegen.model.site import Language
from coursegen.targets.moodle.attachments import FILES, Attachment, Attachments
from coursegen.targets.moodle.formulas import NotForMathJax, for_mathjax
from coursegen.targets.moodle.xml import RichText

GAP_TAG = "moodle-gap"  # its text is in Moodle's syntax already. No author's HTML can hold one.

# Moodle reads these in the source of any text: as gaps, formulas, smileys such as (n) and 8-o,
# the place of the answer box, and the address of files.
_READ_BY_MOODLE = re.compile(r"[{}$()]|\\(?=[\[\]])|(?<=[:V8P|x}])-|_(?=_)|@(?=@)")
_OPENS_A_FORMULA = re.compile(r"(\\(?=[(\[]|begin|ref|eqref)|\$(?=\$))")
_UNUSED = ("class", "id", "tabindex", "loading", "srcset", "sizes", "aria-labelledby")
_ADDRESSES = ("src", "href", "poster")
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_WIDTH = re.compile(r"(?:^|;)(?:--)?width:([\d.]+)px")

_CELL = "border:1px solid #ccc;padding:.25em .6em"
_STYLES = {
    "img": "max-width:100%;height:auto;background:#fff",
    "pre": "margin:0;padding:.6em .8em;overflow-x:auto;tab-size:4",
    "td": _CELL,
    "th": _CELL,
    ".callout": "margin:.6em 0;padding:.4em .8em;border:1px solid #ccc",
    ".callout-title": "font-weight:bold",
    ".code-block": "margin:.6em 0;background:#f6f6f4;color:#1d2829;text-align:left",
    ".code-title": "padding:.3em .8em;border-bottom:1px solid #ccc",
    ".math-block": "display:block;overflow:auto hidden;text-align:center",
    ".math-box": "padding:.25em;border:.06em solid",
    ".math-overline": "border-top:.06em solid",
    ".math-underline": "border-bottom:.06em solid",
    ".tab-title": "font-weight:bold",
    ".table-wrap": "margin:.6em 0;overflow-x:auto",
}
# By the classes of `markup/highlight.py`.
_COLOURS = {
    "c": "#566362", "k": "#8c2f8f", "s": "#1c6f34", "m": "#855400", "nb": "#0b6b63",
    "nf": "#215ba6", "gi": "#1c6f34", "gd": "#b02b24",
}  # fmt: skip


def parsed(html: str) -> Node:
    body = LexborHTMLParser(f"<body>{html}").body
    assert body
    return body


def words_of(html: str) -> str:
    """As plain text, with each formula as its TeX and each gap as an ellipsis."""
    body = parsed(html)
    for node in body.css(f"{GAP_TAG}, svg"):
        node.replace_with("…")
    for node in body.css("p, div, li, td, th, br"):
        node.insert_before(" ")
        node.insert_after(" ")
    for formula in body.css(".math, .math-block"):
        if described := formula.css_first("[alttext]"):
            formula.replace_with(described.attributes["alttext"] or "")
    return " ".join(body.text().split())


class RichTextWriter:
    """Writes one text. `on_mathml` hears why a formula could not be given as TeX."""

    def __init__(
        self, language: Language, attachments: Attachments, on_mathml: Callable[[str], None]
    ) -> None:
        self._language = language
        self._attachments = attachments
        self._on_mathml = on_mathml
        self._files: dict[str, bytes] = {}

    def write(self, html: str, *, is_block: bool) -> RichText:
        """It states its language and direction, since each reader chooses Moodle's own."""
        if not html.strip():
            return RichText("", {})
        tag = "span"
        attributes = {"lang": self._language.tag, "dir": self._language.dir}
        if is_block or html.startswith(BLOCKS):
            tag = "div"
            attributes["style"] = "text-align:start"
        content = self._children(parsed(html.strip()), is_code=False)
        return RichText(f"{_start_tag(tag, attributes)}{content}</{tag}>", self._files)

    def _children(self, node: Node, *, is_code: bool) -> str:
        children = node.iter(include_text=True)
        return "".join(self._node(child, is_code=is_code) for child in children)

    def _node(self, node: Node, *, is_code: bool) -> str:
        if node.is_text_node:
            return _text(node.text(), is_code=is_code)
        if node.tag == GAP_TAG:
            return node.text()
        if node.tag == "svg":
            return self._drawing(node)
        if not node.is_element_node or node.tag == "link" or _is_source_set(node):
            return ""
        return self._tex(node) or self._element(node, is_code=is_code)

    def _element(self, node: Node, *, is_code: bool) -> str:
        tag = node.tag or ""
        opening = _start_tag(tag, self._attributes(node, is_code=is_code))
        if tag in VOID_TAGS:
            return opening
        content = self._children(node, is_code=is_code or tag in ("pre", "code"))
        if tag == "a" and ' href="' not in opening:
            return content
        if number := node.attributes.get("data-number"):
            content = f'<span style="color:{_COLOURS["c"]}">{number:>3}  </span>{content}'
        return f"{opening}{content}</{tag}>"

    def _attributes(self, node: Node, *, is_code: bool) -> Attributes:
        attributes = {}
        for name, value in node.attributes.items():
            if name in _ADDRESSES:
                if address := self._address(value or ""):
                    attributes[name] = address
            elif name not in _UNUSED and not name.startswith("data-"):
                attributes[name] = value or ""
        classes = classes_of(node)
        styles = [_STYLES.get(key) for key in (node.tag or "", *(f".{each}" for each in classes))]
        if is_code:
            styles += [f"color:{_COLOURS[name]}" for name in classes if name in _COLOURS]
        if "dir" in attributes and "blocks" in classes:
            styles.append("text-align:start")
        if style := ";".join(filter(None, [*styles, attributes.get("style")])):
            attributes["style"] = style
        return attributes

    def _address(self, url: str) -> str:
        """Empty for a place in the site, which Moodle does not have."""
        address, mark, anchor = url.partition("#")
        if attachment := self._attachments.at(address):
            return self._attach(attachment) + mark + anchor
        if _ABSOLUTE.match(url):
            return url
        return ""

    def _attach(self, attachment: Attachment) -> str:
        self._files[attachment.name] = attachment.content
        return FILES + attachment.name

    def _drawing(self, svg: Node) -> str:
        source = self._attach(self._attachments.drawing(svg, self._language.tag))
        attributes = {"src": source, "alt": svg.attributes.get("aria-label") or ""}
        if widths := _WIDTH.findall(svg.attributes.get("style") or ""):
            attributes["width"] = str(round(float(widths[-1])))
        return _start_tag("img", attributes | {"style": _STYLES["img"]})

    def _tex(self, node: Node) -> str:
        """Empty for anything but a formula that MathJax can set."""
        classes = classes_of(node)
        if {"math", "math-block", "math-equation"}.isdisjoint(classes):
            return ""
        math = node.css_first("math[alttext]")
        if math is None or "math-described" in classes:
            return ""
        try:
            tex = for_mathjax(math.attributes["alttext"] or "")
        except NotForMathJax as obstacle:
            self._on_mathml(str(obstacle))
            return ""
        if "math" in classes:
            return rf'<span dir="ltr">\({_escaped(tex)}\)</span>'
        number = node.css_first(".math-tag")
        if number and r"\tag" not in tex:
            tex += rf"\tag*{{{number.text()}}}"
        return rf'<span dir="ltr" style="{_STYLES[".math-block"]}">\[{_escaped(tex)}\]</span>'


def _is_source_set(node: Node) -> bool:
    """Of a `picture`, whose `img` is enough."""
    return node.tag == "source" and "src" not in node.attributes


def _text(text: str, *, is_code: bool) -> str:
    """MathJax looks for formulas in all text but code, and never across a tag."""
    if is_code:
        return _escaped(text)
    pieces = [_escaped(piece) for piece in _OPENS_A_FORMULA.split(text)]
    pieces[1::2] = [f"<span>{sign}</span>" for sign in pieces[1::2]]
    return "".join(pieces)


def _escaped(text: str, *, quote: bool = False) -> str:
    return _READ_BY_MOODLE.sub(lambda sign: f"&#{ord(sign[0])};", escape(text, quote=quote))


def _start_tag(tag: str, attributes: Attributes) -> str:
    spelt = []
    for name, value in attributes.items():
        if name in _ADDRESSES and value.startswith(FILES):
            spelt.append(f' {name}="{escape(value)}"')
        else:
            spelt.append(f' {name}="{_escaped(value, quote=True)}"')
    return f"<{tag}{''.join(spelt)}>"
