"""A course's plain text, section by section. The browser folds, stems and indexes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.model.catalogue import Edition, Entry
from coursegen.model.compiled import TAKEAWAYS_ID, CompiledUnit, Listing, Text
from coursegen.model.paths import course_path
from coursegen.model.site import GLOSSARY, HOME_PAGE, PAGES
from coursegen.render.jobs import Files, Job, LinkedUnit
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

# An edit to a lesson rewrites only the file that holds it.
LESSONS_A_FILE = 32
_ONLY_WORDS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256)
)
_ONLY_SIGNS = bytes(byte if byte in rb"-+*/%=!<>&|^~?@$\:." else 32 for byte in range(256))
_DIGITS = b"0123456789"
_LONGEST_NAME = 80
_LONGEST_OPERATOR = 3


def searched(edition: Edition) -> list[Entry]:
    """All but the home page's text."""
    return [entry for entry in edition.entries if (edition.id, entry.id) != (PAGES, HOME_PAGE)]


def shards(edition: Edition) -> list[list[tuple[str, Text | None]]]:
    """The units of each file, with their titles. The glossary has none: its terms are results."""
    units: list[tuple[str, Text | None]] = [(entry.id, entry.title) for entry in searched(edition)]
    if edition.has_glossary:
        units.append((GLOSSARY, None))
    return [units[start : start + LESSONS_A_FILE] for start in range(0, len(units), LESSONS_A_FILE)]


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions_and_pages:
        for number, units in enumerate(shards(edition)):
            linked = [LinkedUnit(planner.summary(edition, unit).blob) for unit, _ in units]
            yield Job("search_text", edition.lang, edition.id, str(number), linked, units)


def render(renderer: Renderer, job: Job) -> Files:
    rows = []
    for (unit, title), linked in zip(job.data, job.units, strict=True):
        lesson = renderer.unit(linked)
        rows.append((unit, title, lesson.lang, list(_sections(renderer, lesson))))
    yield f"{course_path(job.lang, job.course)}-/search-{job.subject}.json", json.encode(rows)


def _sections(renderer: Renderer, unit: CompiledUnit) -> Iterator[list[str]]:
    """Each is an id, a heading, text and names, and then a language if that is not the unit's."""
    names = _names_in_code([each for each in unit.listings if each.is_in_body])
    for passage in unit.passages:
        heading = passage.heading
        if passage.id == TAKEAWAYS_ID:
            heading = renderer.strings(unit.lang).gettext("Key takeaways")
        row = [passage.id, heading, passage.text, names.get(passage.id, "")]
        if passage.lang not in ("", unit.lang):
            row.append(passage.lang)
        yield row


def _names_in_code(listings: list[Listing]) -> dict[str, str]:
    """Each name and operator of a lesson's code, once, under the passage that uses it first."""
    seen: set[bytes] = set()
    names: dict[str, list[bytes]] = {}
    for listing in listings:
        code = listing.code.encode()
        words = set(code.translate(_ONLY_WORDS).split()) - seen
        signs = set(code.translate(_ONLY_SIGNS).split()) - seen
        seen.update(words, signs)
        names.setdefault(listing.passage, []).extend(_names_and_operators(words, signs))
    return {passage: b" ".join(words).decode() for passage, words in names.items()}


def _names_and_operators(words: set[bytes], signs: set[bytes]) -> list[bytes]:
    names = [word for word in words if word[0] not in _DIGITS and len(word) < _LONGEST_NAME]
    operators = [run for run in signs if len(run) <= _LONGEST_OPERATOR]
    return sorted(names + operators)
