"""The state of each lesson in each language."""

from functools import partial
from typing import Literal

from msgspec import Struct

from coursegen.markup.writing_systems import measure
from coursegen.model.site import SITE_TEXTS
from coursegen.revisions.changes import Change, changes_since, never_finished
from coursegen.revisions.lock import UNTRANSLATED
from coursegen.translation.edits import Edit, find_edits
from coursegen.translation.originals import CourseWork, Original
from coursegen.translation.pairs import UnitPair
from coursegen.translation.spreading import for_each_share

State = Literal["source", "current", "outdated", "untracked", "machine", "missing", "no-source"]
_UNTRACKED = ("source", "untracked")


class Status(Struct, frozen=True, rename="camel"):
    """One lesson in one language. `i18n status --format json` prints these as they are."""

    course: str
    lesson: str
    lang: str
    state: State
    path: str | None = None
    changes: list[Change] = []
    words: int = 0  # of the source
    words_left: int = 0
    edits: list[Edit] = []
    unfinished: list[str] = []  # the parts among `changes` that were never wholly translated
    machine: bool = False  # it has machine translation that nobody has accepted


def find_status(courses: list[CourseWork], languages: list[str], wanted: list[str]) -> list[Status]:
    """In the order of the courses, then of their lessons, then of `languages`."""
    shares = for_each_share(partial(_statuses, languages), courses, wanted)
    return [status for _, statuses in shares for status in statuses]


def _statuses(languages: list[str], work: CourseWork, wanted: list[str]) -> list[Status]:
    statuses = []
    for original in work.originals(wanted):
        words = _words(UnitPair(work, original, original.source.lang, None))
        row = [_status(work, original, lang, words) for lang in languages]
        # A site's title that was typed in every language needs no attention.
        is_idle = all(each.state in _UNTRACKED and not each.words_left for each in row)
        if not (work.course.id == SITE_TEXTS and is_idle):
            statuses += row
    return statuses


def _status(work: CourseWork, original: Original, lang: str, words: int) -> Status:
    status = partial(Status, work.course.id, original.id, lang, words=words)
    if lang == original.source.lang:
        if lang == work.course.source:
            return status("source", original.source.document.path)
        return status("no-source", original.source.document.path)

    translation = work.language_file(original.id, lang)
    unit = UnitPair(work, original, lang, translation)
    status = partial(status, machine=bool(unit.lock_line.machine))
    # Readers get no draft, so all of it counts as missing.
    if unit.is_draft or (unit.is_new and translation) or not work.has(original.id, lang):
        return status("missing", words_left=words)
    status = partial(status, words_left=_words(unit))
    path = work.paths.get((lang, original.id))
    if translation:
        path = translation.document.path

    recorded = unit.lock_line.parts
    if recorded is None:
        return status("untracked", path)
    changes = changes_since(recorded, original.parts)
    if changes:
        unfinished = []
        if UNTRANSLATED in unit.lock_line.marks:
            unfinished = never_finished(changes, [recorded])
        return status("outdated", path, changes, edits=find_edits(unit), unfinished=unfinished)
    return status("machine" if unit.lock_line.machine else "current", path)


def _words(unit: UnitPair) -> int:
    """Those of the source that are still to be translated or reviewed."""
    left = (pair for text in unit.texts for pair in text.segments if unit.is_left(text, pair))
    return sum(measure(pair.source.text)[0] for pair in left)
