"""What docusaurus.config.js spells out, and the interface's translations that name things."""

import json
import posixpath
import re
from typing import Any

from coursegen.importing import report
from coursegen.importing.course import Look, Texts
from coursegen.importing.intake import Intake
from coursegen.importing.look import colour_in, places
from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.mdx.javascript import Imported, Scope, read_module
from coursegen.importing.names import language_tag
from coursegen.importing.source import as_list, as_map, joined

CONFIG_NAMES = tuple(f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs", "cjs"))
COMPUTED = "Settings that only running their code would tell; the defaults were used"

_DOCS_PLUGIN = "docusaurus-plugin-content-docs"


def read_data(intake: Intake, path: str) -> Any:
    """Of a JSON or YAML file, or what a module exports. None if it cannot be had."""
    text = text_of(intake.lines(path) or [])
    if not text:
        return None
    if path.endswith((".yml", ".yaml")):
        return intake.source.yaml(path)
    if not path.endswith(".json"):
        scope: Scope = {}
        read_module(text, scope)
        return scope.get("default")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        intake.report.add(report.UNREADABLE, Line(error.msg, path, error.lineno))
        return None


class Config:
    """`locales` has each language's tag, with the name of its folder."""

    def __init__(self, intake: Intake, path: str) -> None:
        self._intake = intake
        self.path = path
        self.root = posixpath.dirname(path)
        self._settings = as_map(read_data(intake, path))
        if not self._settings:
            intake.report.add(COMPUTED, Line("", path, 1))
        self._docs = self._docs_options()
        self.docs_folder = joined(self.root, _text(self._docs.get("path"), "docs"))
        self._route = _text(self._docs.get("routeBasePath"), "docs").strip("/")
        self.url = self.text("url").rstrip("/") + self.text("baseUrl")
        static = self._settings.get("staticDirectories", "static")
        self.static_folders = [joined(self.root, _text(name)) for name in as_list(static)]
        self.locales = self._locales()
        self.source_lang = next(iter(self.locales))
        self.has_formulas = bool(re.search("(?i)math|katex", intake.source.text(path)))
        self.has_indented_code = self._is_before_version_3()

    def text(self, key: str) -> str:
        return _text(self._settings.get(key))

    def folder_of(self, lang: str) -> str:
        if lang == self.source_lang:
            return self.docs_folder
        return f"{self._plugin_folder(lang)}/current"

    def old_address(self, lang: str) -> str:
        if lang == self.source_lang:
            return joined(self._route, "{lesson}") + "/"
        return joined(self.locales[lang], self._route, "{lesson}") + "/"

    def sidebars_path(self) -> str | None:
        named = self._docs.get("sidebarPath")
        if named is None or named is False:
            return None
        path = joined(self.root, _path(named) or "sidebars")
        return next(filter(self._intake.source.has, [f"{path}.js", f"{path}.ts"]), path)

    def titles(self) -> Texts:
        titles = {self.source_lang: self.text("title")}
        for lang, locale in list(self.locales.items())[1:]:
            navbar = joined(self.root, "i18n", locale, "docusaurus-theme-classic/navbar.json")
            titles[lang] = self._messages(navbar).get("title", "")
        return titles

    def category_labels(self) -> dict[str, Texts]:
        """The translations of each label, in whichever sidebar."""
        labels: dict[str, Texts] = {}
        for lang in list(self.locales)[1:]:
            for key, message in self._messages(f"{self.folder_of(lang)}.json").items():
                if category := re.fullmatch(r"sidebar\.[^.]+\.category\.(.+)", key):
                    labels.setdefault(category[1], {})[lang] = message
        return labels

    def sidebar_titles(self) -> dict[str, str]:
        """By their ids, as the bar at the top names them."""
        navbar = as_map(as_map(self._settings.get("themeConfig")).get("navbar"))
        items = map(as_map, as_list(navbar.get("items")))
        return {_text(item.get("sidebarId")): _text(item.get("label")) for item in items}

    def look(self) -> Look:
        navbar = as_map(as_map(self._settings.get("themeConfig")).get("navbar"))
        themes = [as_map(options.get("theme")) for options in self._options("presets", "classic")]
        sheets = [sheet for theme in themes for sheet in as_list(theme.get("customCss"))]
        paths = [joined(self.root, _path(sheet)) for sheet in sheets]
        return Look(
            logos=places(self.static_folders, _text(as_map(navbar.get("logo")).get("src"))),
            icons=places(self.static_folders, self.text("favicon")),
            accent=colour_in(self._intake.source, paths, "--ifm-color-primary"),
        )

    def redirects(self) -> dict[str, str]:
        """Those within the docs."""
        start = f"/{self._route}/".replace("//", "/")
        redirects = {}
        for options in self._options("plugins", "client-redirects"):
            for entry in map(as_map, as_list(options.get("redirects"))):
                new = _text(entry.get("to")).removeprefix(start).strip("/")
                for old in map(_text, as_list(entry.get("from"))):
                    if old.startswith(start):
                        redirects[old.removeprefix(start).strip("/")] = new
        return redirects

    def _options(self, key: str, name: str) -> list[dict[str, Any]]:
        """Of each preset or plugin with this name."""
        entries = [as_list(entry) for entry in as_list(self._settings.get(key))]
        return [as_map(entry[-1]) for entry in entries if entry and name in _text(entry[0])]

    def _docs_options(self) -> dict[str, Any]:
        presets = [options.get("docs", {}) for options in self._options("presets", "classic")]
        instances = [as_map(docs) for docs in presets if docs is not False]
        first, *others = instances + self._options("plugins", "content-docs") or [{}]
        for other in others:
            place = self._intake.place_of(self.path, _text(other.get("path"), "content-docs"))
            self._intake.report.add(report.OTHER_COURSE, place)
        return first

    def _locales(self) -> dict[str, str]:
        i18n = as_map(self._settings.get("i18n"))
        default = _text(i18n.get("defaultLocale"), "en")
        listed = as_list(i18n.get("locales"))
        if not all(isinstance(locale, str) for locale in listed):
            listed = self._intake.source.folders(joined(self.root, "i18n"))
        locales: dict[str, str] = {}
        for locale in [default, *listed]:
            stated = as_map(as_map(i18n.get("localeConfigs")).get(locale))
            tag = language_tag(locale) or language_tag(_text(stated.get("htmlLang")))
            if tag or locale == default:
                locales.setdefault(tag or "en", _text(stated.get("path"), locale))
            else:
                self._intake.report.add(
                    report.NO_LANGUAGE, self._intake.place_of(self.path, locale)
                )
        return locales

    def _plugin_folder(self, lang: str) -> str:
        name = _DOCS_PLUGIN
        if (instance := _text(self._docs.get("id"), "default")) != "default":
            name += f"-{instance}"
        return joined(self.root, "i18n", self.locales[lang], name)

    def _messages(self, path: str) -> dict[str, str]:
        if not self._intake.source.has(path):
            return {}
        entries = as_map(read_data(self._intake, path))
        return {key: _text(as_map(entry).get("message")) for key, entry in entries.items()}

    def _is_before_version_3(self) -> bool:
        package = joined(self.root, "package.json")
        if not self._intake.source.has(package):
            return False
        dependencies = as_map(as_map(read_data(self._intake, package)).get("dependencies"))
        return bool(re.match(r"\D*[12]\.", _text(dependencies.get("@docusaurus/core"))))


def _path(value: Any) -> str:
    if isinstance(value, Imported):
        return value.path
    return _text(value)


def _text(value: Any, default: str = "") -> str:
    if isinstance(value, str):
        return value
    return default
