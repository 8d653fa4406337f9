"""book.toml"""

import posixpath
import re

from coursegen.importing.names import language_tag
from coursegen.importing.source import Source, as_map, joined


class Book:
    """`about`, `html` and `preprocessors` are its tables."""

    def __init__(self, source: Source, path: str) -> None:
        settings = source.toml(path)
        self.folder = posixpath.dirname(path)
        self.about = as_map(settings.get("book"))
        self.html = as_map(as_map(settings.get("output")).get("html"))
        self.preprocessors = as_map(settings.get("preprocessor"))
        self.src = joined(self.folder, str(self.about.get("src", "src")))
        self.lang = language_tag(str(self.about.get("language", ""))) or "en"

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
