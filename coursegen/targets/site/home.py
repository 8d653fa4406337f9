"""The language chooser at the root, and each language's catalogue of courses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from coursegen.model.catalogue import nearest_edition
from coursegen.model.compiled import Text
from coursegen.model.paths import course_path
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class Card(Struct, frozen=True):
    """A course in a catalogue. `lang` is not the reader's if the course lacks that language."""

    id: str
    lang: str
    path: str
    title: Text
    description: Text | None
    languages: list[str]
    # Those that count towards progress, in order, with their aliases.
    lessons: dict[str, tuple[str, ...]]
    minutes: int
    assessment_places: dict[str, int]
    exercises: dict[str, tuple[str, ...]]  # their ids, by lesson


def plan(planner: Planner) -> Iterator[Job]:
    languages = planner.context.languages
    yield Job("home", next(iter(languages)), subject="chooser")
    for lang in languages:
        cards = []
        for editions in planner.catalogue.editions.values():
            edition = nearest_edition(editions, lang)
            lessons = {entry.id: entry.aliases for entry in edition.entries if entry.kind != "page"}
            minutes = sum(planner.summary(edition, lesson).minutes for lesson in lessons)
            path = course_path(edition.lang, edition.id)
            cards.append(
                Card(
                    edition.id,
                    edition.lang,
                    path,
                    edition.title,
                    edition.description,
                    edition.languages,
                    lessons,
                    minutes,
                    edition.assessment_places,
                    {each.id: each.exercises for each in edition.entries if each.exercises},
                )
            )
        yield Job("home", lang, data=sorted(cards, key=lambda card: card.lang != lang))


def render(renderer: Renderer, job: Job) -> Files:
    paths = {lang: f"{lang}/" for lang in renderer.context.languages}
    if job.subject == "chooser":
        sites = [renderer.site(lang) for lang in paths]
        yield renderer.page(job, "", elsewhere=paths).render("chooser.html", sites=sites)
    else:
        yield renderer.page(job, paths[job.lang], elsewhere=paths).render(
            "catalogue.html", cards=job.data
        )
