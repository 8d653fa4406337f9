"""Checks the links of rendered pages, which catches a theme's mistakes."""

import posixpath
from collections.abc import Collection, Iterator
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic

_URL_ATTRIBUTES = ("href", "src", "poster", "action")


class PageLinks(Struct, frozen=True):
    ids: frozenset[str]
    urls: dict[str, int]  # with the line of each


def read_links(html: str) -> PageLinks:
    from selectolax.lexbor import LexborHTMLParser

    ids, urls = set(), dict[str, int]()
    offset, line = 0, 1
    for node in LexborHTMLParser(html).css(
        ",".join(f"[{name}]" for name in ("id", *_URL_ATTRIBUTES))
    ):
        attributes = node.attributes
        ids.add(attributes.get("id") or "")
        for url in (attributes[name] or "" for name in _URL_ATTRIBUTES if name in attributes):
            # The parser keeps no positions, so each address is sought after the one before it.
            if (found := html.find(f'"{url}"', offset)) >= 0:
                offset, line = found, line + html.count("\n", offset, found)
            urls.setdefault(url, line)
    return PageLinks(frozenset(ids), urls)


def audit(
    pages: dict[str, PageLinks], files: Collection[str], base_path: str, excused: set[str]
) -> Iterator[Diagnostic]:
    """Each broken address is reported once, on the first page that has it. `excused` ones were reported in content."""
    reported = set(excused)
    for page, links in sorted(pages.items()):
        for url, line in links.urls.items():
            if (name := unquote(url).lstrip("./")) not in reported and (
                problem := _problem(url, page, pages, files, base_path)
            ):
                reported.add(name)
                hint = (
                    "Check the theme's templates. Start an address with {{ root }} or {{ theme }}."
                )
                yield Diagnostic(
                    f"output/{page}",
                    line,
                    "warning",
                    Code.BROKEN_PAGE_LINK,
                    f"'{url}' {problem}.",
                    hint=hint,
                )


def _problem(
    url: str, page: str, pages: dict[str, PageLinks], files: Collection[str], base_path: str
) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "is not an address"
    if parts.scheme or parts.netloc:
        return None
    path = unquote(parts.path)
    if path.startswith("/"):
        if not path.startswith(base_path):
            return "leads outside the site"
        path = posixpath.normpath(f"./{path[len(base_path) :]}")
    else:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
    target = path if path in files else posixpath.normpath(f"{path}/index.html")
    if target not in files:
        return "leads to no file of the site"
    anchor = unquote(parts.fragment)
    return (
        "leads to no anchor of its page"
        if target in pages and anchor not in ("", "top") and anchor not in pages[target].ids
        else None
    )
