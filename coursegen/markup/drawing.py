"""The inside of one SVG element: filtered, with its ids and styles kept to itself."""

import re
from html import escape
from typing import TYPE_CHECKING

from coursegen.markup.allowlist import SVG_ATTRIBUTES, SVG_LABEL_TAGS, SVG_TAGS
from coursegen.markup.bidi import escape_text, has_rtl, isolate_plain
from coursegen.markup.tags import TooDeep
from coursegen.markup.writer import Attributes, Node, Writer, start_tag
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
_SETS_COLOUR = re.compile(
    rf"(?:fill|stroke|color|background)\s*:\s*+(?!{_NO_COLOUR})", re.IGNORECASE
).search
_RASTER = re.compile(r"data:image/(png|jpe?g|gif|webp|avif);base64,[\w+/=\s]*")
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
    r"xmlns(:.*)?|version|baseProfile|focusable|enable-background|data-.*|aria-.*|(?!xlink:href).*:.*"
)
_ARROW = (
    '<defs><marker id="{}arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7" '
    'orient="auto-start-reverse"><path class="d-arrowhead" d="M0 0L10 5L0 10z"></path></marker></defs>'
)


class Drawing:
    """`prefix` goes before each id; it is empty for a drawing that stays a file of its own."""

    def __init__(self, writer: Writer, root: Node, prefix: str, file: str = "") -> None:
        self.file, self.has_colours, self.title = file, False, ""
        self.labels: list[str] = []
        self._writer, self._prefix = writer, prefix
        self._out: list[str] = []
        self._ids: set[str] = set()
        self._removed: dict[str, str] = {}
        self._has_stylesheet = False
        self.attributes = self._attributes(root, "svg")
        self._scope = self.attributes.get("id") or (prefix and f"{prefix}-root")
        self._children(root, "svg", 0)
        self.content = "".join(self._out)
        if self._has_stylesheet and self._scope:
            self.attributes["id"] = self._scope
        if "arrow" not in self._ids and f"#{prefix}arrow" in self.content:
            self.content += _ARROW.format(prefix)

    def report(self) -> None:
        name = self.file.rpartition("/")[2]
        for what, spelling in self._removed.items():
            self._writer.removed(
                f"{what} in {repr(name) if name else 'a figure'}", name or spelling
            )

    def _styles(self) -> "StyleFilter":
        from coursegen.markup.css import StyleFilter

        return StyleFilter(self._prefix, lambda what: self._remove(what, "style"))

    def _remove(self, what: str, spelling: str) -> None:
        self._removed[what] = spelling

    def _children(self, parent: Node, context: str, depth: int) -> None:
        if depth > MAX_MARKUP_DEPTH:
            raise TooDeep
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self._text(node.text_content or "", context)
            elif tag == "style":
                css = self._styles().stylesheet(node.text(), self._scope)
                self.has_colours |= bool(_SETS_COLOUR(css))
                self._has_stylesheet = True
                self._out.append(f"<style>{escape_text(css)}</style>")
            elif tag in ("title", "desc"):
                words = " ".join(node.text().split())
                self.title = self.title or (words if depth == 0 else "")
                self._out.append(f"<{tag}>{escape_text(words)}</{tag}>")
            elif context == "label" and tag not in ("script", "svg", "-comment"):
                self._element(node, tag if tag in SVG_LABEL_TAGS else "span", context, depth)
            elif tag == "a":
                self._remove("a link", "<a ")
                self._element(node, "tspan" if context == "text" else "g", context, depth)
            elif tag in SVG_TAGS:
                self._element(
                    node, tag, {"text": "text", "foreignObject": "label"}.get(tag, context), depth
                )
            elif not node.is_comment_node and tag != "metadata" and ":" not in tag:
                self._remove(f"<{tag}>", f"<{tag}")

    def _element(self, node: Node, tag: str, context: str, depth: int) -> None:
        self._out.append(start_tag(tag, self._attributes(node, tag)))
        closing = "" if tag == "br" else f"</{tag}>"
        if node.first_child:
            if tag in _SHAPES and any(child.tag in _DRAWN for child in node.iter()):
                # Its `/>` was left out, and nothing inside a shape is drawn.
                self._out.append(closing)
                closing = ""
            self._children(node, context, depth + 1)
        self._out.append(closing)

    def _text(self, text: str, context: str) -> None:
        if context == "svg":
            return
        self.labels.append(text)
        if has_rtl(text):
            # The drawing runs left to right in every language, so that anchors keep their side.
            text = f"\u2067{isolate_plain(text, self._writer.origin.language.isolate_signs)}\u2069"
        self._out.append(escape_text(text))

    def _attributes(self, node: Node, tag: str) -> Attributes:
        kept: Attributes = {}
        for name, typed in node.attributes.items():
            value: str | None = typed or ""
            assert value is not None
            if name in _GEOMETRY:
                kept[name] = value
                continue
            if name in ("href", "xlink:href"):
                name, value = "href", self._reference(node.tag or "", value)
            elif name == "xml:space":
                name, value = (
                    "style",
                    "white-space:pre" if value == "preserve" and tag in ("text", "svg") else None,
                )
            elif name not in SVG_ATTRIBUTES or name == "xmlns":
                if not _INERT.fullmatch(name):
                    self._remove(f"the attribute '{name}'", f"{name}=")
                continue
            elif name == "id":
                value = None if value in self._ids else self._prefix + value
                self._ids.add(typed or "")
            elif name == "style":
                value = self._styles().declarations(value)
                self.has_colours |= bool(_SETS_COLOUR(value))
            elif local := _LOCAL_URL.fullmatch(value):
                value = f"url(#{self._prefix}{local[1]})"
            elif re.search(r"url\(|\\|image-set", value, re.IGNORECASE) and name != "aria-label":
                if (value := self._styles().value(value)) is None:
                    self._remove(f"the attribute '{name}'", f"{name}=")
            elif name in _PAINTS and not _IS_COLOURLESS(value):
                self.has_colours = True
            if value:
                kept[name] = f"{kept[name]};{value}" if name == "style" and name in kept else value
        return kept

    def _reference(self, tag: str, url: str) -> str | None:
        if tag == "a":
            return None
        if tag == "image" and _RASTER.fullmatch(url):
            self.has_colours = True
            return self._writer.trusted(escape("".join(url.split())))
        if tag != "image" and url.startswith("#"):
            return f"#{self._prefix}{url[1:]}"
        self._remove(f"the reference to '{url[:60]}'", url[:60])
        return None
