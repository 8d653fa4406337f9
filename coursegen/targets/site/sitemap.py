"""The sitemap and robots.txt."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from coursegen.model.paths import course_path, lesson_path, to_url
from coursegen.model.site import GLOSSARY, PAGES
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner
from coursegen.targets.site.home import is_own_page

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_URLS_A_FILE = 40_000


def plan(planner: Planner) -> Iterator[Job]:
    paths = ["", *(f"{lang}/" for lang in planner.languages if is_own_page(planner, lang))]
    for edition in planner.editions_and_pages:
        if edition.id != PAGES:
            paths.append(course_path(edition.lang, edition.id))
        own = [entry.id for entry in edition.entries if entry.content_lang == edition.lang]
        if edition.has_glossary and edition.lang in planner.versions(edition, GLOSSARY).by_lang:
            own.append(GLOSSARY)
        paths += [lesson_path(edition.lang, edition.id, lesson) for lesson in own]
    published = [path for path in dict.fromkeys(paths) if f"{path}index.html" in planner.files]
    yield Job("sitemap", data=published)


def render(renderer: Renderer, job: Job) -> Files:
    base = renderer.context.settings.base_url
    robots = "User-agent: *\nAllow: /\n"
    if not base:
        yield "robots.txt", robots
        return
    yield "robots.txt", f"{robots}Sitemap: {base}sitemap.xml\n"
    urls = [base + to_url(path) for path in job.data]
    if len(urls) <= _URLS_A_FILE:
        yield "sitemap.xml", _xml("urlset", "url", urls)
        return
    names = {
        start: f"sitemap-{start // _URLS_A_FILE + 1}.xml"
        for start in range(0, len(urls), _URLS_A_FILE)
    }
    for start, name in names.items():
        yield name, _xml("urlset", "url", urls[start : start + _URLS_A_FILE])
    yield "sitemap.xml", _xml("sitemapindex", "sitemap", [base + name for name in names.values()])


def _xml(root: str, item: str, urls: list[str]) -> str:
    items = "".join(f"<{item}><loc>{escape(url)}</loc></{item}>\n" for url in urls)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{namespace}">\n{items}</{root}>\n'
    )
