"""Adds the tags that a page needs, whichever templates made it.

A site may replace any template and any block, so none can be trusted to write them.
"""

from typing import TYPE_CHECKING

from coursegen.model.math_font import FAMILY, FONT

if TYPE_CHECKING:
    from coursegen.render.page import Page


def strings_path(theme_folder: str, lang: str) -> str:
    """Of the module that holds a language's strings."""
    return f"{theme_folder}js/strings/{lang}.js"


def with_required_tags(html: str, page: "Page") -> str:
    """Scripts go before the page's first one, and the styles of formulas last in its head."""
    html = _inserted(html, _leading_scripts(html, page), before="<script")
    if "<math" in html:
        html = _inserted(html, _math_styles(page), before="</head>")
    return html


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


def _math_styles(page: "Page") -> list[str]:
    source = f'url("{page.root}{FONT.path}")'
    face = f'@font-face{{font-family:"{FAMILY}";src:{source};font-display:swap}}'
    sheet = f'<link rel="stylesheet" href="{page.theme_url}formulas.css">'
    return [sheet, f"<style>{face}</style>"]
