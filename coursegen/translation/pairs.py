"""A source beside its translation, at three sizes: a unit, each of its texts, and each segment.

Export, import and accept all start from this.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from coursegen.markup.writing_systems import WORDS_IN_A_NAME
from coursegen.model.document import FieldPath, Unreadable
from coursegen.model.paths import path_in_course
from coursegen.revisions.changes import changes_since
from coursegen.revisions.layouts import edited_parts, moved_parts
from coursegen.revisions.lock import UNTRANSLATED
from coursegen.revisions.parts import EXERCISE, SECTION
from coursegen.translation.alignment import Alignment, align
from coursegen.translation.fields import Field, Fields
from coursegen.translation.marks import (
    Snapshot,
    Snapshots,
    frame_of,
    mark,
    segment_mark,
)
from coursegen.translation.originals import CourseWork, LanguageFile, Original, language_tag
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import Markup, Segment, SegmentedText
from coursegen.translation.side_files import SideFile, SideFiles

BODY = "body"
_FIELDS_BEFORE_BODY = ("title", "summary", "description")


class SegmentPair(NamedTuple):
    """A segment of the source, and what the translation has for it."""

    number: int  # its index in the source's text
    source: Segment
    part: str  # the key of the part that it lies in
    context: str  # as in a PO file
    counterpart: Segment | None
    translation: str  # empty if there is none, or if the source's words only stand in for one
    is_changed: bool  # since it was translated

    @property
    def message_key(self) -> tuple[str, str]:
        """What a PO file knows its message by."""
        return self.context, self.source.text


class FigurePaths(NamedTuple):
    """Where in the site a figure or subtitle file is, and where its translation is or would be."""

    source: str
    translation: str


@dataclass
class TextPair:
    """A body, a field or a figure file of the source, and the translation's."""

    key: str
    source: SegmentedText
    translation: SegmentedText | None
    snapshot: Snapshot | None
    alignment: Alignment
    segments: list[SegmentPair]
    at: FieldPath = ()  # only a field has one
    figure: FigurePaths | None = None
    places_exercises: bool = False  # so that what follows `:::exercise` is an id, and no title

    def segmented(self, text: str, markup: Markup) -> SegmentedText:
        """Another text that is to stand in this one's place."""
        places = self.places_exercises
        return segment_text(text, markup, is_field=bool(self.at), places_exercises=places)

    def keeps_shape(self, number: int, words: str) -> bool:
        """Whether the source would have the same kinds of segment, with `words` in one of them."""
        if self.source.segments[number].can_hold(words):
            return True
        filled = self.source.filled({number: words}, {})
        return self.segmented(filled, self.source.markup).shape == self.source.shape

    @cached_property
    def strays(self) -> list[Segment]:
        """The translator's segments that line up with nothing."""
        if self.translation is None:
            return []
        known = {*self.alignment.pairs.values(), *self.alignment.removed}
        segments = self.translation.segments
        return [segment for index, segment in enumerate(segments) if index not in known]

    @cached_property
    def layout_mark(self) -> str:
        """Changes with any edit to the translation that is not within a paired segment."""
        if self.translation is None:
            return ""
        return mark(frame_of(self.translation), *(segment.text for segment in self.strays))


class UnitPair:
    """A unit's source and its file in one other language, which may not exist yet."""

    def __init__(
        self, work: CourseWork, original: Original, lang: str, translation: LanguageFile | None
    ) -> None:
        self.work = work
        self.original = original
        self.lang = lang
        self.translation = translation
        self.name = f"{work.course.id}/{original.id}"
        self.lock_line = work.lock.get(lang, original.id, original.parts)
        self.markup = _markup(original.source)
        self.translation_markup = _markup(translation or original.source)

        translated_data = translation.data if translation else None
        self.is_new = not translated_data
        # The hashes of the parts that were translated. None if the translation is not tracked.
        self.recorded = None if self.is_new else self.lock_line.parts
        self.changed_parts: set[str] = set()
        self._displaced_parts: set[str] = set()
        self._snapshots = Snapshots()
        if self.recorded is not None:
            self._compare_with(self.recorded)
        self.is_draft = bool(translation and translation.is_draft)

        self._contexts: Counter[tuple[str, str]] = Counter()
        self.fields = Fields(original, translated_data, self._snapshots)
        self.keyed_parts = original.keyed_parts
        self._displaced_parts |= self.fields.shifted_parts
        self.texts = list(self._texts())
        work.former_sources.present[original.id] = [text.source for text in self.texts]

    @cached_property
    def former_words(self) -> dict[str, str]:
        """What the source's segments have said, by their marks, as far as that was kept."""
        return self.work.former_sources.words(self.original.id)

    @cached_property
    def path(self) -> str:
        """Of the translation's file, whether or not it exists."""
        if self.translation:
            return self.translation.document.path
        folder = self.work.folders.get(self.lang) or language_tag(self.lang)
        within_language = path_in_course(self.original.source.document.path).partition("/")[2]
        return f"{self.work.course.folder}/{folder}/{within_language}"

    @cached_property
    def moved_parts(self) -> set[str]:
        """Those whose texts may have changed places in the translation, unknown to the lock."""
        recorded = self.work.lock.layouts(self.lang, self.original.id)
        if not recorded or self.translation is None:
            return set()
        graded = self.original.graded(self.translation.record)
        moved = moved_parts(graded, recorded)
        if self.changed_parts:
            # Where both sides have changed, nothing tells which revision the translation follows.
            moved |= edited_parts(graded, recorded) & self.changed_parts
        if moved <= {part.key for part in self.original.parts}:
            return moved & self.keyed_parts
        # The translation names its questions otherwise than the source does.
        return self.keyed_parts

    def is_left(self, text: TextPair, pair: SegmentPair) -> bool:
        """Whether a segment is a message that is still to be translated or reviewed."""
        if not pair.source.is_message or (pair.translation and not pair.is_changed):
            return False
        # An accepted text need not line up with its source.
        is_accepted = self.recorded is not None and not self.is_draft and text.translation
        return not is_accepted or pair.part in self.changed_parts or pair.is_changed

    def _compare_with(self, recorded: dict[str, str]) -> None:
        parts = self.original.parts
        self.changed_parts = {change.part for change in changes_since(recorded, parts)}
        # A question that is known by its position may be intact, and yet stand where the
        # translation has another.
        self._displaced_parts = {
            part.key for part in parts if part.key in recorded and recorded[part.key] != part.digest
        }
        self._snapshots = Snapshots(self.lock_line.marks)

    def _texts(self) -> Iterator[TextPair]:
        """In the order in which a reader meets them."""
        fields = [self._field(field) for field in self.fields.all]
        yield from (text for text in fields if text.key in _FIELDS_BEFORE_BODY)
        yield from self._body_and_figures()
        yield from (text for text in fields if text.key not in _FIELDS_BEFORE_BODY)

    def _field(self, field: Field) -> TextPair:
        def segmented(text: str, markup: Markup) -> SegmentedText:
            if field.is_gapped:
                markup = "gapped"
            elif field.is_plain:
                markup = "plain"
            return segment_text(text, markup, is_field=True)

        source = segmented(field.text, self.markup)
        translation = None
        if field.own:
            translation = segmented(field.own, self.translation_markup)
        parts = [field.part] * len(source.segments)
        text = self._pair(field.key, field.former_key, source, translation, parts)
        text.at = field.at
        return text

    def _body_and_figures(self) -> Iterator[TextPair]:
        sections = [part for part in self.original.parts if part.section]
        if not sections:
            return
        places = any(part.key.startswith(f"{EXERCISE}:") for part in self.original.parts)
        body = self.original.source.data[self.markup]
        source = segment_text(body, self.markup, places_exercises=places)
        starts = [part.section.start for part in sections if part.section]
        parts = []
        for segment in source.segments:
            section_index = max(bisect_right(starts, segment.start) - 1, 0)
            parts.append(sections[section_index].key)
        text = self._pair(BODY, BODY, source, self._translated_body(places), parts)
        text.places_exercises = places
        yield text

        side_files = SideFiles(self.work, self.original.source, self.lang, self.path)
        for file in side_files.shown_in(sections):
            yield from self._side_file(file)

    def _translated_body(self, places_exercises: bool) -> SegmentedText | None:
        if self.translation is None:
            return None
        body = self.translation.data.get(self.translation_markup, "")
        if not body.strip():
            return None
        return segment_text(body, self.translation_markup, places_exercises=places_exercises)

    def _side_file(self, file: SideFile) -> Iterator[TextPair]:
        work = self.work
        translation = None
        path_in_site = f"{work.course.folder}/{file.translation}"
        try:
            source = segment_text(work.files.text(file.source), file.markup)
            if file.translation in work.course.assets:
                translation = segment_text(work.files.text(file.translation), file.markup)
                path_in_site = work.files.site_path(file.translation)
        except Unreadable:
            return
        parts = [file.part] * len(source.segments)
        text = self._pair(file.key, file.key, source, translation, parts)
        text.figure = FigurePaths(work.files.site_path(file.source), path_in_site)
        yield text

    def _pair(
        self,
        key: str,
        former_key: str,
        source: SegmentedText,
        translation: SegmentedText | None,
        parts: list[str],
    ) -> TextPair:
        """`parts` has the key of the part that each of the source's segments lies in."""
        snapshot = self._snapshots.get(former_key)
        alignment = align(source, translation, snapshot)
        pairs = []
        for number, (segment, part) in enumerate(zip(source.segments, parts, strict=True)):
            former_mark = alignment.former_marks.get(number)
            counterpart = None
            words = ""
            if translation and number in alignment.pairs:
                counterpart = translation.segments[alignment.pairs[number]]
                if not self._stands_in(segment, counterpart, former_mark):
                    words = counterpart.text
            if self._may_be_of_any_revision(part):
                is_changed = bool(words) and segment.is_message
            else:
                is_in_doubt = part in self.changed_parts or part in self._displaced_parts
                # No part's hash covers subtitles, so their marks alone show a change.
                is_in_doubt |= source.markup == "subtitles" and former_mark is not None
                is_changed = is_in_doubt and former_mark != segment_mark(segment)
            context = self._context(key, part, segment)
            pair = SegmentPair(number, segment, part, context, counterpart, words, is_changed)
            pairs.append(pair)
        return TextPair(key, source, translation, snapshot, alignment, pairs)

    def _may_be_of_any_revision(self, part: str) -> bool:
        """Whether a part needs review, whatever the lock says of its source, before it is current.

        A draft starts as a copy of its source, and a key fits only words that are in their order.
        """
        if self.recorded is not None:
            return part in self.moved_parts
        return self.is_draft or (
            part in self.keyed_parts and part not in self.fields.agreeing_parts
        )

    def _stands_in(self, segment: Segment, counterpart: Segment, former_mark: str | None) -> bool:
        """Whether the translation only holds the source's words until it has its own.

        The same words are a translation if they were accepted as one, or are as short as a name.
        """
        if counterpart.text != segment.text:
            return False
        if self.is_draft:
            return True
        if self.recorded is not None:
            return former_mark == UNTRANSLATED
        return len(segment.text.split()) > WORDS_IN_A_NAME

    def _context(self, key: str, part: str, segment: Segment) -> str:
        """A message's `msgctxt`. It holds no position, so it survives edits elsewhere."""
        section = part.removeprefix(SECTION)
        if key == BODY and section:
            context = f"{self.name} #{section}"
        else:
            context = f"{self.name} {key}"
        self._contexts[context, segment.text] += 1
        repeat = self._contexts[context, segment.text]
        if repeat > 1:
            context += f" [{repeat}]"
        return context


def unit_pairs(work: CourseWork, lang: str, wanted: Collection[str]) -> Iterator[UnitPair]:
    """One for each unit that can be translated into `lang`.

    A figure that several lessons show goes with the first.
    """
    figures: set[FigurePaths] = set()
    for original in work.originals(wanted):
        translation = None
        if lang != original.source.lang:
            translation = work.language_file(original.id, lang)
        if translation is None and work.has(original.id, lang):
            continue  # the file is the source, or cannot be read
        unit = UnitPair(work, original, lang, translation)
        unit.texts = [text for text in unit.texts if text.figure not in figures]
        figures.update(text.figure for text in unit.texts if text.figure)
        yield unit


def units_named_by(contexts: Iterable[str]) -> set[str]:
    """A context starts with `course/unit` and a space.

    Ids may hold spaces too, so the result has some names to spare.
    """
    return {
        context[:end]
        for context in contexts
        for end, character in enumerate(context)
        if character == " "
    }


def _markup(file: LanguageFile) -> Markup:
    if isinstance(file.data, dict) and "html" in file.data:
        return "html"
    return "markdown"
