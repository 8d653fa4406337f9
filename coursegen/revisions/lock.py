"""Reads translations.lock: a version line, then one line of JSON for each translation."""

import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coursegen.load.records import parse_data
from coursegen.load.settings import site_settings_names
from coursegen.load.text import read_text
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Document, Unreadable
from coursegen.model.records import CourseRecord
from coursegen.model.site import ASSESSMENTS, COURSE_TEXTS, SITE_TEXTS, Course, Site, Unit
from coursegen.revisions.layouts import Layouts

LOCK_NAME = "translations.lock"
LOCK_VERSION = 1
UNTRANSLATED = "....."
"""In place of a mark, for a segment where the source's words only stand in for a translation."""

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_KEEP_BOTH = "Delete the marker lines and keep both sides: two lines for one lesson count together."
_RESTORE = (
    "Restore the file from git, "
    "or delete the line and run 'coursegen i18n accept LESSON --lang TAG'."
)


class _WithLayouts(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A class of its own, so that this field comes last on a line."""

    layouts: Layouts | None = None  # the first release kept none


class LockEntry(_WithLayouts, frozen=True, omit_defaults=True):
    """What the build needs of a line. Without `parts`, the line only holds a place."""

    lang: str
    lesson: str
    parts: dict[str, str] | None = None
    marks: str = ""  # see `marks.Snapshots`
    machine: str = ""  # see `translation.authorship`
    unreviewed: list[str] | None = None  # likewise

    @property
    def unreviewed_parts(self) -> list[str]:
        """A line that does not list them may have a machine's words in any part."""
        if self.machine and self.unreviewed is None:
            return list(self.parts or {})
        return self.unreviewed or []


class _Header(Struct):
    version: int


E = TypeVar("E", bound=LockEntry)


def with_accepted(site: Site, diagnostics: list[Diagnostic], *, is_for_lms: bool = False) -> Site:
    """The site, with each unit given what its course's lock holds for it.

    A lesson's questions are practice, unless an LMS records their marks.
    """
    courses = {}
    for course in site.courses.values():
        by_unit: dict[str, list[LockEntry]] = {}
        for entry in read_lock(site.root, course, LockEntry, diagnostics):
            by_unit.setdefault(entry.lesson, []).append(entry)
        units = dict(course.units)
        for name in by_unit.keys() & units.keys():
            units[name] = _with_entries(units[name], by_unit[name])
            if is_for_lms or name == ASSESSMENTS:
                units[name] = replace(units[name], unreviewed=_unreviewed(by_unit[name]))
        by_machine = _by_machine(by_unit.get(COURSE_TEXTS, []))
        courses[course.id] = replace(course, units=units, by_machine=by_machine)
        if any(_lacks_layouts(entry) for name in units for entry in by_unit.get(name, [])):
            diagnostics.append(_layouts_note(course))
    entries = read_lock(site.root, site_texts(site), LockEntry, diagnostics)
    return replace(site, courses=courses, by_machine=_by_machine(entries))


def site_texts(site: Site) -> Course:
    """The texts of coursegen.yaml, as a course with no lessons. Its lock is in courses/."""
    source = next(iter(site.languages), "")
    settings_path = next(iter(site_settings_names(site.root)), "")
    lock = f"courses/{LOCK_NAME}"
    assets = {}
    if os.path.isfile(os.path.join(site.root, lock)):
        assets[LOCK_NAME] = lock
    settings = CourseRecord(source=source)
    return Course(SITE_TEXTS, "courses", settings, settings_path, source, {}, {}, assets)


def _by_machine(entries: list[LockEntry]) -> list[str]:
    return [entry.lang for entry in entries if entry.machine]


def _unreviewed(entries: list[LockEntry]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for entry in entries:
        if entry.unreviewed_parts:
            keys.setdefault(entry.lang, []).extend(entry.unreviewed_parts)
    return keys


def _with_entries(unit: Unit, entries: list[LockEntry]) -> Unit:
    accepted: dict[str, list[dict[str, str]]] = {}
    layouts: dict[str, list[Layouts]] = {}
    unfinished = {}
    for entry in entries:
        if entry.parts is None:
            continue
        accepted.setdefault(entry.lang, []).append(entry.parts)
        if entry.layouts is not None:
            layouts.setdefault(entry.lang, []).append(entry.layouts)
        if entry.marks:
            unfinished[entry.lang] = UNTRANSLATED in entry.marks
    by_machine = _by_machine(entries)
    return replace(
        unit, accepted=accepted, layouts=layouts, is_unfinished=unfinished, by_machine=by_machine
    )


def _lacks_layouts(entry: LockEntry) -> bool:
    graded = ("question:", "checkpoint:", "final:", "exercise")
    return entry.layouts is None and any(key.startswith(graded) for key in entry.parts or {})


def _layouts_note(course: Course) -> Diagnostic:
    message = "This lock is too old to notice a translator moving a question or its options."
    hint = f"Run: {shlex.join(['coursegen', 'i18n', 'accept', course.id])}"
    return Diagnostic(course.assets[LOCK_NAME], 1, "note", Code.OLD_LOCK, message, hint=hint)


def read_lock(root: str, course: Course, shape: type[E], diagnostics: list[Diagnostic]) -> list[E]:
    """A line for one of a lesson's aliases counts as the lesson's own."""
    path = course.assets.get(LOCK_NAME)
    if path is None:
        return []
    try:
        entries = list(_entries(read_text(os.path.join(root, path), limit=None), shape))
    except Unreadable as fault:
        diagnostics.append(fault.diagnostic(path))
        return []
    if all(entry.lesson in course.units or entry.lesson == COURSE_TEXTS for entry in entries):
        return entries
    renamed = {}
    for unit in course.units.values():
        for alias in _aliases(root, unit.source_path):
            if alias not in course.units:
                renamed[alias] = unit.id
    return [replace(entry, lesson=renamed.get(entry.lesson, entry.lesson)) for entry in entries]


def _aliases(root: str, path: str) -> list[str]:
    """Few lessons have any, and a deleted lesson's line must not make each build parse them all."""
    with suppress(Unreadable):
        document = Document(path, read_text(os.path.join(root, path)))
        if "aliases" in document.text:
            data = parse_data(document)
            if isinstance(data, dict) and isinstance(data.get("aliases"), list):
                return [normalize("NFC", str(alias)) for alias in data["aliases"]]
    return []


def _entries(text: str, shape: type[E]) -> Iterator[E]:
    decode_entry = msgspec.json.Decoder(shape).decode
    has_header = False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(_CONFLICT_MARKERS):
            message = "The lock file has an unresolved merge conflict."
            raise Unreadable(Code.LOCK_CONFLICT, message, number, _KEEP_BOTH)
        if not line.strip() or line.startswith("#"):
            continue
        try:
            # A union merge may leave a second header.
            if has_header and not line.startswith('{"version"'):
                yield decode_entry(line)
            else:
                _check_version(msgspec.json.decode(line, type=_Header).version, number)
                has_header = True
        except (msgspec.DecodeError, RecursionError) as error:
            message = f"This line cannot be read: {error}."
            raise Unreadable(Code.BAD_LOCK, message, number, _RESTORE) from None


def _check_version(version: int, line: int) -> None:
    if version > LOCK_VERSION:
        message = (
            f"The lock file has version {version}, and this coursegen reads up to {LOCK_VERSION}."
        )
        raise Unreadable(Code.BAD_LOCK, message, line, "Upgrade coursegen.")
