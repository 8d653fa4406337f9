"""Gives a page the scripts that must run before its own: the target's, and the interface strings.

Scripts cannot fetch the strings themselves: they would have to wait with a top-level `await`, and
WebKit does not start all the modules that import a waiting one. A site may replace any template
and any block, so no template can be trusted to write these tags.
"""


def strings_path(theme_folder: str, lang: str) -> str:
    """Of the module that holds a language's strings."""
    return f"{theme_folder}js/strings/{lang}.js"


def with_leading_scripts(html: str, theme_url: str, lang: str, classic: tuple[str, ...]) -> str:
    """Puts their tags before the first script. `classic` are names in the theme's js/."""
    tags = "".join(f'<script src="{theme_url}js/{name}.js"></script>\n' for name in classic)
    if f"{theme_url}js/" in html:
        tags += f'<script type="module" src="{strings_path(theme_url, lang)}"></script>\n'
    return html.replace("<script", f"{tags}<script", 1)
