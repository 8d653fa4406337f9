"""mkdocs.yml"""

import posixpath
from typing import Any

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.source import as_list, as_map, joined

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


class Config:
    """`plugins` and `extensions` hold the options of each that is used, by its name."""

    def __init__(self, intake: Intake, path: str) -> None:
        self.path = path
        self.folder = posixpath.dirname(path)
        self.settings = _with_inherited(intake, path, ())
        self.docs = joined(self.folder, self.text("docs_dir") or "docs")
        self.plugins = _by_name(self.settings.get("plugins"))
        self.extensions = _by_name(self.settings.get("markdown_extensions"))
        self.add_ons = [*self.plugins, *self.extensions]

    def text(self, key: str) -> str:
        return str(self.settings.get(key) or "")

    @property
    def has_formulas(self) -> bool:
        """Whether an extension, plugin or script sets them."""
        named = f"{self.add_ons} {self.settings.get('extra_javascript')}".lower()
        return any(word in named for word in ("arithmatex", "math", "katex"))

    @property
    def language(self) -> str:
        theme = as_map(self.settings.get("theme"))
        return str(theme.get("language") or theme.get("locale") or "")


def _with_inherited(intake: Intake, path: str, heirs: tuple[str, ...]) -> dict[str, Any]:
    settings = as_map(intake.source.yaml(path))
    if "INHERIT" not in settings:
        return settings
    parent = joined(posixpath.dirname(path), str(settings["INHERIT"]))
    at = intake.place_of(path, "INHERIT")
    if parent in heirs:
        intake.report.add(report.ENDLESS, at)
    elif intake.lines(parent, at) is not None:
        return dict(_merged(_with_inherited(intake, parent, (*heirs, path)), settings))
    return settings


def _merged(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    return own


def _by_name(listed: Any) -> dict[str, dict[str, Any]]:
    """MkDocs takes a map, or a list of names and maps."""
    found: dict[str, dict[str, Any]] = {}
    for item in as_list(listed):
        if isinstance(item, str):
            item = {item: {}}
        found |= {name: as_map(options) for name, options in as_map(item).items()}
    return found
