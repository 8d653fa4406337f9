"""Colours in a formula. Each gets a lighter twin for the dark scheme."""

import colorsys
import re
from xml.etree.ElementTree import Element

from tinycss2.color3 import RGBA, parse_color

from coursegen.markup.tex.draft import Draft, option_text
from coursegen.markup.tex.reading import Reader, TexError

_CONVERTERS_COLOUR = re.compile(r"color:#([0-9A-F]{6});")
_LEAST_LIGHTNESS_ON_DARK = 0.72


def coloured(draft: Draft, command: str, reader: Reader) -> str:
    r"""`\color` and `\textcolor`. A name that CSS lacks may be LaTeX's, which the converter has."""
    model = option_text(reader)
    typed = reader.word(command)
    colour = f"{{{typed}}}"
    if code := _hexadecimal(model, typed):
        colour = f"[HTML]{{{code}}}"
    elif model or not typed.isalnum():
        raise TexError(f"Unknown colour '{typed}'.")
    if command == r"\color":
        return rf"\color{colour}"
    return rf"{{\color{colour}{draft.argument(command, reader)}}}"


def colour_box(draft: Draft, command: str, reader: Reader) -> str:
    r"""`\colorbox` and `\fcolorbox`, whose content is text."""
    style = ""
    if command == r"\fcolorbox":
        style = f"border:0.05em solid #{_known(reader.word(command))};"
    background = _known(reader.word(command))
    red, green, blue = bytes.fromhex(background)
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 110
    style += f"background:#{background};color:{'#000' if is_light else '#fff'}"
    content = draft.tex([r"\text", reader.argument(command)])
    return draft.inside(content, "mrow", {"class": "math-shaded", "style": style})


def _known(typed: str) -> str:
    if code := _hexadecimal("", typed):
        return code
    raise TexError(f"Unknown colour '{typed}'.")


def _hexadecimal(model: str, typed: str) -> str:
    """Six digits, or none."""
    if model == "rgb" and re.fullmatch(r"(?: ?[01]?\.?[0-9]+ ?(?:,|$)){3}", typed):
        typed = f"rgb({','.join(f'{float(part):.1%}' for part in typed.split(',')[:3])})"
    elif model == "RGB":
        typed = f"rgb({typed})"
    elif re.fullmatch("[0-9a-fA-F]{6}", typed):
        typed = f"#{typed}"
    colour = parse_color(typed)
    if not isinstance(colour, RGBA):
        return ""
    return _spelt(colour.red, colour.green, colour.blue)


def _spelt(*channels: float) -> str:
    return bytes(round(255 * min(max(channel, 0), 1)) for channel in channels).hex()


def adapt_to_schemes(styled: Element) -> None:
    """If the converter coloured the element, the theme's styles choose between two colours."""
    found = _CONVERTERS_COLOUR.fullmatch(styled.get("style", ""))
    if found is None:
        return
    hue, lightness, saturation = colorsys.rgb_to_hls(
        *(part / 255 for part in bytes.fromhex(found[1]))
    )
    lightness = max(lightness, 0.9 - lightness, _LEAST_LIGHTNESS_ON_DARK)
    on_dark = _spelt(*colorsys.hls_to_rgb(hue, lightness, saturation))
    styled.set("class", "math-coloured")
    styled.set("style", f"--on-light:#{found[1]};--on-dark:#{on_dark}")
