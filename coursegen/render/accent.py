"""Turns a site's one accent colour into a shade that reads well in each colour scheme."""

from colorsys import hls_to_rgb, rgb_to_hls
from typing import NamedTuple

from tinycss2.color3 import RGBA, parse_color


class _Colour(NamedTuple):
    """Each channel is from 0 to 1."""

    red: float
    green: float
    blue: float

    def __str__(self) -> str:
        return "#" + "".join(f"{round(channel * 255):02x}" for channel in self)

    @property
    def luminance(self) -> float:
        """As WCAG defines it."""
        red, green, blue = map(_linear, self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue


# WCAG asks for a contrast of 4.5. These give that on the theme's most tinted backgrounds, such as
# the outline's current lesson, and for the text of a button.
_BRIGHTEST_ON_LIGHT = 0.125
_DARKEST_ON_DARK = 0.33
_STEP = 0.005


def accent_css(typed: str) -> str:
    """It is in the tokens' layer, so a site's own stylesheet still wins."""
    parsed = parse_color(typed)
    if not isinstance(parsed, RGBA):
        return ""
    light = dark = _Colour(*(min(max(channel, 0), 1) for channel in parsed[:3]))
    while light.luminance > _BRIGHTEST_ON_LIGHT:
        light = _with_lightness(light, -_STEP)
    while dark.luminance < _DARKEST_ON_DARK:
        dark = _with_lightness(dark, _STEP)
    return f"@layer tokens {{ :root {{ --color-accent: light-dark({light}, {dark}); }} }}"


def _with_lightness(colour: _Colour, change: float) -> _Colour:
    hue, lightness, saturation = rgb_to_hls(*colour)
    return _Colour(*hls_to_rgb(hue, lightness + change, saturation))


def _linear(channel: float) -> float:
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)
