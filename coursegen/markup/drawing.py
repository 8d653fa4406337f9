"""The inside of one SVG element: filtered, with its ids and styles kept to itself."""

import re
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from coursegen.markup.allowlist import (
    INLINE_TAGS,
    SVG_ATTRIBUTES,
    SVG_DATA,
    SVG_LABEL_ATTRIBUTES,
    SVG_LABEL_TAGS,
    SVG_TAGS,
    VOID_TAGS,
)
from coursegen.markup.bidi import escape_text
from coursegen.markup.drawn_lines import DrawnLine
from coursegen.markup.embedded import without_places
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.sealing import Sealer
from coursegen.markup.tags import TooDeep
from coursegen.model.limits import MAX_MARKUP_DEPTH

if TYPE_CHECKING:
    from coursegen.markup.css import StyleFilter

_SHAPES = frozenset(
    {"rect", "circle", "ellipse", "line", "path", "polygon", "polyline", "image", "use", "stop"}
)
_DRAWN = SVG_TAGS - {"title", "desc"}
_PAINTS = frozenset({"fill", "stroke", "color", "stop-color", "flood-color"})
_NO_COLOUR = r"(?:none|currentcolor|inherit|transparent|context-\w+|url\(|var\()"
_IS_COLOURLESS = re.compile(rf"\s*{_NO_COLOUR}", re.IGNORECASE).match
# It starts at the colon, which a search finds at once among megabytes of embedded fonts.
_SETS_COLOUR = re.compile(
    rf":(?:(?<=fill:)|(?<=stroke:)|(?<=color:)|(?<=background:))\s*+(?!{_NO_COLOUR})", re.IGNORECASE
).search
# An SVG that is shown as an image can neither run script nor fetch anything.
_IS_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp|avif|svg\+xml)[;,]").match
_LOCAL_URL = re.compile(r"url\(#([\w-]+)\)")
_GEOMETRY = frozenset(
    {
        "x",
        "y",
        "x1",
        "y1",
        "x2",
        "y2",
        "cx",
        "cy",
        "r",
        "rx",
        "ry",
        "width",
        "height",
        "d",
        "points",
    }
)
# They draw nothing and do nothing, so they go without a warning.
_INERT = re.compile(
    r"xmlns(:.*)?|version|baseProfile|focusable|enable-background|data-.*|aria-.*"
    r"|(?!xlink:href).*:.*|zoomAndPan|content(Script|Style)Type|required(Features|Extensions)"
    r"|name|target|rel|cursor|tabindex|host|content|agent|modified|etag"
)
_ARROW = (
    '<defs><marker id="{}arrow" viewBox="0 0 10 10" refX="9" refY="5" '
    'markerWidth="7" markerHeight="7" orient="auto-start-reverse">'
    '<path class="d-arrowhead" d="M0 0L10 5L0 10z"></path></marker></defs>'
)


_LENGTH = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)\s*(px|pt|pc|mm|cm|in)?\s*")
_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_VIEW_BOX = re.compile(rf"\s*[^\s,]+[\s,]+[^\s,]+[\s,]+{_NUMBER}[\s,]+{_NUMBER}\s*")
_PIXELS = {None: 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_MAY_FETCH = re.compile(r"url\(|\\|image-set", re.IGNORECASE).search
# What an element's children are read as, where that differs from what the element is.
_CONTEXTS = {"text": "text", "foreignObject": "label"}
_XHTML = "http://www.w3.org/1999/xhtml"
_WITHIN_A_LINE = (INLINE_TAGS | {"tspan", "textPath", "font", "big", "strike", "tt"}) - {"br"}
_IS_LIST = re.compile(r"\S[\s,]+\S").search


def pixels(length: str | None) -> float | None:
    """None for a length that depends on the page, such as a percentage."""
    match = _LENGTH.fullmatch(length or "")
    if match is None:
        return None
    return float(match[1]) * _PIXELS[match[2]]


def view_box(attributes: Attributes) -> Attributes:
    """The one that a root lacks. Without it, a drawing is cropped instead of scaled."""
    width = pixels(attributes.get("width"))
    height = pixels(attributes.get("height"))
    if not width or not height or "viewBox" in attributes:
        return {}
    return {"viewBox": f"0 0 {width:g} {height:g}"}


def natural_size(attributes: Attributes) -> tuple[float, float] | None:
    """Of a root, in pixels. With no width, the units of its `viewBox` are taken for pixels."""
    box = _VIEW_BOX.fullmatch((attributes | view_box(attributes)).get("viewBox", ""))
    if box is None or not float(box[1]) or not float(box[2]):
        return None
    ratio = float(box[1]) / float(box[2])
    height = pixels(attributes.get("height"))
    width = pixels(attributes.get("width")) or (height or float(box[2])) * ratio
    return width, height or width / ratio


def _drawn_children(parent: Node) -> Iterable[Node]:
    """A `switch` draws one child. Those after it are for programs other than browsers."""
    if parent.tag != "switch":
        return parent.iter(include_text=True)
    choices = []
    for child in parent.iter():
        if child.is_element_node and child.attributes.get("requiredExtensions", _XHTML) == _XHTML:
            choices.append(child)
            if child.tag in _DRAWN and "systemLanguage" not in child.attributes:
                break
    return choices


class Drawing:
    """`prefix` goes before each id; it is empty for a drawing that stays a file of its own."""

    def __init__(self, root: Node, prefix: str, sealer: Sealer, *, isolate_signs: bool) -> None:
        self.has_colours = False
        self.title = ""
        self.labels: list[str] = []
        self.removed: dict[str, Node] = {}  # each thing, and the first element that had it
        self._prefix = prefix
        self._sealer = sealer
        self._out: list[str] = []
        self._line = DrawnLine(self._out, isolate_signs=isolate_signs)
        self._css = "".join(style.text() for style in root.css("style"))
        self._ids: set[str] = set()
        self._has_stylesheet = False
        self._kept_styles: dict[str, str] = {}
        self.attributes = self._attributes(root, "svg")
        self._scope = self.attributes.get("id") or (prefix and f"{prefix}-root")
        self._children(root, "svg", 0)
        self.content = "".join(self._out)
        if self._has_stylesheet and self._scope:
            self.attributes["id"] = self._scope
        if "arrow" not in self._ids and f"#{prefix}arrow" in self.content:
            self.content += _ARROW.format(prefix)

    def _styles(self, node: Node) -> "StyleFilter":
        from coursegen.markup.css import StyleFilter

        return StyleFilter(self._prefix, lambda what: self._remove(what, node))

    def _remove(self, what: str, node: Node) -> None:
        self.removed.setdefault(what, node)

    def _children(self, parent: Node, context: str, depth: int) -> None:
        if depth > MAX_MARKUP_DEPTH:
            raise TooDeep
        for node in _drawn_children(parent):
            tag = node.tag or ""
            if tag == "-text":
                self._text(node.text_content or "", context)
            elif tag == "style":
                self._stylesheet(node)
            elif tag in ("title", "desc"):
                self._description(node, tag, depth)
            elif name := self._name_for(node, tag, context):
                self._element(node, name, _CONTEXTS.get(name, context), depth)

    def _name_for(self, node: Node, tag: str, context: str) -> str | None:
        """What to write an element as. None if it is left out."""
        if context == "label" and tag not in ("script", "svg", "-comment"):
            return tag if tag in SVG_LABEL_TAGS else "span"
        if tag == "a":
            self._remove("a link", node)
            return "tspan" if context == "text" else "g"
        if tag in SVG_TAGS:
            return tag
        if not node.is_comment_node and tag != "metadata" and ":" not in tag:
            self._remove(f"<{tag}>", node)
        return None

    def _stylesheet(self, node: Node) -> None:
        css = self._styles(node).stylesheet(node.text(), self._scope)
        self.has_colours |= bool(_SETS_COLOUR(css))
        self._has_stylesheet = True
        self._out.append(f"<style>{escape_text(css)}</style>")

    def _description(self, node: Node, tag: str, depth: int) -> None:
        words = " ".join(node.text().split())
        if depth == 0 and not self.title:
            self.title = words
        self._out.append(f"<{tag}>{escape_text(words)}</{tag}>")

    def _element(self, node: Node, tag: str, context: str, depth: int) -> None:
        attributes = self._attributes(node, tag)
        if node.parent and node.parent.tag == "foreignObject":
            attributes["xmlns"] = _XHTML
        is_own_line = tag not in _WITHIN_A_LINE or "x" in attributes or "y" in attributes
        if is_own_line:
            self._end_line(tag)
        if tag in ("text", "tspan"):
            self._note_placing(attributes)
        self._out.append(start_tag(tag, attributes))
        closing = "" if tag in VOID_TAGS else f"</{tag}>"
        if node.first_child:
            if tag in _SHAPES and any(child.tag in _DRAWN for child in node.iter()):
                # Its `/>` was left out, and nothing inside a shape is drawn.
                self._out.append(closing)
                closing = ""
            self._children(node, context, depth + 1)
        if tag not in _WITHIN_A_LINE:
            self._end_line(tag)
        self._out.append(closing)

    def _note_placing(self, attributes: Attributes) -> None:
        if any(_IS_LIST(attributes.get(name, "")) for name in ("x", "y", "dx", "dy", "rotate")):
            self._line.is_placed_by_letter = True

    def _end_line(self, tag: str) -> None:
        self._line.end()
        self.labels.append(" ")
        if tag == "text":
            self._line.is_placed_by_letter = False

    def _text(self, text: str, context: str) -> None:
        if context != "svg":
            self.labels.append(text)
            self._line.write(text)

    def _attributes(self, node: Node, tag: str) -> Attributes:
        kept: Attributes = {}
        for typed_name, typed in node.attributes.items():
            if typed_name in _GEOMETRY:
                kept[typed_name] = typed or ""
                continue
            name, value = self._attribute(node, tag, typed_name, typed or "")
            if value and name == "style" and name in kept:
                kept[name] += f";{value}"
            elif value:
                kept[name] = value
        return kept

    def _attribute(self, node: Node, tag: str, name: str, value: str) -> tuple[str, str | None]:
        """Its name and value as they are written. With no value, it is left out."""
        if name in ("href", "xlink:href"):
            return "href", self._reference(node, value)
        if (tag, name) == ("img", "src"):
            return name, self._reference(node, value)
        if name == "xml:space" or (tag in SVG_LABEL_TAGS and name in SVG_LABEL_ATTRIBUTES):
            self.has_colours |= name.endswith("color")
            return name, value
        if name.startswith("data-") and f"[{name}" in self._css:
            return SVG_DATA + name.removeprefix("data-"), value
        if name in SVG_ATTRIBUTES and name != "xmlns":
            return name, self._value(node, name, value)
        if not _INERT.fullmatch(name):
            self._remove(f"the attribute '{name}'", node)
        return name, None

    def _style(self, node: Node, typed: str) -> str:
        """An editor gives hundreds of elements the same few, so each is read once."""
        if typed not in self._kept_styles:
            css = self._styles(node).declarations(typed)
            self.has_colours |= bool(_SETS_COLOUR(css))
            self._kept_styles[typed] = css
        return self._kept_styles[typed]

    def _value(self, node: Node, name: str, value: str) -> str | None:
        if name == "id":
            return self._new_id(value)
        if name == "style":
            return self._style(node, value)
        if local := _LOCAL_URL.fullmatch(value):
            return f"url(#{self._prefix}{local[1]})"
        if _MAY_FETCH(value) and name != "aria-label":
            filtered = self._styles(node).value(value)
            if filtered is None:
                self._remove(f"the attribute '{name}'", node)
            return filtered
        if name in _PAINTS and not _IS_COLOURLESS(value):
            self.has_colours = True
        return value

    def _new_id(self, typed: str) -> str | None:
        if typed in self._ids:
            return None
        self._ids.add(typed)
        return self._prefix + typed

    def _reference(self, node: Node, url: str) -> str | None:
        if node.tag == "a":
            return None
        is_picture = node.tag in ("image", "img")
        if is_picture and _IS_EMBEDDED(url):
            self.has_colours = True
            return self._sealer.trusted(escape(without_places(url)))
        if not is_picture and url.startswith("#"):
            return f"#{self._prefix}{url[1:]}"
        self._remove(f"the reference to '{url[:60]}'", node)
        return None
