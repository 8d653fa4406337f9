"""What the image syntax shows: a picture, a drawing or a player."""

from coursegen.markup.elements import media, svg
from coursegen.markup.elements.sizes import offer_enlarging, sizes_as_style, state_dimensions
from coursegen.markup.elements.sources import SOURCES, local_path, source, sources
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset
from coursegen.model.paths import to_url
from coursegen.model.references import SIZES

_COLUMN = 720  # in the default theme, in pixels
# A photo looks no better at three pixels to the point than at two, and weighs twice as much.
_SIZES_IN_THE_COLUMN = (
    f"(min-width: 45rem) {_COLUMN}px, (min-resolution: 2.2dppx) 62vw, calc(100vw - 2rem)"
)


def image(writer: Writer, node: Node) -> None:
    """An `img`. In a figure, an SVG file that the theme can paint takes its place."""
    alt = node.attributes.get("alt")
    writer.prose.append(f" {alt} " if alt else "")
    if media.write_as_player(writer, node):
        return
    description = _description(writer, node)
    if path := _paintable_file(writer, node):
        svg.inline_file(writer, node, path, _attributes_for_drawing(writer, node))
        return
    attributes = writer.permitted(node, "img", taken=(*SOURCES, "role"))
    sizes_as_style(attributes)
    if _has_own_choices(node):
        attributes |= sources(writer, node)
    else:
        _add_source(writer, node, attributes)
    attributes["alt"] = description
    if "src" not in attributes:
        # An empty data URL shows the alt text, and asks the host for nothing.
        attributes |= {"src": writer.trusted("data:,"), "class": "missing-image"}
    writer.count_figure()
    offer_enlarging(writer, float(attributes.get("width", "inf")))
    writer.out.append(start_tag("img", {"loading": "lazy"} | attributes))


def _has_own_choices(node: Node) -> bool:
    return "srcset" in node.attributes or bool(node.parent and node.parent.tag == "picture")


def _add_source(writer: Writer, node: Node, attributes: Attributes) -> None:
    if "src" not in node.attributes:
        return
    url, asset = source(writer, node, node.attributes["src"] or "", whole=False)
    if url:
        attributes["src"] = url
    if asset is None or "width" not in asset.facts:
        return
    width = asset.facts["width"]
    if asset.facts.get("fills_the_column") and attributes.keys().isdisjoint(("width", "height")):
        attributes["width"] = str(round(max(width, _COLUMN)))
    state_dimensions(attributes, width, asset.facts["height"])
    if asset.variants:
        attributes["srcset"] = _choices(asset, attributes)


def _choices(asset: Asset, attributes: Attributes) -> str:
    """The reference that becomes `srcset` and `sizes`."""
    sizes = _SIZES_IN_THE_COLUMN
    if int(attributes["width"]) < _COLUMN / 2:
        sizes = f"{attributes['width']}px"
    attributes.pop("sizes", None)
    paths = {int(variant[1:]): asset.path_of(variant) for variant in asset.variants}
    paths[asset.facts["main_width"]] = asset.path
    choices = [f"{to_url(path)} {width}w" for width, path in sorted(paths.items())]
    return sealed(SIZES, ";".join([sizes, *choices]))


def _description(writer: Writer, node: Node) -> str:
    """Its alt text, or else its figure's caption. A decoration has none."""
    attributes = node.attributes
    if "alt" in attributes or attributes.get("role") in ("none", "presentation"):
        return attributes.get("alt") or ""
    if not writer.caption:
        typed = (attributes.get("src") or "")[:80]
        hint = "Describe it: ![what it shows](file.png). For a decoration, add {alt=''}."
        writer.warn(node, Code.MISSING_ALT, f"The image '{typed}' has no alt text.", hint, typed)
    return writer.caption or ""


def _paintable_file(writer: Writer, node: Node) -> str | None:
    if writer.caption is None:
        return None
    path = local_path(writer, node.attributes.get("src") or "")
    if path and svg.is_paintable(writer, path):
        return path
    return None


def _attributes_for_drawing(writer: Writer, node: Node) -> Attributes:
    own = writer.permitted(node, "img", taken=(*SOURCES, "alt", "role", "loading", "height"))
    sizes_as_style(own)
    if "width" in own:
        own["style"] = f"width:{own['width']}px;{own.get('style', '')}"
    return own
