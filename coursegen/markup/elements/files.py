"""Publishes the files that content shows or links to, each by the recipe for its type."""

import posixpath

from coursegen.assets.store import Product
from coursegen.markup.nodes import Node
from coursegen.markup.writer import REMOVAL_HINT, Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset, Recipe
from coursegen.model.document import Unreadable
from coursegen.model.paths import PICTURE_SUFFIXES

# Shown in a page, a TIFF is a picture. Linked to, it is data, such as a map with its coordinates.
_SHOWN_SUFFIXES = (*PICTURE_SUFFIXES, ".tif", ".tiff")


def publish_file(writer: Writer, node: Node | None, path: str, *, whole: bool) -> Asset | None:
    """None if it is left out. A picture that stays `whole` keeps its size and format."""
    try:
        asset = writer.workspace.publish(path, _recipe_for(writer, path, whole))
    except Unreadable as fault:
        _report_left_out(writer, node, path, fault)
        return None
    if asset.recipe:
        product = writer.workspace.files.product(path, asset.recipe)
        report_removed(writer, node, path, product)
    return asset


def is_svg(path: str) -> bool:
    """By its name."""
    return path.lower().endswith(".svg")


def svg_recipe(writer: Writer) -> Recipe:
    """For an SVG that stays a file."""
    return Recipe("svg", {"isolate_signs": writer.origin.language.isolate_signs})


def report_removed(writer: Writer, node: Node | None, path: str, product: Product) -> None:
    """Warns of each thing that a file had, and may not publish."""
    hint = product.removal_hint or REMOVAL_HINT
    for what in product.removed:
        writer.removed(node, f"{what} in {posixpath.basename(path)!r}", hint)


def _recipe_for(writer: Writer, path: str, whole: bool) -> Recipe | None:
    if is_svg(path):
        return svg_recipe(writer)
    if whole and path.lower().endswith(PICTURE_SUFFIXES):
        return Recipe("whole_picture")
    if not whole and path.lower().endswith(_SHOWN_SUFFIXES):
        return Recipe("picture")
    if not whole and path.lower().endswith((".vtt", ".srt")):
        return Recipe("subtitles")
    return None


def _report_left_out(writer: Writer, node: Node | None, path: str, fault: Unreadable) -> None:
    name = posixpath.basename(path)
    if is_svg(path):
        message = f"'{name}' is left out (line {fault.line}). {fault.message}"
        writer.warn(node, Code.BAD_SVG, message, fault.hint, name)
    else:
        message = f"'{name}' is left out. {fault.message}"
        writer.report(node, fault.code.severities[0], fault.code, message, fault.hint, name)
