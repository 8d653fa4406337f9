"""Turns a PO file into ordinary lesson files.

A message only ever picks a place that the course already has.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from coursegen.load.records import parse_record
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Document
from coursegen.model.site import Site
from coursegen.publish.single_file import write_file
from coursegen.revisions.layouts import Layouts, layouts_of
from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.authorship import after_import
from coursegen.translation.by_text import TextMatcher
from coursegen.translation.history import History
from coursegen.translation.merging import Merge, MergeContext
from coursegen.translation.originals import CourseWork
from coursegen.translation.pairs import BODY, UnitPair, unit_pairs, units_named_by
from coursegen.translation.po import PoFile, PoMessage
from coursegen.translation.precedence import takes_over_lesson
from coursegen.translation.recording import lock_line_after
from coursegen.translation.records import record_text
from coursegen.translation.refusals import copy_refusal, file_refusal, unit_refusal
from coursegen.translation.set_aside import copy_path, loses_words

_SHOWN_OF_A_CODE = 10


class _Change(NamedTuple):
    """What is to be written for one unit."""

    files: dict[str, str]  # by path in the site, in the order of writing
    lock_line: LockLine


@dataclass
class Import:
    """One import of a PO file. After `run`, the fields from `written` on say what it did."""

    po: PoFile
    po_path: str  # as diagnostics show it
    lang: str
    may_discard: bool  # text of a translation's that lines up with nothing
    diagnostics: list[Diagnostic]
    may_overwrite: bool = False  # in a conflict
    is_verbose: bool = False
    # Given if no person sends the file: the keys of the messages that a model has written.
    by_model: set[tuple[str, str]] | None = None
    written: list[str] = field(default_factory=list)
    drafts: set[str] = field(default_factory=set)  # files that are still not published
    copies: dict[str, str] = field(default_factory=dict)  # where a file's former text is kept
    updated: int = 0  # messages
    placed: set[int] = field(default_factory=set)  # the lines of the messages that have a source
    unplaced: int = 0  # edited messages that have none
    faults: Counter[Code] = field(default_factory=Counter)  # with those that are not shown

    def run(self, courses: list[CourseWork]) -> None:
        """Writes each unit that the file has a reviewed translation for, and the courses' locks.

        The caller holds `taking_turn` from before it opens the courses.
        """
        foreign = [message for message in self.po.messages.values() if not message.has_our_context]
        matcher = TextMatcher(foreign)
        wanted: set[str] = set()
        if not any(message.is_reviewed for message in foreign):
            wanted = units_named_by(context for context, _ in self.po.messages)
        for work in courses:
            units = unit_pairs(work, self.lang, wanted)
            changes = [self._merge(unit, self._messages_for(unit, matcher)) for unit in units]
            self._write(work, [change for change in changes if change])
        self._report_unplaced()
        if self.written:
            self._warn_if_unlisted(courses[0].site)

    def _messages_for(
        self, unit: UnitPair, matcher: TextMatcher
    ) -> dict[str, dict[int, PoMessage]]:
        """By the key of a text, and the number of a segment in it."""
        messages: dict[str, dict[int, PoMessage]] = {text.key: {} for text in unit.texts}
        for text in unit.texts:
            for pair in text.segments:
                message = self.po.messages.get(pair.message_key) or matcher.find(unit, text, pair)
                if message:
                    messages[text.key][pair.number] = message
                    self.placed.add(message.line)
        return messages

    def _merge(self, unit: UnitPair, messages: dict[str, dict[int, PoMessage]]) -> _Change | None:
        paired = [
            (text.segments[number], message)
            for text in unit.texts
            for number, message in messages[text.key].items()
        ]
        if not any(message.is_reviewed for _, message in paired):
            return None
        history = History(unit.lock_line, self.po_path, self.po.export_id)
        history.compare(paired)
        context = MergeContext(unit, history, self.may_discard, self.may_overwrite, self._report)
        merges = [Merge(text, messages[text.key], context) for text in unit.texts]
        updated = sum(len(merge.rewritten) for merge in merges)
        if unit.translation is None and not updated:
            return None
        files = self._checked_files(unit, merges)
        if files is None:
            return None
        self.updated += updated
        if unit.is_draft:
            self.drafts.add(unit.path)
        lock_line = lock_line_after(unit, merges, history)
        settled = [
            (merge.text.segments[number], message.translation)
            for merge in merges
            for number, message in messages[merge.text.key].items()
            if number in merge.settled and message.is_reviewed
        ]
        lock_line = after_import(unit, lock_line, settled, self.by_model)
        if lock_line.parts is not None:
            lock_line = replace(lock_line, layouts=_layouts_after(unit, files))
        if not files and lock_line.parts == unit.lock_line.parts:
            # So that importing a file again leaves the lock as it is.
            lock_line = replace(lock_line, words=unit.lock_line.words)
        if not files and lock_line == unit.lock_line:
            return None
        return _Change(files, lock_line)

    def _checked_files(self, unit: UnitPair, merges: list[Merge]) -> dict[str, str] | None:
        """All of a unit's new files, or else None, having said why."""
        work = unit.work
        refusal = unit_refusal(unit, merges)
        if refusal:
            self.diagnostics.append(refusal.diagnostic(unit.path))
            return None
        source_lang = unit.original.source.lang
        becomes_source = takes_over_lesson(work.site, work.course, self.lang, source_lang)
        files = _new_files(unit, merges, is_whole=becomes_source)
        for path, text in files.items():
            refusal = file_refusal(unit, path, text)
            if refusal:
                self.diagnostics.append(refusal.diagnostic(path))
                return None
        copies = {}
        for path, text in _former_texts(unit, merges, files):
            copy = copy_path(path, text)
            refusal = copy_refusal(unit, copy)
            if refusal:
                self.diagnostics.append(refusal.diagnostic(path))
                return None
            copies[copy] = text
            self.copies[path] = copy
        if becomes_source:
            self._note_new_source(unit)
        return copies | files

    def _write(self, work: CourseWork, changes: list[_Change]) -> None:
        """The lock is told first, so that the next command can finish its lines after a crash."""
        work.save_lock()  # with what an interrupted command has left
        work.lock.expect((change.lock_line, change.files) for change in changes)
        copies = set(self.copies.values())
        for change in changes:
            for path, text in change.files.items():
                if write_file(f"{work.site.root}/{path}", text) and path not in copies:
                    self.written.append(path)
            work.lock.put(change.lock_line)
        work.save_lock()

    def _report(self, severity: Severity, code: Code, message: str, hint: str, line: int) -> None:
        self.faults[code] += 1
        if self.is_verbose or self.faults[code] <= _SHOWN_OF_A_CODE:
            diagnostic = Diagnostic(self.po_path, line, severity, code, message, hint=hint)
            self.diagnostics.append(diagnostic)

    @property
    def unlisted(self) -> int:
        """How many faults have no diagnostic, since many of their kind have."""
        if self.is_verbose:
            return 0
        return sum(max(count - _SHOWN_OF_A_CODE, 0) for count in self.faults.values())

    def _report_unplaced(self) -> None:
        reviewed = [message for message in self.po.messages.values() if message.is_reviewed]
        unplaced = [message for message in reviewed if message.line not in self.placed]
        edited = [message for message in unplaced if message.is_edited]
        self.unplaced = len(edited)
        hint = "The source has changed since, or the file is another site's. Export again."
        if unplaced and len(unplaced) == len(reviewed):
            said = f"No source has any of this file's {len(reviewed):,} translated messages."
            self._report("error", Code.UNKNOWN_MESSAGE, said, hint, unplaced[0].line)
            return
        for message in edited:
            said = f"No source has this message, so it was skipped: '{message.source[:60]}'."
            self._report("warning", Code.UNKNOWN_MESSAGE, said, hint, message.line)

    def _warn_if_unlisted(self, site: Site) -> None:
        if site.settings.languages and self.lang not in site.languages:
            said = f"'{self.lang}' is not one of the site's languages, so it is not published yet."
            hint = "Add it to the end of 'languages'."
            self.diagnostics.append(
                Diagnostic("coursegen.yaml", 1, "warning", Code.UNLISTED_LANGUAGE, said, hint=hint)
            )

    def _note_new_source(self, unit: UnitPair) -> None:
        said = (
            f"This file is now the lesson's source in place of '{unit.original.source.lang}': "
            f"'{self.lang}' comes first."
        )
        hint = "It holds the answers and code too. Make further changes here."
        self.diagnostics.append(Diagnostic(unit.path, 1, "note", Code.NEW_SOURCE, said, hint=hint))


def _layouts_after(unit: UnitPair, files: dict[str, str]) -> Layouts:
    kind = unit.original.kind
    if kind is None:
        return {}
    record = unit.translation and unit.translation.record
    if unit.path in files:
        record = parse_record(Document(unit.path, files[unit.path]), kind.shape).record
    return layouts_of(kind.graded(record))


def _new_files(unit: UnitPair, merges: list[Merge], *, is_whole: bool) -> dict[str, str]:
    """By path, the text of each translated figure and of the unit's own file, if they change."""
    files = {}
    fields = {}
    body = None
    for merge in merges:
        if merge.new_text is None:
            continue
        if merge.text.at:
            fields[merge.text.at] = merge.new_text
        elif merge.text.key == BODY:
            body = merge.new_text
        elif merge.text.figure and merge.new_text:
            files[merge.text.figure.translation] = merge.new_text
    record = record_text(unit, fields, body, is_whole=is_whole)
    if unit.translation is None or record != unit.translation.document.text:
        files[unit.path] = record
    return files


def _former_texts(
    unit: UnitPair, merges: list[Merge], files: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """The path and the present text of each file that would lose something unforeseen."""
    texts = {}
    if unit.translation:
        texts[unit.path] = unit.translation.document.text
    for text in unit.texts:
        if text.figure and text.translation:
            texts[text.figure.translation] = text.translation.text
    superseded = [words for merge in merges for words in merge.superseded]
    replaces_unseen = any(merge.replaces_unseen for merge in merges)
    for path, before in texts.items():
        if path in files and (replaces_unseen or loses_words(before, files[path], superseded)):
            yield path, before
