"""A drawing that is ready for any page, so that one which many lessons show is filtered once."""

import re
from typing import Any, Self

from msgspec import Struct, convert, to_builtins

from coursegen.assets.store import Product
from coursegen.markup.drawing import Drawing
from coursegen.markup.nodes import Attributes, Node
from coursegen.markup.sealing import Sealer

PREFIX = "cg-f-unplaced-"  # of its ids, until it has its place in a lesson
# Other tools put these on the root. In a page they would undo the column's width, and the backing.
_ONLY_FOR_A_FILE = re.compile(
    r"(?<![\w-])(?:max-width:\s*([\d.]+px)|background(?:-color)?:\s*transparent)\s*(?:;|$)"
)


class Drawn(Struct, frozen=True):
    """`content` is sanitised. The root's `attributes` are filtered, and will be."""

    attributes: Attributes
    content: str
    title: str
    labels: str
    has_colours: bool

    @classmethod
    def of(cls, product: Product) -> Self:
        """The reverse of `as_product`."""
        return convert(product.facts, cls)

    def as_product(self, removed: list[str]) -> Product:
        """For a recipe to return."""
        facts: dict[str, Any] = to_builtins(self)
        return Product(b"", removed, facts)


def draw(root: Node, *, isolate_signs: bool) -> tuple[Drawn, dict[str, Node]]:
    """With each thing that was removed, and the first element that had it."""
    sealer = Sealer()
    drawing = Drawing(root, PREFIX, sealer, isolate_signs=isolate_signs)
    content = sealer.finish(f"<svg>{drawing.content}</svg>")
    if style := drawing.attributes.get("style"):
        drawing.attributes["style"] = _ONLY_FOR_A_FILE.sub(_within_the_column, style)
    drawn = Drawn(
        attributes=drawing.attributes,
        content=content.removeprefix("<svg>").removesuffix("</svg>"),
        title=drawing.title,
        labels=" ".join("".join(drawing.labels).split()),
        has_colours=drawing.has_colours,
    )
    return drawn, drawing.removed


def _within_the_column(declaration: re.Match[str]) -> str:
    if widest := declaration[1]:
        return f"max-width:min(100%,{widest});"
    return ""
