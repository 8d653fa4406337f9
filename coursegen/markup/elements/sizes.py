"""How large a picture, player or embedded page is shown."""

import re

from coursegen.markup.nodes import Attributes
from coursegen.markup.writer import Writer

_NARROWEST_COLUMN = 288
_CSS_LENGTH = re.compile(r"[\d.]+(%|r?em|cm|mm|in|pt)")
_STYLED_SIDE = re.compile(r"(?:^|;)\s*(width|height)\s*:", re.IGNORECASE)


def sizes_as_style(attributes: Attributes) -> None:
    """HTML's `width` and `height` take only pixels; authors also write `50%`."""
    for name in ("width", "height"):
        if name not in attributes:
            continue
        size = attributes[name].removesuffix("px")
        if size.isascii() and size.isdecimal() and len(size) < 10:
            attributes[name] = size
        elif _CSS_LENGTH.fullmatch(attributes.pop(name)):
            attributes["style"] = f"{name}:{size};{attributes.get('style', '')}"


def state_dimensions(attributes: Attributes, width: float, height: float) -> None:
    """Gives a picture both sides, in its own proportions, so that the page keeps its place."""
    scale = 1.0
    if "width" in attributes:
        scale = int(attributes["width"]) / width
    elif "height" in attributes:
        scale = int(attributes["height"]) / height
    attributes["width"] = str(max(1, round(width * scale)))
    attributes["height"] = str(max(1, round(height * scale)))
    style = attributes.get("style", "")
    if _STYLED_SIDE.findall(style.lower()) == ["height"]:
        attributes["style"] = f"width:auto;{style}"


def offer_enlarging(writer: Writer, width: float) -> None:
    """Has the page let a reader open a figure larger, if a phone would shrink it."""
    if width > _NARROWEST_COLUMN:
        writer.workspace.needs_script("enlarge")
