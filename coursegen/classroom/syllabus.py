"""What there is to do in a course: as the site has it, or else as far as the exports show."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from coursegen.classroom.export import Entry, Key, one_line
from coursegen.content.unit import decode_unit
from coursegen.model.catalogue import Edition, nearest_edition
from coursegen.model.compiled import Text
from coursegen.model.diagnostic import UsageError
from coursegen.model.site import FINAL
from coursegen.pipeline.build import Build
from coursegen.targets.sheets import Sheet, sheets_of

_LONGEST_WORDING = 300
LESSON_KINDS = ("finished", "solved", "quiz", "first-answers")
_ASSESSMENT_KINDS = ("assessment", "attempt", "first-attempt")


class Asked(NamedTuple):
    """A question. Without the site, its id stands for its words."""

    number: int  # 0 if it is not known
    words: Text


class Part(NamedTuple):
    """A lesson or an assessment. Without the site, its id stands for its title."""

    kind: str  # as a sheet's
    id: str
    number: int  # 0 if it is not known
    title: Text | None
    questions: dict[str, Asked]
    exercises: list[str]


class Syllabus(NamedTuple):
    """A course. Unless it `is_whole`, it has only what some learner has touched."""

    id: str
    title: Text
    parts: list[Part]
    renames: dict[str, str]  # present ids of lessons, by earlier ones
    is_whole: bool

    @property
    def lessons(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "lesson"]

    @property
    def assessments(self) -> list[Part]:
        return [part for part in self.parts if part.kind != "lesson"]


def from_site(build: Build, course: str, lang: str) -> Syllabus:
    """In `lang` where the course has it."""
    editions = build.catalogue.courses[course]
    edition = nearest_edition(editions, lang)
    # A translation may leave out lessons that other learners of the class have.
    source = nearest_edition(editions, edition.source)
    parts = _parts_of(build, source) | _parts_of(build, edition)
    # And one may ask more, which must count whatever the report's language.
    for other in editions.values():
        for place, part in _parts_of(build, other).items():
            _add_lacking(parts.setdefault(place, part), part)
    renames = {alias: entry.id for entry in source.entries for alias in entry.aliases}
    return Syllabus(course, edition.title, _renumbered(parts.values()), renames, is_whole=True)


def _add_lacking(part: Part, translation: Part) -> None:
    for name, asked in translation.questions.items():
        part.questions.setdefault(name, asked)
    part.exercises.extend([name for name in translation.exercises if name not in part.exercises])


def _parts_of(build: Build, edition: Edition) -> dict[tuple[str, str], Part]:
    @cache
    def unit_of(unit: str) -> Any:
        summary = build.catalogue.versions[edition.id][unit].shown(edition.lang)
        assert summary
        if not summary.blob:
            raise UsageError(f"{summary.path} cannot be read. Run 'coursegen check'.")
        return decode_unit(build.cache.get(summary.blob))

    sheets = [sheet for sheet in sheets_of(edition, unit_of) if sheet.kind != "page"]
    return {(sheet.kind, sheet.id): _part_of(sheet) for sheet in sheets}


def _part_of(sheet: Sheet) -> Part:
    questions = {
        question.id: Asked(number, Text(_shortened(sheet.wording(question)), sheet.unit.lang))
        for number, question in enumerate(sheet.questions, 1)
    }
    exercises = [exercise.id for exercise in sheet.exercises]
    return Part(sheet.kind, sheet.id, sheet.number, sheet.title, questions, exercises)


def _renumbered(parts: Iterable[Part]) -> list[Part]:
    counts: dict[str, int] = defaultdict(int)
    numbered = []
    for part in parts:
        counts[part.kind] += 1
        numbered.append(part._replace(number=counts[part.kind]))
    return numbered


def _shortened(words: str) -> str:
    if len(words) <= _LONGEST_WORDING:
        return words
    return f"{words[:_LONGEST_WORDING]}…"


def from_exports(course: str, entries: Iterable[tuple[Key, Entry[Any]]]) -> Syllabus:
    """`entries` are the whole class's, for this course. Parts come in the order first touched."""
    parts: dict[tuple[str, str], Part] = {}
    for key, entry in sorted(entries, key=lambda item: item[1].at):
        if key.kind not in (*LESSON_KINDS, *_ASSESSMENT_KINDS):
            continue
        place = _kind_of_part(key), key.subject
        if place not in parts:
            parts[place] = Part(*place, 0, _as_text(key.subject), {}, [])
        _learn(parts[place], key, entry.value)
    in_order = sorted(parts.values(), key=lambda part: part.kind == "final")
    return Syllabus(course, _as_text(course), in_order, {}, is_whole=False)


def _kind_of_part(key: Key) -> str:
    if key.kind in LESSON_KINDS:
        return "lesson"
    if key.subject == FINAL:
        return "final"
    return "checkpoint"


def _learn(part: Part, key: Key, value: Any) -> None:
    """Adds what one entry tells of a part. Only a lesson's quiz gives its questions' order."""
    if key.kind == "solved" and key.part not in part.exercises:
        part.exercises.append(key.part)
    if key.kind == "quiz":
        for number, name in enumerate(value.questions, 1):
            part.questions[name] = Asked(number, _as_text(name))
    elif isinstance(value, dict):
        for name in value:
            if name not in part.questions:
                part.questions[name] = Asked(0, _as_text(name))


def _as_text(identifier: str) -> Text:
    """In no known language."""
    return Text(one_line(identifier), "")
