"""Gives a new site the old one's logo, icon and accent colour."""

import re
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageStat
from tinycss2.color3 import RGBA, parse_color

from coursegen.importing.course import Look
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line
from coursegen.importing.source import Source, joined
from coursegen.model.document import Unreadable
from coursegen.recipes import emblem, svg

_UNUSABLE = "Logos and icons that cannot be used, and were left out"
_WHITE = "White logos, which would not show in the new header; any icon stands in"
_PAINT = re.compile(r"""\b(?:fill|stroke)\s*[:=]\s*["']?([^;"'}]+)""")
_NEARLY_WHITE = 0.94
_LONGEST_SIDE = 1024


class Picture(NamedTuple):
    """In a format that a build takes."""

    content: bytes
    suffix: str
    path: str  # in the source


class SiteLook(NamedTuple):
    """Keys for coursegen.yaml, and the files that they name."""

    settings: dict[str, str]
    files: dict[str, bytes]


def places(folders: list[str], name: str) -> list[str]:
    """Where a file that a setting names may be."""
    if not name:
        return []
    return [joined(folder, name.lstrip("/")) for folder in folders]


def colour_in(source: Source, style_sheets: list[str], variable: str) -> str:
    """The first plain colour that they give a variable, which is usually that for light pages."""
    for path in filter(source.has, style_sheets):
        css = re.sub(r"(?s)/\*.*?\*/", "", source.read(path).decode(errors="replace"))
        for value in re.findall(rf"{variable}\s*:\s*([^;}}!]+)", css):
            if isinstance(parse_color(value), RGBA):
                return str(value).strip()
    return ""


def look_of(intake: Intake, look: Look) -> SiteLook:
    icon = _picture(intake, look.icons)
    logo = _picture(intake, look.logos)
    if logo and _is_white(logo):
        intake.report.add(_WHITE, Line("", logo.path, 1))
        logo = icon
    site = SiteLook({}, {})
    for key, picture in (("logo", logo), ("icon", icon)):
        if picture:
            site.settings[key] = f"assets/{key}.{picture.suffix}"
            site.files[site.settings[key]] = picture.content
    if look.accent:
        site.settings["accent"] = look.accent
    return site


def _picture(intake: Intake, paths: list[str]) -> Picture | None:
    """The first that is there. It is tried now, since a build stops at one that it cannot use."""
    source = intake.source
    path = next(filter(source.has, paths), None)
    if path is None:
        return None
    on_disk = str(source.root / path)
    try:
        if path.lower().endswith(".svg"):
            svg.make(on_disk, isolate_signs=False)
            return Picture(source.read(path), "svg", path)
        product = emblem.make(on_disk, width=_LONGEST_SIDE, height=_LONGEST_SIDE)
    except Unreadable as fault:
        intake.report.add(_UNUSABLE, Line("", path, 1), fault.message)
        return None
    return Picture(product.content, product.facts["suffix"], path)


def _is_white(picture: Picture) -> bool:
    """Such a logo was made for a coloured bar."""
    if picture.suffix == "svg":
        typed = _PAINT.findall(picture.content.decode(errors="replace"))
        if any(paint.startswith("url") for paint in typed):
            return False  # a gradient
        paints = map(parse_color, typed)
        levels = [min(paint[:3]) for paint in paints if isinstance(paint, RGBA) and paint.alpha]
        return bool(levels) and min(levels) > _NEARLY_WHITE
    pixels = Image.open(BytesIO(picture.content)).convert("RGBA")
    painted = pixels.getchannel("A")
    if not painted.getbbox():
        return True
    return ImageStat.Stat(pixels.convert("L"), painted).mean[0] > _NEARLY_WHITE * 255
