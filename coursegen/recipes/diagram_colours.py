"""One diagram for light and dark.

Mermaid works out many colours from a few, differently for each kind of diagram. So a diagram is
drawn in both schemes, and each colour that differs becomes a custom property.
"""

import re
from typing import Any, NamedTuple


class _Palette(NamedTuple):
    page: str
    text: str
    line: str
    accent: str
    box: str
    group: str
    note: str
    danger: str
    series: tuple[str, ...]  # for slices, branches and periods, which carry text


_LIGHT = _Palette(
    *("#fcfbf7", "#1d2829", "#566362", "#0b6b63", "#e0eeea", "#f4f2ea", "#fcf2da", "#f6c9c2"),
    ("#9fd6cc", "#f3d08f", "#b4cdf2", "#e3bde8", "#b9dfae", "#f4b9b0", "#d5d2c4", "#cfc4f0"),
)
_DARK = _Palette(
    *("#11181a", "#e2e8e6", "#9eadab", "#62d0c0", "#1b3231", "#182124", "#2d2818", "#6b2f2a"),
    ("#1d5c55", "#6b4d14", "#274a7a", "#603369", "#305c2b", "#75322b", "#465050", "#453a7a"),
)
# These follow the theme, so that a site's own colours reach its diagrams.
_TOKENS = {
    (_LIGHT.page, _DARK.page): "--color-bg",
    (_LIGHT.text, _DARK.text): "--color-text",
    (_LIGHT.line, _DARK.line): "--color-muted",
    (_LIGHT.accent, _DARK.accent): "--color-accent",
    (_LIGHT.box, _DARK.box): "--color-accent-soft",
}
_VARIABLES = {
    "page": "background edgeLabelBackground relationLabelBackground pieStrokeColor rowOdd",
    "text": """textColor primaryTextColor secondaryTextColor tertiaryTextColor noteTextColor
        titleColor pieSectionTextColor scaleLabelColor taskTextColor taskTextDarkColor""",
    "line": """lineColor arrowheadColor secondaryBorderColor tertiaryBorderColor noteBorderColor
        pieOuterStrokeColor actorLineColor doneTaskBorderColor gridColor""",
    "accent": "primaryBorderColor",
    "box": "primaryColor",
    "group": """secondaryColor tertiaryColor doneTaskBkgColor altSectionBkgColor rowEven
        sectionBkgColor sectionBkgColor2 excludeBkgColor""",
    "note": "noteBkgColor activeTaskBkgColor",
    "danger": "critBkgColor",
}
_CHART_PARTS = """title dataLabel xAxisLabel xAxisTitle xAxisTick xAxisLine yAxisLabel yAxisTitle
    yAxisTick yAxisLine legendText"""
_SERIES_LENGTH = 12

_COLOUR = re.compile(r"(#[0-9a-fA-F]{3,8}\b|(?:rgb|hsl)a?\([-\d.,%e ]+\)|\b(?:black|white)\b)")


def _variables(palette: _Palette, other: _Palette) -> dict[str, Any]:
    variables: dict[str, Any] = {"darkMode": palette is _DARK, "pieOpacity": "1"}
    for role, names in _VARIABLES.items():
        variables |= dict.fromkeys(names.split(), getattr(palette, role))
    for index in range(_SERIES_LENGTH):
        names = f"pie{index + 1} cScale{index} git{index} fillType{index}"
        variables |= dict.fromkeys(names.split(), palette.series[index % len(palette.series)])
        variables[f"gitBranchLabel{index}"] = palette.text
    variables["xyChart"] = {
        **{f"{part}Color": palette.text for part in _CHART_PARTS.split()},
        "backgroundColor": palette.page,
        # Lines carry no text, and must stand out from the page.
        "plotColorPalette": ",".join(other.series),
    }
    return variables | {"useGradient": False, "dropShadow": "none"}


LIGHT = _variables(_LIGHT, _DARK)
DARK = _variables(_DARK, _LIGHT)


def in_both_schemes(light: str, dark: str, root: str) -> tuple[str, str]:
    """One SVG for both, and the CSS that gives its colours to the element that `root` selects."""
    pieces = _COLOUR.split(light)
    dark_colours = _COLOUR.findall(dark)
    names: dict[tuple[str, str], str] = {}
    for index, pair in enumerate(zip(pieces[1::2], dark_colours, strict=True)):
        if pair[0] != pair[1]:
            name = _TOKENS.get(pair) or names.setdefault(pair, f"--paint-{len(names)}")
            pieces[2 * index + 1] = f"var({name},{pair[0]})"
    in_dark = ";".join(f"{name}:{colour}" for (_, colour), name in names.items())
    css = (
        f"@media screen{{[data-scheme=dark] {root}{{{in_dark}}}}}"
        "@media screen and (prefers-color-scheme:dark)"
        f"{{:root:not([data-scheme=light]) {root}{{{in_dark}}}}}"
    )
    return "".join(pieces), css
