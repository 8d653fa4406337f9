"""Gives a page the scripts that come before its own: the target's, the strings, and the unit's.

Scripts cannot fetch the strings themselves: they would have to wait with a top-level `await`, and
WebKit does not start all the modules that import a waiting one. A site may replace any template
and any block, so no template can be trusted to write these tags.
"""

from collections.abc import Sequence


def strings_path(theme_folder: str, lang: str) -> str:
    """Of the module that holds a language's strings."""
    return f"{theme_folder}js/strings/{lang}.js"


def with_leading_scripts(
    html: str, theme_url: str, lang: str, classic: Sequence[str], modules: Sequence[str]
) -> str:
    """Puts their tags before the first script. Both lists hold names in the theme's js/."""
    tags = [f'<script src="{theme_url}js/{name}.js"></script>\n' for name in classic]
    if f"{theme_url}js/" in html:
        urls = [strings_path(theme_url, lang), *(f"{theme_url}js/{name}.js" for name in modules)]
        tags += [f'<script type="module" src="{url}"></script>\n' for url in urls]
    return html.replace("<script", f"{''.join(tags)}<script", 1)
