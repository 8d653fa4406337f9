"""Reads translations.lock: a version line, then one line of JSON for each translation."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coursegen.load.records import parse_data
from coursegen.load.text import read_text
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Document, Unreadable
from coursegen.model.site import COURSE_TEXTS, Accepted, Course, Site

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

    layouts: dict[str, str] = {}  # see `revisions.layouts`


class LockEntry(_WithLayouts, frozen=True, omit_defaults=True):
    """What the build needs of a line. Without `parts`, the line only holds a place."""

    lang: str
    lesson: str
    parts: dict[str, str] | None = None
    marks: str = ""  # see `marks.Snapshots`
    machine: str = ""  # see `translation.authorship`


class _Header(Struct):
    version: int


E = TypeVar("E", bound=LockEntry)


def with_accepted(site: Site, diagnostics: list[Diagnostic]) -> Site:
    """The site, with each unit given what its course's lock holds for it."""
    courses = {}
    for course in site.courses.values():
        accepted: dict[str, Accepted] = {}
        layouts: dict[str, Accepted] = {}
        unfinished: dict[str, dict[str, bool]] = {}
        by_machine: dict[str, list[str]] = {}
        for entry in read_lock(site.root, course, LockEntry, diagnostics):
            if entry.machine:
                by_machine.setdefault(entry.lesson, []).append(entry.lang)
            if entry.parts is not None:
                by_lang = accepted.setdefault(entry.lesson, {})
                by_lang.setdefault(entry.lang, []).append(entry.parts)
                by_lang = layouts.setdefault(entry.lesson, {})
                by_lang.setdefault(entry.lang, []).append(entry.layouts)
            if entry.parts is not None and entry.marks:
                by_state = unfinished.setdefault(entry.lesson, {})
                by_state[entry.lang] = UNTRANSLATED in entry.marks
        units = dict(course.units)
        for name in accepted.keys() & units.keys():
            units[name] = replace(
                units[name],
                accepted=accepted[name],
                is_unfinished=unfinished.get(name, {}),
                layouts=layouts[name],
            )
        for name in by_machine.keys() & units.keys():
            units[name] = replace(units[name], by_machine=by_machine[name])
        courses[course.id] = replace(course, units=units)
    return replace(site, courses=courses)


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
