"""An SVG file, sanitised, to be published as a file."""

import re

from coursegen.assets.store import Product
from coursegen.load.text import read_text
from coursegen.markup.drawing import Drawing, view_box
from coursegen.markup.nodes import start_tag
from coursegen.markup.sealing import Sealer
from coursegen.markup.svg_file import parse_svg


def make(source: str, *, isolate_signs: bool) -> Product:
    """`has_colours` tells a figure that the theme cannot paint."""
    sealer = Sealer()
    drawing = Drawing(parse_svg(read_text(source)), "", sealer, isolate_signs=isolate_signs)
    attributes = drawing.attributes | view_box(drawing.attributes)
    html = sealer.finish(f"{start_tag('svg', attributes)}{drawing.content}</svg>")
    facts = {"has_colours": drawing.has_colours}
    return Product(_as_xml(html).encode(), list(drawing.removed), facts)


def _as_xml(html: str) -> str:
    xhtml = r'\1 xmlns="http://www.w3.org/1999/xhtml"'
    html = re.sub(r"(<foreignObject[^>]*>\s*<\w+)", xhtml, html)
    html = re.sub(r"(<br(?: [^>]*)?)>", r"\1/>", html)
    html = html.replace("&nbsp;", "&#160;")
    return html.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
