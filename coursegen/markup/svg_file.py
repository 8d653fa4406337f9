"""Reads an SVG file into markup that an HTML parser understands in the same way."""

from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.nodes import Node
from coursegen.model.codes import Code
from coursegen.model.document import Unreadable
from coursegen.model.limits import MAX_MARKUP_DEPTH

_KEPT_NAMESPACES = ("", "{http://www.w3.org/2000/svg", "{http://www.w3.org/1999/xhtml")
_KEPT_ATTRIBUTES = {
    "{http://www.w3.org/1999/xlink}href": "href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
    "{http://www.w3.org/XML/1998/namespace}lang": "lang",
}


def parse_svg(text: str) -> Node:
    """The root of an SVG file. Raises `Unreadable` if the text is none."""
    root = LexborHTMLParser(_svg_markup(text)).css_first("svg")
    assert root
    return root


def _svg_markup(text: str) -> str:
    if "<!ENTITY" in text:
        line = text.count("\n", 0, text.index("<!ENTITY")) + 1
        raise Unreadable(
            Code.BAD_SVG, "It declares XML entities.", line, "Export it again as plain SVG."
        )
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise Unreadable(
            Code.BAD_SVG, f"It is not valid XML: {error}.", error.position[0], "Export it again."
        ) from None
    _strip_namespaces(root, 0)
    if root.tag != "svg":
        raise Unreadable(Code.BAD_SVG, "It holds no <svg> element.", 1, "Export it again as SVG.")
    # An HTML parser would leave `<div/>` open, and takes `</br>` for a second break.
    markup = ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
    return markup.replace("</br>", "")


def _strip_namespaces(element: ElementTree.Element, depth: int) -> None:
    """Removes what drawing programs keep in namespaces of their own, which draws nothing."""
    if depth > MAX_MARKUP_DEPTH:
        raise Unreadable(Code.BAD_SVG, "It is nested too deeply.", 1, "Ungroup its shapes.")
    element.tag = element.tag.rpartition("}")[2]
    attributes = {_KEPT_ATTRIBUTES.get(name, name): value for name, value in element.attrib.items()}
    element.attrib = {name: value for name, value in attributes.items() if not name.startswith("{")}
    for child in list(element):
        if child.tag.rpartition("}")[0] in _KEPT_NAMESPACES:
            _strip_namespaces(child, depth + 1)
        else:
            element.remove(child)
