"""The state of each lesson in each language."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from coursegen.load.revision import Change, changes_since
from coursegen.translation.originals import CourseWork, Original

State = Literal["source", "current", "outdated", "untracked", "missing", "no-source"]


class Status(Struct, frozen=True):
    course: str
    lesson: str
    lang: str
    state: State
    path: str | None = None
    changes: list[Change] = []


def find_status(courses: list[CourseWork], languages: list[str], wanted: list[str]) -> list[Status]:
    return [
        status
        for work in courses
        for original in work.originals(wanted)
        for status in _statuses(work, original, languages)
    ]


def _statuses(work: CourseWork, original: Original, languages: list[str]) -> Iterator[Status]:
    for lang in languages:
        place = work.course.id, original.id, lang
        if lang == original.source.lang:
            yield Status(
                *place,
                "source" if lang == work.course.source else "no-source",
                original.source.document.path,
            )
            continue
        own, recorded = (
            work.version(original.id, lang),
            work.lock.get(lang, original.id, original.parts).parts,
        )
        # Readers get no draft, so it counts as missing.
        if not work.has(original.id, lang) or (own and (own.is_draft or not own.data)):
            yield Status(*place, "missing")
            continue
        path = own.document.path if own else work.paths.get((lang, original.id))
        changes = [] if recorded is None else changes_since(recorded, original.parts)
        yield Status(
            *place,
            "untracked" if recorded is None else "outdated" if changes else "current",
            path,
            changes,
        )
