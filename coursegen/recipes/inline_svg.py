"""An SVG file, sanitised, to be put in pages."""

from coursegen.assets.store import Product
from coursegen.load.text import read_text
from coursegen.markup.drawn import draw
from coursegen.markup.svg_file import parse_svg


def make(source: str, *, isolate_signs: bool) -> Product:
    """Its facts are a `Drawn`."""
    drawn, removed = draw(parse_svg(read_text(source)), isolate_signs=isolate_signs)
    return drawn.as_product(list(removed))
