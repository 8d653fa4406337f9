"""Each language's search page, with the list of its courses and the titles of all their lessons."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.load.texts import pick
from coursegen.model.catalogue import Edition
from coursegen.model.compiled import Text
from coursegen.model.paths import course_path
from coursegen.model.site import PAGES
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner
from coursegen.targets.site.han_variants import SCRIPTS, han_variants
from coursegen.targets.site.search_text import searched, shards

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

# First results wait for one file of titles, however large the site.
TITLES_A_FILE = 500


def plan(planner: Planner) -> Iterator[Job]:
    for lang in planner.context.languages:
        editions = [edition for edition in planner.editions_and_pages if edition.lang == lang]
        titles = [
            (edition.id, entry.id, entry.title)
            for edition in editions
            for entry in searched(edition)
        ]
        starts = range(0, len(titles), TITLES_A_FILE)
        courses = [
            {
                "id": edition.id,
                "folder": course_path(lang, edition.id).removeprefix(f"{lang}/"),
                "title": _title(planner, edition),
                "about": edition.description,
                "files": len(shards(edition)),
            }
            for edition in editions
        ]
        yield Job("search", lang)
        yield Job(
            "search", lang, subject="index", data={"courses": courses, "titleFiles": len(starts)}
        )
        for number, start in enumerate(starts):
            yield Job(
                "search",
                lang,
                subject=f"titles-{number}",
                data=titles[start : start + TITLES_A_FILE],
            )


def _title(planner: Planner, edition: Edition) -> Text:
    """The site's own pages are listed under its title."""
    if edition.id != PAGES:
        return edition.title
    context = planner.context
    title = pick(context.settings.title, edition.lang, next(iter(context.languages)))
    return title or Text("", edition.lang)


def render(renderer: Renderer, job: Job) -> Files:
    languages = renderer.context.languages
    paths = {lang: f"{lang}/search/" for lang in languages}
    if job.subject:
        data = job.data
        if job.subject == "index":
            data = data | {"languages": languages}
            if languages[job.lang].script in SCRIPTS:
                data["hanVariants"] = han_variants()
        yield f"{paths[job.lang]}{job.subject}.json", json.encode(data)
    else:
        yield renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False).render(
            "search.html"
        )
