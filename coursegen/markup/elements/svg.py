"""SVG figures: inline, inlined from a file, or published as a file."""

import re
from contextlib import suppress

from coursegen.markup.drawing import Drawing, pixels, view_box
from coursegen.markup.elements.files import is_svg, report_removed, svg_recipe
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.digest import digest_of
from coursegen.model.document import Unreadable

_VIEW_BOX_WIDTH = re.compile(r"\s*[^\s,]+[\s,]+[^\s,]+[\s,]+(\d{1,9}(?:\.\d+)?)[\s,]")


def inline_svg(writer: Writer, node: Node) -> None:
    """An `svg` that the author typed."""
    drawing = _drawing(writer, node)
    for what, where in drawing.removed.items():
        writer.removed(where, f"{what} in a figure")
    if typed_id := node.attributes.get("id"):
        _write_anchor(writer, writer.identify(node, typed_id))
    _write(writer, node, drawing, "")


def is_paintable(writer: Writer, path: str) -> bool:
    """Whether a file is an SVG with no colours of its own, which the theme can paint in a page."""
    if is_svg(path):
        with suppress(Unreadable):
            return not writer.workspace.files.product(path, svg_recipe(writer)).facts["has_colours"]
    return False


def inline_file(writer: Writer, image: Node, path: str, attributes: Attributes) -> None:
    """Puts a paintable file in the place of an `img`, whose `attributes` it takes."""
    from coursegen.markup.svg_file import parse_svg

    drawing = _drawing(writer, parse_svg(writer.workspace.files.text(path)))
    report_removed(writer, image, path, drawing.removed)
    if "id" in attributes:
        _write_anchor(writer, attributes["id"])
    for name, separator in (("class", " "), ("style", ";")):
        if name in attributes:
            both = (drawing.attributes.get(name), attributes[name])
            drawing.attributes[name] = separator.join(filter(None, both))
    _write(writer, image, drawing, image.attributes.get("alt") or "")


def _drawing(writer: Writer, root: Node) -> Drawing:
    """Its ids are unique in the course, since one page can hold all of its lessons."""
    workspace = writer.workspace
    workspace.drawings += 1
    prefix = f"cg-f{digest_of(workspace.unit.id)[:6]}-{workspace.drawings}-"
    return Drawing(root, prefix, writer, isolate_signs=writer.origin.language.isolate_signs)


def _write_anchor(writer: Writer, element_id: str) -> None:
    writer.out.append(start_tag("span", {"id": element_id}) + "</span>")


def _write(writer: Writer, node: Node, drawing: Drawing, alt: str) -> None:
    attributes = {"direction": "ltr"} | drawing.attributes | view_box(drawing.attributes)
    labels = " ".join(" ".join(drawing.labels).split())
    if attributes.get("aria-hidden") != "true":
        name = alt or attributes.get("aria-label") or drawing.title or writer.caption
        attributes |= _accessible_name(writer, node, name or labels[:200])
    painting = "own-colours" if drawing.has_colours else "themed"
    attributes["class"] = " ".join(["drawing", painting, *attributes.get("class", "").split()])
    if width := _natural_width(attributes):
        attributes["style"] = f"--width:{width:g}px;{attributes.get('style', '')}"
    writer.out.append(f"{start_tag('svg', attributes)}{drawing.content}</svg>")
    writer.prose.append(f" {drawing.title} {labels} ")
    writer.count_figure()


def _accessible_name(writer: Writer, node: Node, name: str) -> Attributes:
    if name:
        return {"role": "img", "aria-label": name}
    hint = 'Give it a <title> or a caption. For a decoration, add aria-hidden="true".'
    writer.warn(node, Code.MISSING_ALT, "The figure has no description.", hint)
    return {"aria-hidden": "true"}


def _natural_width(attributes: Attributes) -> float | None:
    if width := pixels(attributes.get("width")):
        return width
    if box := _VIEW_BOX_WIDTH.match(attributes.get("viewBox", "")):
        return float(box[1])
    return None
