"""Merges a PO file's messages into one text: in place if it can, or else on a copy of the source.

Each message has three wordings: the one that was exported, the PO file's, and the lesson's.
Segments are named by their numbers in the source.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.revisions.lock import UNTRANSLATED
from coursegen.revisions.vouching import accept_command
from coursegen.translation.anchors import anchors_to_pin
from coursegen.translation.authorship import Authorship
from coursegen.translation.comments import with_own_comments
from coursegen.translation.history import History
from coursegen.translation.marks import (
    Snapshot,
    frame_mark,
    frame_of,
    mark,
    segment_mark,
)
from coursegen.translation.pairs import SegmentPair, TextPair, UnitPair
from coursegen.translation.po import Base, PoMessage
from coursegen.translation.segmenting.segments import CODE, SegmentedText, unwrapped
from coursegen.translation.survival import message_fault


class ImportOptions(NamedTuple):
    """What holds for a whole import."""

    lang: str
    po_path: str  # as diagnostics show it
    export_id: str = ""
    may_discard: bool = False  # text of a translation's that lines up with nothing
    may_overwrite: bool = False  # in a conflict
    # Given if no person sends the file: the keys of the messages that a model has written.
    by_model: set[tuple[str, str]] | None = None


class MergeContext(NamedTuple):
    """What the merges of one unit's texts share."""

    unit: UnitPair
    history: History
    options: ImportOptions
    faults: list[Diagnostic]

    def report(self, severity: Severity, code: Code, message: str, hint: str, line: int) -> None:
        """At a line of the PO file."""
        path = self.options.po_path
        self.faults.append(Diagnostic(path, line, severity, code, message, hint=hint))


class _Obstacle(NamedTuple):
    """Why a translation may not be laid out afresh, and what to do about it."""

    reason: str
    hint: str


class Merge:
    """The outcome of merging into one text. Nothing is written: `new_text` is what to write."""

    def __init__(
        self, text: TextPair, messages: dict[int, PoMessage], context: MergeContext
    ) -> None:
        self.text = text
        self.new_text: str | None = None  # None if the translation stays as it is
        self.settled: set[int] = set()  # segments that are now known to say what the source says
        self.rewritten: set[int] = set()  # segments that now have other words
        self.superseded: list[str] = []  # what those had, as it was typed
        self.replaces_unseen = False  # words that were not in the export
        self.is_rebuilt = False  # on a copy of the source

        self._context = context
        self._new: dict[int, str] = {}  # what is to go into each segment
        self._messages = messages
        self._first_line = next((message.line for message in messages.values()), 1)
        for pair in text.segments:
            if pair.source.is_message:
                self._take_message(pair)
            else:
                self._take_wordless(pair)
        self._place_new_texts()

    @property
    def is_in_shape(self) -> bool:
        """Whether the translation now has whatever the source has gained, lost or moved."""
        return self.is_rebuilt or not self.text.alignment.is_reshaped

    @property
    def is_edited(self) -> bool:
        """Whether the text now holds some work that was done in the PO file."""
        edited = (number for number, message in self._messages.items() if message.is_edited)
        return bool(self.rewritten) or not self.settled.isdisjoint(edited)

    def reviewed_words(self) -> Iterator[tuple[SegmentPair, str]]:
        """Each segment that a message has written or confirmed, with that message's words."""
        for number, message in self._messages.items():
            if number in self.settled and message.is_reviewed:
                yield self.text.segments[number], message.translation

    def snapshot(self) -> Snapshot:
        """What to record of the source. It must go on describing the translation's segments."""
        text = self.text
        if not self.is_rebuilt:
            has_changes = self._new or any(pair.is_changed for pair in text.segments)
            if text.snapshot and not has_changes:
                return text.snapshot
            if text.translation and (
                not self.is_in_shape or text.translation.shape != text.source.shape
            ):
                return text.snapshot or Snapshot.of(text.source)
        marks = [self._translated_from(pair) for pair in text.segments]
        return Snapshot(text.source.shape, marks, frame_mark(text.source))

    def _translated_from(self, pair: SegmentPair) -> str:
        """The mark of the source's words that the segment now translates."""
        if pair.number in self.settled or (pair.translation and not pair.is_changed):
            return segment_mark(pair.source)
        return self.text.alignment.former_marks.get(pair.number, UNTRANSLATED)

    def _is_reviewed(self, pair: SegmentPair) -> bool:
        return pair.number in self.settled or pair.number in self._new

    def _take_message(self, pair: SegmentPair) -> None:
        message = self._messages.get(pair.number)
        if message is None or not message.is_reviewed:
            return
        words = message.translation
        if words != pair.source.text:
            words = unwrapped(words, pair.source.syntax)

        if words == pair.translation:
            self.settled.add(pair.number)
        elif self._context.unit.translation is None:
            self._take_words(pair, words, message.line)
        elif mark(words) != message.base.text:
            self._take_edit(pair, words, message)

    def _take_edit(self, pair: SegmentPair, words: str, message: PoMessage) -> None:
        """The PO file has other words than it was given, and than the lesson has."""
        history = self._context.history
        # A platform may put the comments of a new export on the texts that it had.
        is_stale = bool(pair.translation) and not pair.is_changed and history.has(pair, words)
        is_as_exported = Base.of(pair.translation, "").text == message.base.text
        if is_as_exported and not is_stale:
            self._take_words(pair, words, message.line)
        elif self._context.options.may_overwrite or (
            history.is_from_this_file(pair) and not is_stale
        ):
            self.replaces_unseen = True
            self._take_words(pair, words, message.line)
        else:
            said = (
                f"This message conflicts with an edit to {self._context.unit.path}. "
                f"The PO file has '{words}', and that file keeps '{pair.translation}'."
            )
            hint = "Put the better words in that file, or pass --overwrite to take the PO file's."
            self._context.report("warning", Code.NEWER_EDIT, said, hint, message.line)

    def _take_words(self, pair: SegmentPair, words: str, line: int) -> None:
        references = self.text.source.references
        fault = message_fault(pair.source, words, references, self._context.unit.lang)
        if not fault:
            self._new[pair.number] = words
            return
        said = f"The translation {fault}."
        hint = "Keep the source's links, code and formulas as they are. The message was skipped."
        self._context.report("error", Code.BROKEN_MESSAGE, said, hint, line)

    def _take_wordless(self, pair: SegmentPair) -> None:
        """Code follows the source, unless the translator has made it their own."""
        counterpart = pair.counterpart
        is_current = counterpart and (not pair.is_changed or counterpart.text == pair.source.text)
        former_mark = self.text.alignment.former_marks.get(pair.number)
        message = self._messages.get(pair.number)
        is_copy = counterpart is None or counterpart.text == pair.source.text
        if message and is_copy:
            self._new[pair.number] = message.translation  # with another tool's comments
        elif self.text.translation is None or is_current:
            self.settled.add(pair.number)
        elif counterpart is None or segment_mark(counterpart) == former_mark:
            self._new[pair.number] = pair.source.text
        elif pair.source.kind == CODE and self._messages:
            said = (
                f"The source's code has changed in {pair.context}, "
                "where the translation has code of its own."
            )
            unit = self._context.unit
            command = accept_command(unit.work.course.id, unit.original.id, unit.lang)
            hint = f"Update it in the translation's file. Then run: {command}"
            self._context.report("warning", Code.OWN_CODE, said, hint, self._first_line)

    def _place_new_texts(self) -> None:
        text = self.text
        places = text.alignment.pairs
        unplaced = [pair.number for pair in self._newly_worded() if pair.number not in places]
        is_reviewed = all(map(self._is_reviewed, text.segments))
        if unplaced or (text.alignment.is_reshaped and is_reviewed):
            obstacle = self._obstacle()
            if obstacle is None:
                self._rebuild()
                return
            self._report_obstacle(obstacle, unplaced)
        if text.translation:
            self._new = {number: words for number, words in self._new.items() if number in places}
            by_place = {places[number]: words for number, words in self._new.items()}
            self._fill(text.translation, by_place, anchors_to_pin(text.translation, by_place))

    def _newly_worded(self) -> list[SegmentPair]:
        pairs = [self.text.segments[number] for number in self._new]
        return [pair for pair in pairs if pair.source.is_message]

    def _report_obstacle(self, obstacle: _Obstacle, unplaced: list[int]) -> None:
        what = "The source's new layout"
        line = self._first_line
        if unplaced:
            what = f"{len(unplaced)} of the messages"
            line = self._messages[unplaced[0]].line
        said = f"{what} of {self._context.unit.name} found no place: {obstacle.reason}."
        self._context.report("warning", Code.NOT_LINED_UP, said, obstacle.hint, line)

    def _obstacle(self) -> _Obstacle | None:
        text = self.text
        if text.translation is None:
            return None
        exported_layouts = {message.base.layout for message in self._messages.values()}
        is_as_exported = exported_layouts == {text.layout_mark}
        if self._context.options.may_discard and is_as_exported:
            return None
        has_fuzzy = any(
            pair.counterpart and pair.is_changed and not self._is_reviewed(pair)
            for pair in text.segments
        )
        if text.alignment.removed and has_fuzzy:
            return _Obstacle(
                "the source has lost text, and some messages are still fuzzy",
                "Review those, and import again.",
            )
        if not self._has_own_markup(text.translation) and not self._has_own_text():
            return None
        if not is_as_exported:
            return _Obstacle(
                "the translation's file was edited after the export",
                "Export again, and carry the change over.",
            )
        return _Obstacle(
            "the translation has text or markup that its source lacks",
            "Edit its file by hand, "
            "or pass --rebuild to give it the source's layout and drop the rest.",
        )

    def _has_own_markup(self, translation: SegmentedText) -> bool:
        text = self.text
        if translation.markup != text.source.markup:
            return True
        if text.snapshot and frame_mark(translation) == text.snapshot.frame:
            return False
        return bool(_frame_words(translation) - _frame_words(text.source))

    def _has_own_text(self) -> bool:
        kept = {*self._new.values(), *(pair.source.text for pair in self.text.segments)}
        return any(stray.text not in kept for stray in self.text.strays)

    def _rebuild(self) -> None:
        """Fills a copy of the source. Its headings keep the anchors that the translation had."""
        text = self.text
        places = text.alignment.pairs
        counterparts = {pair.number: pair.counterpart for pair in text.segments if pair.counterpart}
        texts = {number: segment.text for number, segment in counterparts.items()} | self._new
        ids = anchors_to_pin(text.source, texts)
        if text.translation:
            all_reworded = dict.fromkeys(places.values(), "")
            derived_ids = anchors_to_pin(text.translation, all_reworded)
            for number in ids.keys() & counterparts.keys():
                ids[number] = counterparts[number].typed_id or derived_ids.get(places[number], "")
        self.is_rebuilt = self._fill(text.source, texts, ids)
        if self.new_text and text.translation and "<!--" in text.translation.text:
            rebuilt = text.segmented(self.new_text, text.source.markup)
            commented = with_own_comments(rebuilt, text.translation, places)
            if text.segmented(commented, rebuilt.markup).shape == rebuilt.shape:
                self.new_text = commented

    def _fill(self, base: SegmentedText, texts: dict[int, str], ids: dict[int, str]) -> bool:
        """Makes the new text from `base`. False if that would change its shape."""
        filled = base.filled(texts, ids)
        if filled != base.text and self.text.segmented(filled, base.markup).shape != base.shape:
            said = f"A translation in {self._context.unit.name} would change the text's layout."
            hint = (
                "Look for a message that starts or ends with markup. That text was left as it was."
            )
            self._context.report("error", Code.BROKEN_MESSAGE, said, hint, self._first_line)
            return False
        if self.text.translation is None or filled != self.text.translation.text:
            self.new_text = filled
        self.settled.update(self._new)
        for pair in self._newly_worded():
            self.rewritten.add(pair.number)
            self._context.history.record(pair, self._new[pair.number])
        for number in self._new:
            former = self.text.segments[number].counterpart
            if former and self.text.translation and self._may_supersede(self.text.segments[number]):
                self.superseded.append(self.text.translation.text[former.start : former.end])
        return True

    def _may_supersede(self, pair: SegmentPair) -> bool:
        """A person has seen the words that they replace. Nobody has seen what a machine does."""
        is_persons = pair.source.is_message and bool(pair.translation)
        if self._context.options.by_model is None or not is_persons:
            return True
        return Authorship(self._context.unit.lock_line).is_by_machine(pair.translation)


def _frame_words(text: SegmentedText) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", frame_of(text)))
