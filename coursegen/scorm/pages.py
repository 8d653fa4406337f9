"""Fits a rendered page to the player's frame. It works on the HTML, so that it holds for any theme."""

import posixpath
from collections.abc import Container
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode


def framed_page(html: str, path: str, files: Container[str], frame_script: str) -> str:
    page = LexborHTMLParser(html)
    for link in page.css("a[href]"):
        _fit_link(link, path, files)
    for tools in page.css(".study-tools:not(:has(a))"):
        tools.decompose()
    script = page.create_node("script")
    script.attrs["src"] = "../" * path.count("/") + frame_script
    if first := page.css_first("script"):
        first.insert_before(script)
    return page.html or ""


def _fit_link(link: LexborNode, path: str, files: Container[str]) -> None:
    href = link.attrs["href"] or ""
    if href.startswith("//") or ":" in href.partition("/")[0].partition("#")[0]:
        # Most sites refuse to be framed, and leaving would end the learner's session.
        link.attrs["target"], link.attrs["rel"] = "_blank", "noopener noreferrer"
        return
    address = urlsplit(href)
    target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address.path)))
    if not address.path or target in files:
        return
    if f"{target}/index.html" in files:
        # An LMS may not resolve a folder to its index.html.
        link.attrs["href"] = address._replace(
            path=f"{address.path.rstrip('/')}/index.html"
        ).geturl()
    elif link.parent and link.parent.tag == "li" and not href.startswith("/"):
        # The theme's, since PackageLinks has dealt with the author's relative links.
        link.parent.decompose()
    else:
        del link.attrs["href"]
