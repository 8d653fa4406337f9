"""SVG figures: inline, inlined from a file, or published as a file."""

from contextlib import suppress

from msgspec.structs import replace

from coursegen.markup.drawing import natural_size, pixels, view_box
from coursegen.markup.drawn import PREFIX, Drawn, draw
from coursegen.markup.elements.files import is_svg, report_removed, svg_recipe
from coursegen.markup.elements.sizes import offer_enlarging
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.digest import digest_of
from coursegen.model.document import Unreadable


def inline_svg(writer: Writer, node: Node) -> None:
    """An `svg` that the author typed."""
    drawn, removed = draw(node, isolate_signs=writer.origin.language.isolate_signs)
    for what, where in removed.items():
        writer.removed(where, f"{what} in a figure")
    if typed_id := node.attributes.get("id"):
        _write_anchor(writer, writer.identify(node, typed_id))
    writer.out.append(drawn_html(writer, node, drawn, ""))


def is_paintable(writer: Writer, path: str) -> bool:
    """Whether a file is an SVG with no colours of its own, which the theme can paint in a page."""
    if is_svg(path):
        with suppress(Unreadable):
            return not writer.workspace.files.product(path, svg_recipe(writer)).facts["has_colours"]
    return False


def inline_file(writer: Writer, image: Node, path: str, attributes: Attributes) -> None:
    """Puts a paintable file in the place of an `img`, whose `attributes` it takes."""
    recipe = replace(svg_recipe(writer), name="inline_svg")
    product = writer.workspace.files.product(path, recipe)
    report_removed(writer, image, path, product)
    drawn = Drawn.of(product)
    if "id" in attributes:
        _write_anchor(writer, attributes["id"])
    for name, separator in (("class", " "), ("style", ";")):
        if name in attributes:
            both = (drawn.attributes.get(name), attributes[name])
            drawn.attributes[name] = separator.join(filter(None, both))
    writer.out.append(drawn_html(writer, image, drawn, image.attributes.get("alt") or ""))


def drawn_html(writer: Writer, node: Node, drawn: Drawn, alt: str) -> str:
    """Its element, for the writer to finish. Faults are reported at `node`."""
    prefix = _next_prefix(writer)
    own = {name: value.replace(PREFIX, prefix) for name, value in drawn.attributes.items()}
    attributes = {"direction": "ltr"} | own | view_box(own)
    if attributes.get("aria-hidden") != "true":
        name = alt or attributes.get("aria-label") or drawn.title or writer.caption
        attributes |= _accessible_name(writer, node, name or drawn.labels[:200])
    painting = "own-colours" if drawn.has_colours else "themed"
    attributes["class"] = " ".join(["drawing", painting, *attributes.get("class", "").split()])
    if width := _natural_width(attributes):
        attributes["style"] = f"--width:{width:g}px;{attributes.get('style', '')}"
        offer_enlarging(writer, width)
    writer.prose.append(f" {drawn.title} {drawn.labels} ")
    writer.count_figure()
    content = writer.trusted(drawn.content.replace(PREFIX, prefix))
    return f"{start_tag('svg', attributes)}{content}</svg>"


def _next_prefix(writer: Writer) -> str:
    """Ids are unique in the course, since one page can hold all of its lessons."""
    workspace = writer.workspace
    workspace.drawings += 1
    return f"cg-f{digest_of(workspace.unit.id)[:6]}-{workspace.drawings}-"


def _write_anchor(writer: Writer, element_id: str) -> None:
    writer.out.append(start_tag("span", {"id": element_id}) + "</span>")


def _accessible_name(writer: Writer, node: Node, name: str) -> Attributes:
    if name:
        return {"role": "img", "aria-label": name}
    hint = 'Give it a <title> or a caption. For a decoration, add aria-hidden="true".'
    writer.warn(node, Code.MISSING_ALT, "The figure has no description.", hint)
    return {"aria-hidden": "true"}


def _natural_width(attributes: Attributes) -> float | None:
    if size := natural_size(attributes):
        return size[0]
    return pixels(attributes.get("width"))
