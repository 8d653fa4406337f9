"""One learner's exported progress. The theme's js/progress/transfer.js writes it."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from coursegen.classroom.files import Handed, Unusable

_FORMAT = "coursegen-progress"
_VERSION = 1
_MOST_ENTRIES = 20_000  # a lesson leaves about eight
_LONGEST_TEXT = 200
_YEAR_3000 = 32_503_680_000_000
# Control characters, halves of surrogate pairs, and marks that would reorder what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

T = TypeVar("T")
Time = Annotated[float, Meta(ge=0, le=_YEAR_3000)]  # in ms since 1970


class Entry(Struct, Generic[T], gc=False):
    """One stored fact, and when it was written."""

    at: Time
    value: T
    version: Annotated[int, Meta(ge=_VERSION, le=_VERSION)]


class Quiz(Struct, gc=False):
    """A lesson's latest verdicts. The first release did not store which were `checked`."""

    questions: list[str]
    correct: list[str]
    checked: dict[str, Any] | None = None


class Verdict(Struct, gc=False, rename="camel"):
    """Of one question. `is_right` is None for an answer that was not checked."""

    at: Time
    is_right: bool | None = None


class Result(Struct, gc=False):
    """The best attempt at an assessment, in points."""

    correct: Annotated[int, Meta(ge=0, le=2**53)]
    total: Annotated[int, Meta(ge=1, le=2**53)]
    passed: bool

    def __post_init__(self) -> None:
        if self.correct > self.total:
            raise ValueError

    @property
    def percent(self) -> int:
        return 100 * self.correct // self.total


# Of the other kinds, such as code, a report needs only the time.
_SHAPES: dict[str, Any] = {
    "name": Entry[str],
    "visit": Entry[str],
    "finished": Entry[bool],
    "solved": Entry[bool],
    "quiz": Entry[Quiz],
    "assessment": Entry[Result],
    "attempt": Entry[dict[str, Verdict]],
    "first-answers": Entry[dict[str, Verdict]],
    "first-attempt": Entry[dict[str, Verdict]],
}


class Key(NamedTuple):
    """What an entry is about. `subject` is a lesson or a section, and `part` an exercise."""

    kind: str
    course: str = ""
    subject: str = ""
    part: str = ""


Entries = dict[Key, Entry[Any]]


class Export(NamedTuple):
    """A file's sound entries, and the number of others."""

    path: PurePosixPath
    entries: Entries
    damaged: int

    @property
    def name(self) -> str:
        """As the learner typed it, if at all."""
        entry = self.entries.get(Key("name"))
        return one_line(entry.value) if entry else ""


def one_line(text: str) -> str:
    """A learner's text, or a file's name, made fit for a cell."""
    return " ".join(_UNPRINTABLE.sub(" ", text[:_LONGEST_TEXT]).split())


def read_export(file: Handed) -> Export:
    """Raises `Unusable`."""
    listed = _listed_entries(file.read())
    if len(listed) > _MOST_ENTRIES:
        raise Unusable(f"It has more than {_MOST_ENTRIES:,} entries.")
    entries = dict(_sound_entries(listed))
    if listed and not entries:
        raise Unusable("All its entries are damaged.")
    return Export(file.path, entries, len(listed) - len(entries))


def _listed_entries(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise Unusable(f"It is not a progress file, or line {error.lineno} is damaged.") from None
    except (ValueError, RecursionError):
        raise Unusable("It is not a progress file.") from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise Unusable("It is not a progress file.")
    version, entries = data.get("version"), data.get("entries")
    if isinstance(version, int) and version > _VERSION:
        raise Unusable("A newer version of coursegen wrote it.")
    if version != _VERSION or not isinstance(entries, dict):
        raise Unusable("Its 'version' or 'entries' is damaged.")
    return entries


def _sound_entries(listed: dict[str, Any]) -> Iterator[tuple[Key, Entry[Any]]]:
    for name, stored in listed.items():
        kind, _, rest = name.partition(":")
        place, _, part = rest.partition("//")
        course, _, subject = place.partition("/")
        try:
            entry = convert(stored, _SHAPES.get(kind, Entry))
        except (ValidationError, UnicodeError):
            continue
        if kind not in _SHAPES:
            entry.value = None
        yield Key(kind, course, subject, part), entry
