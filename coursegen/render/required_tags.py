"""Adds the tags that a page needs, whichever templates made it.

A site may replace any template and any block, so none can be trusted to write them.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from coursegen.model.math_font import FAMILY, FONT
from coursegen.render.sources import ThemeSources

if TYPE_CHECKING:
    from coursegen.render.page import Page

_MODULE = '<script type="module" src="'


def strings_path(theme_folder: str, lang: str) -> str:
    """Of the module that holds a language's strings."""
    return f"{theme_folder}js/strings/{lang}.js"


def with_required_tags(html: str, page: "Page") -> str:
    """Scripts go before the page's first one, and the other tags last in its head."""
    scripts = _leading_scripts(html, page)
    last = _math_styles(page) if "<math" in html else []
    modules = [url for text in (*scripts, html) for url in _modules_in(text)]
    last += _preloads(page.renderer.sources, page.theme_url, tuple(modules))
    # A page is long, so it is copied only once.
    start = html[: max(html.find("<script"), html.find("</head>")) + len("</head>")]
    changed = _inserted(_inserted(start, scripts, "<script"), last, "</head>")
    return html.replace(start, changed, 1)


def _inserted(html: str, tags: list[str], before: str) -> str:
    return html.replace(before, "\n".join([*tags, before]), 1)


def _leading_scripts(html: str, page: "Page") -> list[str]:
    """The target's, the strings, and the unit's.

    Scripts cannot fetch the strings themselves: they would have to wait with a top-level `await`,
    and WebKit does not start all the modules that import a waiting one.
    """
    folder = f"{page.theme_url}js/"
    classic = page.renderer.context.target.leading_scripts
    tags = [f'<script src="{folder}{name}.js"></script>' for name in classic]
    if folder in html:
        urls = [strings_path(page.theme_url, page.lang)]
        urls += [f"{folder}{name}.js" for name in page.scripts]
        tags += [f'<script type="module" src="{url}"></script>' for url in urls]
    return tags


def _modules_in(html: str) -> Iterator[str]:
    end = 0
    while (found := html.find(_MODULE, end)) >= 0:
        start = found + len(_MODULE)
        end = max(html.find('"', start), start)
        yield html[start:end]


@lru_cache(maxsize=256)
def _preloads(sources: ThemeSources, theme_url: str, modules: tuple[str, ...]) -> list[str]:
    """Unasked, a browser would learn of each level of imports one round trip after the last."""
    names = sources.imported_by([url.removeprefix(theme_url) for url in modules])
    return [f'<link rel="modulepreload" href="{theme_url}{name}">' for name in names]


def _math_styles(page: "Page") -> list[str]:
    source = f'url("{page.root}{FONT.path}")'
    face = f'@font-face{{font-family:"{FAMILY}";src:{source};font-display:swap}}'
    sheet = f'<link rel="stylesheet" href="{page.theme_url}formulas.css">'
    return [sheet, f"<style>{face}</style>"]
