"""Reads a theme's styles and scripts, as they are to be served."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from coursegen.load.text import read_text
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.render.jobs import ThemeFault
from coursegen.render.joined_module import joined_module
from coursegen.render.lowering import lowered
from coursegen.render.theme import Theme

# It starts at the bracket, which a search finds far sooner than the start of a word.
_MESSAGE = re.compile(r"""\((?:(?<=\b_\()|(?<=\bngettext\())\s*("(?:[^"\\]|\\.)*"|'[^'\\]*')""")
_IMPORT = re.compile(r'^import (?:[^"()]+ from )?"(\.[\w./-]+)"', re.MULTILINE)


def read_theme_file(path: str) -> str:
    try:
        return read_text(path)
    except Unreadable as fault:
        raise ThemeFault(
            Diagnostic(path, fault.line, "error", fault.code, fault.message, hint=fault.hint)
        ) from None


class ThemeSources:
    """Only the built-in scripts are minified: the minifier is known to be safe on those."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._texts: dict[str, str] = {}
        self._imports: dict[str, list[str]] = {}

    def text(self, name: str) -> str:
        if name not in self._texts:
            self._texts[name] = read_theme_file(self._theme.files[name][0])
        return self._texts[name]

    def script(self, name: str) -> str:
        from rjsmin import jsmin

        if self._built_in_text(name) is None:
            return self.text(name)
        return str(jsmin(self._module(name)))

    def imported_by(self, started: Sequence[str]) -> list[str]:
        """The theme's other modules that these need before they can run."""
        needed = [name for name in started if name in self._theme.files]
        # The list grows as it is read.
        for name in needed:
            needed += [other for other in self._imports_of(name) if other not in needed]
        return [name for name in needed if name not in started]

    def _imports_of(self, name: str) -> list[str]:
        if name not in self._imports:
            paths = dict.fromkeys(_IMPORT.findall(self._module(name)))
            others = [posixpath.normpath(f"{posixpath.dirname(name)}/{path}") for path in paths]
            self._imports[name] = [other for other in others if other in self._theme.files]
        return self._imports[name]

    def _module(self, name: str) -> str:
        if name == "js/main.js" and (text := self._built_in_text(name)):
            return joined_module(text, lambda started: self._built_in_text(f"js/{started}"))
        return self.text(name)

    def _built_in_text(self, name: str) -> str | None:
        if self._theme.is_builtin(self._theme.files[name][0]):
            return self.text(name)
        return None

    @cached_property
    def messages(self) -> set[str]:
        """The interface strings that scripts use."""
        literals = []
        for name in self._theme.files:
            if name.startswith("js/") and name.endswith(".js"):
                literals += _MESSAGE.findall(self.text(name))
        return {literal[1:-1].replace('\\"', '"') for literal in literals}

    @cached_property
    def stylesheets(self) -> dict[str, str]:
        """`css/*.css` make main.css, and each folder in `css/` a sheet of its own.

        A site's new files come last.
        """
        theme, sheets = self._theme, dict[str, str]()
        names = [name for name in theme.files if name.startswith("css/") and name.endswith(".css")]
        for name in sorted(names, key=lambda name: not theme.is_builtin(theme.files[name][-1])):
            sheet = f"{name.split('/')[1] if name.count('/') > 1 else 'main'}.css"
            css = lowered(self.text(name), theme.files[name][0])
            sheets[sheet] = f"{sheets.get(sheet, '')}{css}\n"
        if theme.accent:
            from coursegen.render.accent import accent_css

            sheets["main.css"] += lowered(accent_css(theme.accent), "coursegen.yaml")
        return sheets
