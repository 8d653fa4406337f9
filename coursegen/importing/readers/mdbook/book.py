"""book.toml"""

import posixpath
import re

from coursegen.importing.course import Look
from coursegen.importing.look import colour_in
from coursegen.importing.names import language_tag
from coursegen.importing.source import Source, as_list, as_map, joined
from coursegen.model.diagnostic import UsageError


class Book:
    """`about`, `html` and `preprocessors` are its tables."""

    def __init__(self, source: Source, path: str) -> None:
        settings = source.toml(path)
        self.folder = posixpath.dirname(path)
        self.about = as_map(settings.get("book"))
        self.html = as_map(as_map(settings.get("output")).get("html"))
        self.preprocessors = as_map(settings.get("preprocessor"))
        self.src = joined(self.folder, str(self.about.get("src", "src")))
        typed = str(self.about.get("language") or "en")
        self.lang = language_tag(typed) or ""
        if not self.lang:
            raise UsageError(f"In {path}, '{typed}' is no language's tag. Write one such as pt-BR.")

    def look(self, source: Source) -> Look:
        theme = joined(self.folder, str(self.html.get("theme", "theme")))
        added = as_list(self.html.get("additional-css"))
        sheets = [joined(self.folder, str(name)) for name in added]
        sheets.append(joined(theme, "css/variables.css"))
        icons = [joined(theme, "favicon.png"), joined(theme, "favicon.svg")]
        return Look(icons=icons, accent=colour_in(source, sheets, "--links"))

    def redirects(self) -> dict[str, str]:
        """From name to name. In the table, a target starts from its old page."""
        found = {}
        for typed, target in as_map(self.html.get("redirect")).items():
            old = typed.lstrip("/")
            new = joined(posixpath.dirname(old), str(target).partition("#")[0]).lstrip("/")
            if "#" not in old:
                found[page_name(old)] = page_name(new)
        return found


def page_name(path: str) -> str:
    """mdBook publishes a README as its folder's index."""
    return re.sub(r"(?i)(^|/)readme$", r"\1index", re.sub(r"\.(md|html)$", "", path))
