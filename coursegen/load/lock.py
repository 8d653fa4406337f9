"""Reads translations.lock: a version line, then one line of JSON for each translation."""

import os
from contextlib import suppress
from typing import TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coursegen.load.records import load_record
from coursegen.load.text import read_text
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.model.records import LessonRecord
from coursegen.model.site import COURSE_TEXTS, Accepted

LOCK_NAME = "translations.lock"
LOCK_VERSION = 1

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_RESTORE = (
    "Restore the file from git, or delete the line and run 'coursegen i18n accept' for that lesson."
)


class LockEntry(Struct, frozen=True, omit_defaults=True):
    """What the build needs of a line. Without `parts`, the line only holds a place."""

    lang: str
    lesson: str
    parts: dict[str, str] | None = None


class _Header(Struct):
    version: int


E = TypeVar("E", bound=LockEntry)


def read_lock(
    root: str, path: str, shape: type[E], sources: dict[str, str], diagnostics: list[Diagnostic]
) -> list[E]:
    """`sources` has the path of each lesson's source. A line for one of its aliases counts as its own."""
    try:
        entries = _entries(read_text(os.path.join(root, path), limit=None), shape)
    except Unreadable as fault:
        diagnostics.append(
            Diagnostic(path, fault.line, "error", fault.code, fault.message, hint=fault.hint)
        )
        return []
    if all(entry.lesson in sources or entry.lesson == COURSE_TEXTS for entry in entries):
        return entries
    renamed = {
        alias: lesson
        for lesson, path in sources.items()
        for alias in _aliases(root, path)
        if alias not in sources
    }
    return [replace(entry, lesson=renamed.get(entry.lesson, entry.lesson)) for entry in entries]


def _aliases(root: str, path: str) -> list[str]:
    """Few lessons have any, and a deleted lesson's line must not make every build parse them all."""
    with suppress(Unreadable):
        if "aliases" in read_text(os.path.join(root, path)) and (
            record := load_record(root, path, LessonRecord).record
        ):
            return [normalize("NFC", alias) for alias in record.aliases]
    return []


def accepted_by_lesson(
    root: str, path: str | None, sources: dict[str, str], diagnostics: list[Diagnostic]
) -> dict[str, Accepted]:
    accepted: dict[str, Accepted] = {}
    for entry in read_lock(root, path, LockEntry, sources, diagnostics) if path else ():
        if entry.parts is not None:
            accepted.setdefault(entry.lesson, {}).setdefault(entry.lang, []).append(entry.parts)
    return accepted


def _entries(text: str, shape: type[E]) -> list[E]:
    decode, entries, has_header = msgspec.json.Decoder(shape).decode, [], False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(_CONFLICT_MARKERS):
            hint = "Delete the marker lines and keep both sides: of two lines for one lesson, the better match counts."
            raise Unreadable(
                Code.LOCK_CONFLICT, "The lock file has an unresolved merge conflict.", number, hint
            )
        if not line or line[0] == "#" or line.isspace():
            continue
        try:
            if has_header and not line.startswith('{"version"'):
                entries.append(decode(line))
                continue
            version, has_header = msgspec.json.decode(line, type=_Header).version, True
        except (msgspec.DecodeError, RecursionError) as error:
            raise Unreadable(
                Code.BAD_LOCK, f"This line cannot be read: {error}.", number, _RESTORE
            ) from None
        if version > LOCK_VERSION:
            message = f"The lock file has version {version}, and this coursegen reads up to {LOCK_VERSION}."
            raise Unreadable(Code.BAD_LOCK, message, number, "Upgrade coursegen.")
    return entries
