"""Finds each language's pages: by suffix, by folder, or in a project of its own."""

import posixpath
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any

from coursegen.importing.intake import Intake
from coursegen.importing.names import language_tag
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.source import as_list, as_map, is_on, joined


@dataclass
class Edition:
    """The site in one language."""

    typed: str  # the language, as the source spells it
    folder: str
    title: str = ""
    description: str = ""
    nav: Any = None  # its own, if it has one
    nav_translations: dict[str, Any] = field(default_factory=dict)
    pages: dict[str, str] = field(default_factory=dict)  # paths by name

    @property
    def lang(self) -> str:
        return language_tag(self.typed) or "en"


def main_config(configs: list[Config]) -> Config:
    """Of one for each language, the English one."""
    return next((config for config in configs if "en" in config.path.split("/")), configs[0])


def editions_of(intake: Intake, config: Config) -> list[Edition]:
    """The source language's comes first."""
    if "i18n" in config.plugins:
        editions = _by_plugin(intake, config)
    else:
        editions = _by_sibling_folders(intake, config)
    editions[0].title = editions[0].title or config.text("site_name")
    editions[0].description = editions[0].description or config.text("site_description")
    by_lang: dict[str, Edition] = {}
    for edition in editions:
        by_lang.setdefault(edition.lang, edition)
    return list(by_lang.values())


def _pages_in(intake: Intake, config: Config, folder: str) -> dict[str, str]:
    excluded = f"/templates/ {config.text('exclude_docs')} {config.text('draft_docs')}".split()
    pages = {}
    for path in intake.source.files(folder):
        relative = path.removeprefix(f"{folder}/")
        name, suffix = posixpath.splitext(relative)
        if suffix in (".md", ".markdown") and not _is_excluded(relative, excluded):
            pages[name] = path
    return pages


def _is_excluded(path: str, patterns: list[str]) -> bool:
    """They are written as in .gitignore, where the last one that matches decides."""
    for pattern in reversed(patterns):
        glob = pattern.removeprefix("!").rstrip("/")
        if not glob.startswith("/"):
            glob = f"*/{glob}"
        if fnmatch(f"/{path}", glob) or fnmatch(f"/{path}", f"{glob}/*"):
            return not pattern.startswith("!")
    return False


def _by_plugin(intake: Intake, config: Config) -> list[Edition]:
    """mkdocs-static-i18n"""
    editions = []
    is_by_folder = config.plugins["i18n"].get("docs_structure") == "folder"
    for options in _plugin_languages(config):
        edition = Edition(options["locale"], config.docs, nav=options.get("nav"))
        edition.title = str(options.get("site_name") or "")
        edition.description = str(options.get("site_description") or "")
        edition.nav_translations = as_map(options.get("nav_translations"))
        if is_by_folder:
            edition.folder = joined(config.docs, edition.typed)
            edition.pages = _pages_in(intake, config, edition.folder)
        editions.append(edition)
    if not is_by_folder:
        _share_by_suffix(_pages_in(intake, config, config.docs), editions)
    return editions


def _plugin_languages(config: Config) -> list[dict[str, Any]]:
    """The default comes first. Before version 1, the plugin had them in a map."""
    plugin = config.plugins["i18n"]
    translations = as_map(plugin.get("nav_translations"))
    languages = [as_map(item) for item in as_list(plugin.get("languages"))]
    if isinstance(plugin.get("languages"), dict):
        languages = [
            as_map(options) | {"locale": locale, "nav_translations": translations.get(locale)}
            for locale, options in languages[0].items()
        ]
    languages = [item for item in languages if language_tag(str(item.get("locale")))]
    marked = [item["locale"] for item in languages if is_on(item.get("default"))]
    default = next(iter(marked), str(plugin.get("default_language") or config.language or "en"))
    first = next((item for item in languages if item["locale"] == default), {"locale": default})
    return [first, *(item for item in languages if item is not first)]


def _share_by_suffix(pages: dict[str, str], editions: list[Edition]) -> None:
    by_suffix = {edition.typed: edition for edition in editions}
    for name, path in pages.items():
        stem, _, suffix = name.rpartition(".")
        if suffix in by_suffix and stem:
            by_suffix[suffix].pages[stem] = path
        else:
            editions[0].pages.setdefault(name, path)


def _by_sibling_folders(intake: Intake, config: Config) -> list[Edition]:
    """Such as `docs/en/docs` beside `docs/zh/docs`, or `docs/en` beside `docs/zh`."""
    own = config.language or "en"
    main = Edition(own, config.docs, pages=_pages_in(intake, config, config.docs))
    steps = config.docs.split("/")
    tags = [language_tag(step) for step in steps]
    if main.lang not in tags:
        return [main]
    at = tags.index(main.lang)
    above = "/".join(steps[:at])
    editions = [main]
    for name in intake.source.folders(above):
        folder = joined(above, name, *steps[at + 1 :])
        if language_tag(name) and (pages := _pages_in(intake, config, folder)):
            editions.append(Edition(name, folder, pages=pages))
            own_config = config.path.replace(joined(above, steps[at]), joined(above, name), 1)
            if own_config != config.path and intake.source.has(own_config):
                _take_settings(editions[-1], as_map(intake.source.yaml(own_config)))
    return editions


def _take_settings(edition: Edition, settings: dict[str, Any]) -> None:
    edition.title = str(settings.get("site_name") or "")
    edition.description = str(settings.get("site_description") or "")
    edition.nav = settings.get("nav")
