"""The outline: from `nav`, or else from the folders, as MkDocs makes it."""

import posixpath
from typing import Any
from unicodedata import normalize

from coursegen.importing import report
from coursegen.importing.course import Section, Texts, names_in
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.front_matter import split_front_matter
from coursegen.importing.markdown.headings import plain_words
from coursegen.importing.markdown.lines import text_of
from coursegen.importing.names import INDEXES, title_from
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.readers.mkdocs.inline import without_icons
from coursegen.importing.readers.mkdocs.languages import Edition
from coursegen.importing.readers.mkdocs.literate_nav import nav_entries
from coursegen.importing.source import as_list, as_map, joined

# Those of the plugins awesome-pages and awesome-nav.
_FOLDER_SETTINGS = (".pages", ".pages.yml", ".nav.yml")
_THE_REST = ("...", "*")

Items = list[str | Section]


class Nav:
    """After `outline`, `titles` holds those that it gave to pages, by their names."""

    def __init__(self, intake: Intake, config: Config, editions: list[Edition]) -> None:
        self._intake = intake
        self._config = config
        self._editions = editions
        self._main = editions[0]
        self.titles: dict[str, Texts] = {}

    def outline(self) -> Items:
        nav = self._main.nav or self._config.settings.get("nav")
        if not nav:
            return self._folder("").items
        items = self._items(nav, "", self._config.path)
        for edition in self._editions[1:]:
            _translate_sections(items, as_list(edition.nav), edition.lang)
        return items

    def _texts(self, title: str) -> Texts:
        if not title:
            return {}
        texts = {self._main.lang: title}
        for edition in self._editions[1:]:
            if title in edition.nav_translations:
                texts[edition.lang] = str(edition.nav_translations[title])
        return {lang: plain_words(without_icons(text)) for lang, text in texts.items()}

    def _items(self, entries: Any, folder: str, path: str) -> Items:
        items: Items = []
        rest_at = None
        for entry in as_list(entries):
            if isinstance(entry, str) and entry.startswith(_THE_REST):
                rest_at = len(items)
                continue
            for title, target in (as_map(entry) or {"": entry}).items():
                items += self._entry(title, target, folder, path)
        if rest_at is not None:
            listed = set(names_in(items))
            rest = [item for item in self._contents(folder) if listed.isdisjoint(names_in([item]))]
            items[rest_at:rest_at] = rest
        return items

    def _entry(self, title: str, target: Any, folder: str, path: str) -> Items:
        if isinstance(target, list | dict):
            return [Section(self._texts(title), self._items(target, folder, path))]
        place = normalize("NFC", joined(folder, str(target).lstrip("/")))
        if name := self._page_at(place):
            self.titles.setdefault(name, self._texts(title))
            return [name]
        if any(name.startswith(f"{place}/") for name in self._main.pages):
            section = self._folder(place)
            section.title = self._texts(title) or section.title
            return [section]
        self._intake.report.add(report.OUTLINE_LINK, self._intake.place_of(path, str(target)))
        return []

    def _page_at(self, place: str) -> str | None:
        stem, suffix = posixpath.splitext(place)
        if not suffix:
            return None
        lang = self._main.typed
        names = (stem, stem.removesuffix(f".{lang}"), stem.removeprefix(f"{lang}/"))
        known = [edition.pages for edition in self._editions]
        return next((name for name in names if any(name in pages for pages in known)), None)

    def _folder(self, folder: str) -> Section:
        section = Section(self._texts(title_from(folder)))
        for name in _FOLDER_SETTINGS:
            path = joined(self._main.folder, folder, name)
            if self._intake.source.has(path):
                settings = as_map(self._intake.source.yaml(path))
                section.title = self._texts(str(settings.get("title") or "")) or section.title
                section.items = self._items(settings.get("nav"), folder, path)
        if "literate-nav" in self._config.plugins:
            name = str(self._config.plugins["literate-nav"].get("nav_file") or "SUMMARY.md")
            path = joined(self._main.folder, folder, name)
            if self._intake.source.has(path):
                _, body = split_front_matter(self._intake.source.lines(path))
                section.items = self._items(nav_entries(text_of(body)), folder, path)
        section.items = section.items or self._contents(folder)
        return section

    def _contents(self, folder: str) -> Items:
        """Its index, its other pages, and then its folders."""
        start = f"{folder}/".lstrip("/")
        inside = [name.removeprefix(start) for name in self._main.pages if name.startswith(start)]
        pages = [name for name in inside if "/" not in name]
        pages.sort(key=lambda name: (name.lower() not in INDEXES, name))
        folders = sorted({name.partition("/")[0] for name in inside if "/" in name})
        return [
            *(start + name for name in pages),
            *(self._folder(start + name) for name in folders),
        ]


def _translate_sections(items: Items, entries: list[Any], lang: str) -> None:
    """Takes titles from a language's own `nav`, wherever it has as many sections."""
    sections = [item for item in items if isinstance(item, Section)]
    pairs = [pair for entry in entries for pair in as_map(entry).items()]
    own = [(title, inner) for title, inner in pairs if isinstance(inner, list)]
    if len(own) != len(sections):
        return
    for section, (title, inner) in zip(sections, own, strict=True):
        if section.title:
            section.title[lang] = title
        _translate_sections(section.items, inner, lang)
