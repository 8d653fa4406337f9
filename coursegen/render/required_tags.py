"""Adds the tags that a page needs, whichever templates made it.

A site may replace any template and any block, so none can be trusted to write them.
"""

import re
from typing import TYPE_CHECKING

from coursegen.model.math_font import FAMILY, FONT

if TYPE_CHECKING:
    from coursegen.render.page import Page

_MODULE = re.compile(r'<script type="module" src="([^"]+)"')


def strings_path(theme_folder: str, lang: str) -> str:
    """Of the module that holds a language's strings."""
    return f"{theme_folder}js/strings/{lang}.js"


def with_required_tags(html: str, page: "Page") -> str:
    """Scripts go before the page's first one, and the other tags last in its head."""
    html = _inserted(html, _leading_scripts(html, page), before="<script")
    last = _math_styles(page) if "<math" in html else []
    return _inserted(html, last + _preloads(html, page), before="</head>")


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


def _preloads(html: str, page: "Page") -> list[str]:
    """Unasked, a browser would learn of each level of imports one round trip after the last."""
    started = [url.removeprefix(page.theme_url) for url in _MODULE.findall(html)]
    names = page.renderer.sources.imported_by(tuple(started))
    return [f'<link rel="modulepreload" href="{page.theme_url}{name}">' for name in names]


def _math_styles(page: "Page") -> list[str]:
    source = f'url("{page.root}{FONT.path}")'
    face = f'@font-face{{font-family:"{FAMILY}";src:{source};font-display:swap}}'
    sheet = f'<link rel="stylesheet" href="{page.theme_url}formulas.css">'
    return [sheet, f"<style>{face}</style>"]
