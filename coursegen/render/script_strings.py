"""Gives a page's scripts the interface strings of its language.

Scripts cannot fetch the strings themselves: they would have to wait with a top-level `await`, and
WebKit does not start all the modules that import a waiting one. Modules run in the order of their
tags, so the strings get a tag before the first. It is added to the finished page, since a site may
replace any template.
"""


def strings_path(theme_folder: str, lang: str) -> str:
    return f"{theme_folder}js/strings/{lang}.js"


def with_strings(html: str, theme_url: str, lang: str) -> str:
    first_use = html.find(f"{theme_url}js/")
    if first_use < 0:
        return html
    tag_start = html.rfind("<", 0, first_use)
    tag = f'<script type="module" src="{strings_path(theme_url, lang)}"></script>\n'
    return html[:tag_start] + tag + html[tag_start:]
