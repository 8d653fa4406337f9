"""A sanitised drawing as a file of plain, valid SVG 1.1, on white paper."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from coursegen.targets.epub import xhtml
from coursegen.targets.epub.styles import Declarations, referred, written
from coursegen.targets.epub.svg_styles import styles_in
from coursegen.targets.epub.tree import ANY, Content, as_xml, contents_of, make, matching

_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}

# Each element's own attributes. One that ends in `!` is required, and is 0 unless it is stated.
# Filters are left out, as few e-readers draw them.
_BOX = "x y width height"
_VIEW = "viewBox preserveAspectRatio"
_LETTERS = "x y dx dy rotate textLength lengthAdjust"
_GRADIENT = "href gradientUnits gradientTransform spreadMethod"
_ATTRIBUTES = {
    "circle": "cx cy r! transform",
    "clipPath": "clipPathUnits transform",
    "defs": "",
    "desc": "",
    "ellipse": "cx cy rx! ry! transform",
    "foreignObject": "x y width! height! transform",
    "g": "transform systemLanguage",
    "image": "x y width! height! href preserveAspectRatio transform",
    "line": "x1 y1 x2 y2 transform",
    "linearGradient": f"x1 y1 x2 y2 {_GRADIENT}",
    "marker": f"refX refY markerUnits markerWidth markerHeight orient {_VIEW}",
    "mask": f"{_BOX} maskUnits maskContentUnits",
    "path": "d! pathLength transform",
    "pattern": f"{_BOX} href patternUnits patternContentUnits patternTransform {_VIEW}",
    "polygon": "points! transform",
    "polyline": "points! transform",
    "radialGradient": f"cx cy r fx fy {_GRADIENT}",
    "rect": "x y width! height! rx ry transform",
    "stop": "offset!",
    "svg": f"{_BOX} {_VIEW}",
    "switch": "transform",
    "symbol": _VIEW,
    "text": f"{_LETTERS} transform systemLanguage",
    "textPath": "href startOffset",
    "title": "",
    "tspan": _LETTERS,
    "use": f"{_BOX} href transform",
}
_UNITS = "userSpaceOnUse|objectBoundingBox"
_VALUES = {
    **dict.fromkeys(("clipPathUnits", "gradientUnits", "maskUnits", "maskContentUnits"), _UNITS),
    **dict.fromkeys(("patternUnits", "patternContentUnits"), _UNITS),
    "lengthAdjust": "spacing|spacingAndGlyphs",
    "markerUnits": "strokeWidth|userSpaceOnUse",
    "preserveAspectRatio": "(none|xM(in|id|ax)YM(in|id|ax))( meet| slice)?",
    "spreadMethod": "pad|reflect|repeat",
}
_COMMON = {"xml:space": "default|preserve"}

_SHAPES = {"circle", "ellipse", "line", "path", "polygon", "polyline", "rect"}
_GRAPHICS = _SHAPES | {"text", "use"}
_WITHIN_TEXT = {"tspan", "textPath"}
_ANYTHING = _ATTRIBUTES.keys() - _WITHIN_TEXT - {"stop"}
_CHILDREN = {
    **dict.fromkeys(("svg", "g", "defs", "symbol", "marker", "mask", "pattern"), _ANYTHING),
    **dict.fromkeys(("linearGradient", "radialGradient"), frozenset({"stop"})),
    **dict.fromkeys(_WITHIN_TEXT, frozenset({"tspan"})),
    "clipPath": _GRAPHICS,
    "switch": _GRAPHICS | {"svg", "g", "switch", "image", "foreignObject"},
    "text": _WITHIN_TEXT,
}
_HOLD_TEXT = {"text", "title", "desc", *_WITHIN_TEXT}

# Properties that are written as attributes, which the simplest readers understand best.
_PAINT = dict.fromkeys(("fill", "stroke", "stroke-width", "opacity", "fill-opacity"), ".+")
_LETTERING = {
    **_PAINT,
    "direction": "ltr|rtl",
    "font-family": ".+",
    "font-size": ".+",
    "text-anchor": "start|middle|end",
    "unicode-bidi": "normal|embed|bidi-override",
}
_AS_ATTRIBUTES = {
    **dict.fromkeys((*_SHAPES, "use"), _PAINT),
    **dict.fromkeys(("svg", "g", "text", *_WITHIN_TEXT), _LETTERING),
}
_IS_PROPERTY = re.compile(
    r"(fill|stroke|font|text|marker|stop|clip|color)(-[a-z]+)*|[a-z]+-(baseline|spacing)|mask"
    r"|baseline-shift|direction|display|opacity|overflow|paint-order|transform-origin|unicode-bidi"
    r"|vector-effect|visibility|writing-mode"
).fullmatch
_NEEDS_A_UNIT = ("font-size", "letter-spacing", "word-spacing", "baseline-shift")
# What each property may refer to.
_REFERRED = {
    **dict.fromkeys(("fill", "stroke"), ("linearGradient", "radialGradient", "pattern")),
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), ("marker",)),
    "clip-path": ("clipPath",),
    "mask": ("mask",),
}
# How a label's old-fashioned attributes are said in CSS.
_LABEL_STYLES = {
    "align": "text-align",
    "bgcolor": "background-color",
    "color": "color",
    "face": "font-family",
    "valign": "vertical-align",
}


def svg_file(root: Element, theme_css: str) -> bytes:
    """`theme_css` paints the classes that the theme offers to drawings."""
    styles = styles_in(root, theme_css)
    _stand_alone(styles[root])
    plain = _Drawing(root, styles).element(root)
    plain.attrib = _NAMESPACES | plain.attrib
    return as_xml(plain)


def _stand_alone(style: Declarations) -> None:
    """Changes the style of a root, which no longer has a page to fit into or inherit from."""
    for name in ("width", "height", "max-width", "margin"):
        style.pop(name, None)
    if style.get("font-family") == "inherit":
        style["font-family"] = "sans-serif"
    # Dark lines on a clear ground would vanish from a page in night mode.
    style["color-scheme"] = "light"
    if style.get("background-color", "transparent") == "transparent":
        style["background-color"] = "#fff"


class _Drawing:
    def __init__(self, root: Element, styles: dict[Element, Declarations]) -> None:
        self._styles = styles
        named = [each for each in _kept_within(root) if "id" in each.attrib]
        self._by_address = {f"#{each.get('id')}": each for each in named}
        # An author's id, such as `1` or `a:b`, may be no name in XML.
        self._ids = {each: f"n{number}" for number, each in enumerate(named)}

    def element(self, element: Element) -> Element:
        attributes = self._own_attributes(element)
        properties = self._properties(element)
        as_attributes = matching(properties, _AS_ATTRIBUTES.get(element.tag, {}))
        attributes |= as_attributes
        if style := written({k: v for k, v in properties.items() if k not in as_attributes}):
            attributes["style"] = style
        return make(element.tag, attributes, self._contents(element))

    def _contents(self, element: Element) -> list[Content]:
        if element.tag == "foreignObject":
            return self._label(element)
        contents: list[Content] = []
        for each in contents_of(element):
            if isinstance(each, str):
                if element.tag in _HOLD_TEXT:
                    contents.append(each)
            elif _may_hold(element, each) and self._has_its_source(each):
                contents.append(self.element(each))
        return contents

    def _has_its_source(self, element: Element) -> bool:
        if element.tag == "image":
            return element.get("href", "").startswith("data:")
        return element.tag not in ("use", "textPath") or element.get("href") in self._by_address

    def _own_attributes(self, element: Element) -> dict[str, str]:
        names = _ATTRIBUTES[element.tag].split()
        required = {name[:-1]: "0" for name in names if name.endswith("!")}
        patterns = {name.rstrip("!"): _VALUES.get(name, ANY) for name in names}
        attributes = required | matching(element.attrib, _COMMON | patterns)
        if element in self._ids:
            attributes["id"] = self._ids[element]
        address = attributes.pop("href", "")
        if element.tag == "image":
            attributes["xlink:href"] = "".join(address.split())
        elif address in self._by_address:
            attributes["xlink:href"] = f"#{self._ids[self._by_address[address]]}"
        return attributes

    def _properties(self, element: Element) -> Declarations:
        stated = {name: value for name, value in element.items() if _IS_PROPERTY(name)}
        properties = {}
        for name, value in (stated | self._styles[element]).items():
            if name in _NEEDS_A_UNIT and re.fullmatch(r"-?[\d.]+", value):
                value += "px"
            if (address := referred(value)) is not None:
                value = self._reference(name, address)
            properties[name] = value
        if properties.get("unicode-bidi") == "isolate":
            properties["unicode-bidi"] = "embed"
        return properties

    def _reference(self, name: str, address: str) -> str:
        target = self._by_address.get(address)
        if target is not None and target.tag in _REFERRED.get(name, ()):
            return f"url(#{self._ids[target]})"
        return "none"

    def _label(self, holder: Element) -> list[Content]:
        """The HTML in a `foreignObject`, in one `div` that names its namespace."""
        for element in holder.findall(".//*"):
            stated = {_LABEL_STYLES[k]: v for k, v in element.items() if k in _LABEL_STYLES}
            element.set("style", written(stated | self._styles[element]))
            element.attrib.pop("id", None)
            if element.tag == "style":
                element.text = None
            elif element.tag == "img" and "src" not in element.attrib:
                element.tag = "span"
        label = make("div", {"xmlns": xhtml.NAMESPACE}, contents_of(holder))
        xhtml.make_valid(label)
        return [label]


def _may_hold(parent: Element, child: Element) -> bool:
    return child.tag in _CHILDREN.get(parent.tag, ())


def _kept_within(element: Element) -> Iterator[Element]:
    yield element
    for child in element:
        if _may_hold(element, child):
            yield from _kept_within(child)
