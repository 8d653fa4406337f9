"""A unit's texts beside their translations, cut into messages. Export, import and accept all start from this."""

import posixpath
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from coursegen.load.languages import describe_language
from coursegen.load.revision import SECTION, changes_since
from coursegen.model.document import FieldPath, Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.translation.alignment import Alignment, align
from coursegen.translation.cutting import cut
from coursegen.translation.cutting.slots import Cut, Markup, Slot
from coursegen.translation.fields import Fields
from coursegen.translation.marks import UNTRANSLATED, Trace, Traces, frame_of, mark, slot_mark
from coursegen.translation.originals import CourseWork, Original, Version

BODY = "body"
_WORDS_IN_A_NAME = 3


class Line(NamedTuple):
    """A slot of the source, and what the translation has for it."""

    number: int
    slot: Slot
    part: str
    context: str
    own: Slot | None
    translation: str  # empty if there is none, or if the source's words only stand in for one
    is_changed: bool


@dataclass
class Sheet:
    """A body, a field or a figure file."""

    key: str
    source: Cut
    own: Cut | None
    trace: Trace | None
    alignment: Alignment
    lines: list[Line]
    at: FieldPath = ()  # of a field
    paths: tuple[str, str] | None = None  # of a figure's source and translation, in the site

    @cached_property
    def strays(self) -> list[Slot]:
        """The translator's texts that line up with nothing."""
        known = {*self.alignment.pairs.values(), *self.alignment.removed}
        return [
            slot
            for index, slot in enumerate(self.own.slots if self.own else [])
            if index not in known
        ]

    @cached_property
    def layout_mark(self) -> str:
        """Changes with any edit to the translation that is not within a paired slot."""
        return mark(frame_of(self.own), *(slot.text for slot in self.strays)) if self.own else ""


class Pairing:
    def __init__(
        self, work: CourseWork, original: Original, lang: str, own: Version | None
    ) -> None:
        self.work, self.original, self.lang, self.own = work, original, lang, own
        self.name = f"{work.course.id}/{original.id}"
        self.entry = work.lock.get(lang, original.id, original.parts)
        self.recorded = self.entry.parts if own and own.data else None
        changes = changes_since(self.recorded, original.parts) if self.recorded is not None else []
        self.changed_parts = {change.part for change in changes}
        # A question that is known by its position may be intact, and yet stand where the translation has another.
        recorded = self.recorded or {}
        self._displaced = {
            part.key
            for part in original.parts
            if recorded.get(part.key, part.digest) != part.digest
        }
        self._is_unproven = self.recorded is None and bool(own and own.is_draft)
        self._traces = Traces(self.entry.marks if self.recorded is not None else "")
        self._contexts: Counter[tuple[str, str]] = Counter()
        self.fields = Fields(
            original.id, original.source.data, own.data if own else None, self._traces
        )
        self.markup, self.own_markup = (
            _markup(original.source),
            _markup(own, _markup(original.source)),
        )
        self.sheets = list(self._sheets())

    @cached_property
    def path(self) -> str:
        """Of the translation's file, whether or not it exists."""
        if self.own:
            return self.own.document.path
        top = self.work.folders.get(self.lang) or describe_language(LanguageRecord(self.lang)).tag
        return (
            f"{self.work.course.folder}/{top}/{self.original.source.document.path.split('/', 3)[3]}"
        )

    def _sheets(self) -> Iterator[Sheet]:
        """In the order in which a reader meets them."""
        fields = []
        for field in self.fields.all:
            source = cut(field.text, "plain" if field.is_plain else self.markup, is_field=True)
            own = (
                cut(field.own, "plain" if field.is_plain else self.own_markup, is_field=True)
                if field.own
                else None
            )
            fields.append(
                self._sheet(
                    field.key, field.former_key, source, own, [field.part] * len(source.slots)
                )
            )
            fields[-1].at = field.at
        opening = ("title", "summary", "description")
        yield from (sheet for sheet in fields if sheet.key in opening)
        yield from self._body()
        yield from (sheet for sheet in fields if sheet.key not in opening)

    def _body(self) -> Iterator[Sheet]:
        sections = [part for part in self.original.parts if part.section]
        if not sections:
            return
        source = cut(self.original.source.data[self.markup], self.markup)
        own_text = self.own.data.get(self.own_markup, "") if self.own else ""
        starts = [part.section.start for part in sections if part.section]
        parts = [
            sections[max(bisect_right(starts, slot.start) - 1, 0)].key for slot in source.slots
        ]
        yield self._sheet(
            BODY, BODY, source, cut(own_text, self.own_markup) if own_text.strip() else None, parts
        )
        figures = {
            name: part.key
            for part in sections
            for name in part.figures
            if name.lower().endswith(".svg")
        }
        for name, part in figures.items():
            yield from self._figure(name, part)

    def _figure(self, name: str, part: str) -> Iterator[Sheet]:
        """A file of the same name beside the translation takes the place of the source's."""
        files, beside = self.work.files, self.work.asset_folders(self.path)[0]
        found = files.find(name, self.work.asset_folders(self.original.source.document.path))
        wanted = posixpath.normpath(posixpath.join(beside, normalize("NFC", name)))
        if found is None or wanted.partition("/")[0] != beside.partition("/")[0]:
            return
        exists = wanted in self.work.course.assets
        try:
            source, own = (
                cut(files.text(found), "svg"),
                cut(files.text(wanted), "svg") if exists else None,
            )
        except Unreadable:
            return
        sheet = self._sheet(
            f"figure:{name}", f"figure:{name}", source, own, [part] * len(source.slots)
        )
        sheet.paths = (
            files.site_path(found),
            files.site_path(wanted) if exists else f"{self.work.course.folder}/{wanted}",
        )
        yield sheet

    def _sheet(
        self, key: str, former_key: str, source: Cut, own: Cut | None, parts: list[str]
    ) -> Sheet:
        trace = self._traces.get(former_key)
        alignment, lines = align(source, own, trace), []
        for number, (slot, part) in enumerate(zip(source.slots, parts, strict=True)):
            theirs = (
                own.slots[alignment.pairs[number]] if own and number in alignment.pairs else None
            )
            former = alignment.former_marks.get(number)
            translation = (
                theirs.text if theirs and not self._stands_in(slot, theirs, former) else ""
            )
            is_changed = (
                part in self.changed_parts or part in self._displaced
            ) and former != slot_mark(slot)
            # A draft starts as a copy of its source, which may have been reworded since.
            is_changed |= self._is_unproven and bool(translation) and slot.is_message
            lines.append(
                Line(
                    number,
                    slot,
                    part,
                    self._context(key, part, slot),
                    theirs,
                    translation,
                    is_changed,
                )
            )
        return Sheet(key, source, own, trace, alignment, lines)

    def _stands_in(self, slot: Slot, own: Slot, former_mark: str | None) -> bool:
        """Words that equal the source's are a translation if they were accepted as one, or are as short as a name."""
        if own.text != slot.text:
            return False
        if self.recorded is not None:
            return former_mark == UNTRANSLATED
        return self._is_unproven or len(slot.text.split()) > _WORDS_IN_A_NAME

    def _context(self, key: str, part: str, slot: Slot) -> str:
        """It holds no position, so it survives edits elsewhere in the lesson."""
        section = part.removeprefix(SECTION)
        context = f"{self.name} {f'#{section}' if key == BODY and section else key}"
        self._contexts[context, slot.text] += 1
        repeat = self._contexts[context, slot.text]
        return context if repeat == 1 else f"{context} [{repeat}]"


def pairings(work: CourseWork, lang: str, wanted: Collection[str]) -> Iterator[Pairing]:
    """For each unit that can be translated into `lang`. A figure that several lessons show goes with the first."""
    figures: set[tuple[str, str]] = set()
    for original in work.originals(wanted):
        own = work.version(original.id, lang) if lang != original.source.lang else None
        if own or not work.has(original.id, lang):
            pairing = Pairing(work, original, lang, own)
            pairing.sheets = [sheet for sheet in pairing.sheets if sheet.paths not in figures]
            figures.update(sheet.paths for sheet in pairing.sheets if sheet.paths)
            yield pairing


def units_named_by(contexts: Iterable[str]) -> set[str]:
    """A context starts with `course/unit` and a space. Ids may hold spaces too, so this has some names to spare."""
    return {
        context[:end]
        for context in contexts
        for end, character in enumerate(context)
        if character == " "
    }


def _markup(version: Version | None, otherwise: Markup = "markdown") -> Markup:
    data = version.data if version and isinstance(version.data, dict) else {}
    return "html" if "html" in data else "markdown" if version else otherwise
