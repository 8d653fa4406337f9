"""The logo, icon and colour that mkdocs.yml gives its theme."""

from coursegen.importing.course import Look
from coursegen.importing.look import colour_in, places
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.source import Source, as_list, as_map, joined

# Material Design's palette. Black, white and the greys would not tell a link from text.
_PALETTE = {
    "red": "#f44336", "pink": "#e91e63", "purple": "#9c27b0", "deep purple": "#673ab7",
    "indigo": "#3f51b5", "blue": "#2196f3", "light blue": "#03a9f4", "cyan": "#00bcd4",
    "teal": "#009688", "green": "#4caf50", "light green": "#8bc34a", "lime": "#cddc39",
    "yellow": "#ffeb3b", "amber": "#ffc107", "orange": "#ff9800", "deep orange": "#ff5722",
    "brown": "#795548",
}  # fmt: skip


def look_in(source: Source, config: Config, docs: str) -> Look:
    theme = as_map(config.settings.get("theme"))
    folders = [docs, config.docs, joined(config.folder, str(theme.get("custom_dir") or ""))]
    sheets = [joined(config.docs, str(name)) for name in as_list(config.settings.get("extra_css"))]
    primaries = [str(as_map(palette).get("primary")) for palette in as_list(theme.get("palette"))]
    named = next(filter(None, (_PALETTE.get(name.replace("-", " ")) for name in primaries)), "")
    return Look(
        logos=places(folders, str(theme.get("logo") or "")),
        icons=places(folders, str(theme.get("favicon") or "")),
        accent=named or colour_in(source, sheets, "--md-primary-fg-color"),
    )
