"""An SVG file, sanitised, to be published as a file."""

import re
from typing import Any

from coursegen.assets.store import Product
from coursegen.load.text import read_text
from coursegen.markup.drawing import Drawing, natural_size, pixels, view_box
from coursegen.markup.nodes import Attributes, start_tag
from coursegen.markup.sealing import Sealer
from coursegen.markup.svg_file import parse_svg


def make(source: str, *, isolate_signs: bool) -> Product:
    """`has_colours` tells a figure that the theme cannot paint."""
    return sanitised(read_text(source), isolate_signs=isolate_signs)


def sanitised(text: str, *, isolate_signs: bool) -> Product:
    """Like `make`, of a file's text."""
    sealer = Sealer()
    drawing = Drawing(parse_svg(text), "", sealer, isolate_signs=isolate_signs)
    attributes = drawing.attributes | view_box(drawing.attributes)
    html = sealer.finish(f"{start_tag('svg', attributes)}{drawing.content}</svg>")
    facts: dict[str, Any] = {"has_colours": drawing.has_colours}
    if size := natural_size(attributes):
        facts["width"], facts["height"] = size
        facts["fills_the_column"] = _fills_the_column(attributes)
    return Product(as_xml(html).encode(), list(drawing.removed), facts)


def _fills_the_column(attributes: Attributes) -> bool:
    """A browser stretches an image that states no size. Mermaid states it as a `max-width`."""
    has_size = pixels(attributes.get("width")) or pixels(attributes.get("height"))
    return not has_size and "max-width" not in attributes.get("style", "")


def as_xml(html: str) -> str:
    """A sanitised drawing, as a file of its own must spell it."""
    html = re.sub(r"(<(?:br|hr|img|col)(?: [^>]*)?)>", r"\1/>", html)
    html = html.replace("&nbsp;", "&#160;")
    return html.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
