"""The state of each lesson in each language."""

from functools import partial
from typing import Literal

from msgspec import Struct

from coursegen.revisions.changes import Change, changes_since
from coursegen.translation.originals import CourseWork, Original

State = Literal["source", "current", "outdated", "untracked", "missing", "no-source"]


class Status(Struct, frozen=True):
    """One lesson in one language. `i18n status --format json` prints these as they are."""

    course: str
    lesson: str
    lang: str
    state: State
    path: str | None = None
    changes: list[Change] = []


def find_status(courses: list[CourseWork], languages: list[str], wanted: list[str]) -> list[Status]:
    """In the order of the courses, then of their lessons, then of `languages`."""
    return [
        _status(work, original, lang)
        for work in courses
        for original in work.originals(wanted)
        for lang in languages
    ]


def _status(work: CourseWork, original: Original, lang: str) -> Status:
    status = partial(Status, work.course.id, original.id, lang)
    if lang == original.source.lang:
        if lang == work.course.source:
            return status("source", original.source.document.path)
        return status("no-source", original.source.document.path)

    translation = work.language_file(original.id, lang)
    # Readers get no draft, so it counts as missing.
    is_unpublished = translation and (translation.is_draft or not translation.data)
    if is_unpublished or not work.has(original.id, lang):
        return status("missing")
    path = work.paths.get((lang, original.id))
    if translation:
        path = translation.document.path

    recorded = work.lock.get(lang, original.id, original.parts).parts
    if recorded is None:
        return status("untracked", path)
    changes = changes_since(recorded, original.parts)
    if changes:
        return status("outdated", path, changes)
    return status("current", path)
