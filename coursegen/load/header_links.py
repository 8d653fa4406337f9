"""The `links` of coursegen.yaml, as each language's readers get them."""

import re
from unicodedata import normalize
from urllib.parse import quote, unquote

from coursegen.load.settings import SettingsFile
from coursegen.load.texts import pick
from coursegen.model.codes import Code
from coursegen.model.identity import HeaderLink
from coursegen.model.paths import course_path, lesson_path, to_url
from coursegen.model.site import PAGES, Course, Site

_EXTERNAL = re.compile(r"(https?://[^\s/]|mailto:|tel:)\S*", re.IGNORECASE)
_HINT = "Write a full https address, or a page, course or lesson: about, stats, stats/mean."


def header_links(site: Site, file: SettingsFile) -> dict[str, list[HeaderLink]]:
    """By language. A link that leads nowhere is reported, and left out."""
    links: dict[str, list[HeaderLink]] = {lang: [] for lang in site.languages}
    for index, record in enumerate(site.settings.links):
        for lang in site.languages:
            is_external = bool(_EXTERNAL.fullmatch(record.url))
            url = record.url if is_external else _url_in_site(site, record.url, lang)
            if url is None:
                message = f"The link to '{record.url}' leads to no page, course or lesson."
                file.report("warning", Code.BROKEN_LINK, message, ("links", index, "url"), _HINT)
                break
            if title := pick(record.title, lang, next(iter(site.languages))):
                links[lang].append(HeaderLink(title, url, is_external))
    return links


def _url_in_site(site: Site, typed: str, lang: str) -> str | None:
    address, mark, anchor = normalize("NFC", unquote(typed)).partition("#")
    name = re.sub(r"^(page|course|lesson):|\.md$", "", address).strip("/")
    course_id, _, lesson = name.partition("/")
    if not name:
        path = f"{lang}/"
    elif PAGES in site.courses and name in site.courses[PAGES].units:
        path = lesson_path(lang, PAGES, name)
    elif course_id in site.courses:
        path = _path_in(site.courses[course_id], lesson, lang)
    else:
        return None
    return to_url(path) + mark + quote(anchor) if path else None


def _path_in(course: Course, lesson: str, lang: str) -> str:
    """Empty if the course has no such lesson."""
    if lang not in course.folders:
        lang = course.source
    if not lesson:
        return course_path(lang, course.id)
    if lesson in course.units:
        return lesson_path(lang, course.id, lesson)
    return ""
