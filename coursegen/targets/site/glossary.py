"""A course's glossary, and the flashcards made of its terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import combining, normalize

from coursegen.load.catalogue import natural_key
from coursegen.model.paths import extra_path
from coursegen.model.site import GLOSSARY
from coursegen.render.jobs import Files, Job, LinkedUnit
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.content.units.glossary import Term
    from coursegen.render.outline import EntryView
    from coursegen.render.renderer import Renderer


class Listed(NamedTuple):
    term: Term
    taught_in: EntryView | None


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        if edition.has_glossary:
            versions = planner.versions(edition, GLOSSARY)
            units = [planner.linked(edition, GLOSSARY), LinkedUnit(versions.source.blob)]
            languages = list(versions.by_lang), planner.shown_in(edition, GLOSSARY)
            yield Job("glossary", edition.lang, edition.id, units=units, data=languages)


def render(renderer: Renderer, job: Job) -> Files:
    written_in, shown_in = job.data
    glossary, source = map(renderer.unit, job.units)
    entries = renderer.course(job).by_id
    entries = {alias: entry for entry in entries.values() for alias in entry.aliases} | entries
    source_lessons = {term.id: term.lesson for term in source.terms}
    terms = [
        Listed(term, entries.get(term.lesson or source_lessons.get(term.id, "")))
        for term in sorted(glossary.terms, key=rough_order)
    ]
    for name in ("glossary", "flashcards"):
        paths = {lang: extra_path(lang, job.course, name) for lang in shown_in}
        page = renderer.page(
            job,
            paths[job.lang],
            elsewhere=paths,
            canonical=paths[glossary.lang],
            translations=written_in,
            is_indexed=name == "glossary",
        )
        yield page.render(
            f"{name}.html",
            html=renderer.resolver(page, job.units[0]),
            terms=terms,
            content_lang=renderer.context.languages[glossary.lang],
            is_fallback=glossary.lang != job.lang,
            is_outdated=bool(glossary.outdated),
            is_by_machine=glossary.is_by_machine,
            is_partial=glossary.is_partial,
            source_lang=renderer.context.languages[source.lang],
            original_path=paths.get(source.lang),
        )


def rough_order(term: Term) -> list[tuple[int, str]]:
    """Ignores case and accents. On a page, a script then applies the language's own rules."""
    decomposed = normalize("NFKD", term.text)
    return natural_key("".join(letter for letter in decomposed if not combining(letter)))
