"""Checks the links of rendered pages, which catches a theme's mistakes."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic

_URL_ATTRIBUTES = ("href", "src", "poster", "action")
_SELECTOR = ",".join(f"[{name}]" for name in ("id", *_URL_ATTRIBUTES))
_HINT = "Check the theme's templates. Start an address with {{ root }} or {{ theme }}."


class PageLinks(Struct, frozen=True):
    """What a page offers to link to, and what it links to."""

    ids: frozenset[str]
    urls: list[str]


def read_links(html: str) -> PageLinks:
    """With the quick parser, which keeps no lines."""
    from selectolax.lexbor import LexborHTMLParser

    ids = set()
    urls = []
    for node in LexborHTMLParser(html).css(_SELECTOR):
        attributes = node.attributes
        ids.add(attributes.get("id") or "")
        urls += [attributes[name] or "" for name in _URL_ATTRIBUTES if name in attributes]
    return PageLinks(frozenset(ids), list(dict.fromkeys(urls)))


def _lines_of_urls(page: Path) -> dict[str, int]:
    """With the slow parser, so only for a page that has a fault."""
    from bs4 import BeautifulSoup

    lines: dict[str, int] = {}
    for tag in BeautifulSoup(page.read_text("utf-8"), "html.parser").find_all(True):
        for name in _URL_ATTRIBUTES:
            if tag.has_attr(name):
                lines.setdefault(str(tag[name]), tag.sourceline or 1)
    return lines


def _same_from_any_page(url: str) -> str:
    return unquote(url).lstrip("./")


class Audit:
    """Of the site in `folder`, which has `files` and is hosted at `base_path`."""

    def __init__(
        self, folder: str, pages: dict[str, PageLinks], files: Collection[str], base_path: str
    ) -> None:
        self._folder = folder
        self._pages = pages
        self._files = files
        self._base_path = base_path

    def broken_links(self, reported_urls: Iterable[str]) -> Iterator[Diagnostic]:
        """Each address that has not been reported yet is, once, on the first page that has it."""
        reported = set(map(_same_from_any_page, reported_urls))
        for page, links in sorted(self._pages.items()):
            lines: dict[str, int] = {}
            for url in links.urls:
                problem = self._problem(url, page)
                if problem is None or _same_from_any_page(url) in reported:
                    continue
                reported.add(_same_from_any_page(url))
                lines = lines or _lines_of_urls(Path(self._folder, page))
                yield Diagnostic(
                    path=f"output/{page}",
                    line=lines.get(url, 1),
                    severity="warning",
                    code=Code.BROKEN_PAGE_LINK,
                    message=f"'{url}' {problem}.",
                    hint=_HINT,
                    subject=url,
                )

    def _problem(self, url: str, page: str) -> str | None:
        try:
            parts = urlsplit(url)
        except ValueError:
            return "is not an address"
        if parts.scheme or parts.netloc:
            return None
        path = unquote(parts.path)
        if path.startswith("/") and not path.startswith(self._base_path):
            return "leads outside the site"
        file = self._file_at(path, page)
        if file not in self._files:
            return "leads to no file of the site"
        anchor = unquote(parts.fragment)
        if (
            file in self._pages
            and anchor not in ("", "top")
            and anchor not in self._pages[file].ids
        ):
            return "leads to no anchor of its page"
        return None

    def _file_at(self, path: str, page: str) -> str:
        if not path:
            return page
        if path.startswith("/"):
            path = posixpath.normpath(f"./{path.removeprefix(self._base_path)}")
        else:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
        if path in self._files:
            return path
        return posixpath.normpath(f"{path}/index.html")
