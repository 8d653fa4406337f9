"""Merges a PO file's messages into one course, and writes its files and its lock."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from coursegen.load.records import parse_record
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Document
from coursegen.publish.single_file import write_file
from coursegen.revisions.layouts import layouts_of
from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.authorship import after_import
from coursegen.translation.by_text import TextMatcher
from coursegen.translation.history import History
from coursegen.translation.merging import ImportOptions, Merge, MergeContext
from coursegen.translation.originals import CourseWork
from coursegen.translation.pairs import BODY, UnitPair, unit_pairs, units_named_by
from coursegen.translation.po import PoMessage
from coursegen.translation.precedence import takes_over_lesson
from coursegen.translation.recording import lock_line_after
from coursegen.translation.records import record_text
from coursegen.translation.refusals import Refused, check_copy, check_fields, check_file, check_unit
from coursegen.translation.set_aside import copy_path, loses_words

Messages = dict[tuple[str, str], PoMessage]
"""By context and source."""
_Found = dict[str, dict[int, PoMessage]]
"""A unit's messages, by the key of a text and the number of a segment in it."""


@dataclass
class Imported:
    """What an import has done."""

    written: list[str] = field(default_factory=list)
    drafts: set[str] = field(default_factory=set)  # files that are still not published
    copies: dict[str, str] = field(default_factory=dict)  # where a file's former text is kept
    updated: int = 0  # messages
    placed: set[int] = field(default_factory=set)  # the lines of the messages that have a source
    faults: list[Diagnostic] = field(default_factory=list)  # of the PO file

    def add(self, other: "Imported") -> None:
        self.written += other.written
        self.drafts |= other.drafts
        self.copies |= other.copies
        self.updated += other.updated
        self.placed |= other.placed
        self.faults += other.faults


class _Change(NamedTuple):
    """What is to be written for one unit."""

    lock_line: LockLine
    files: dict[str, str]  # by path in the site, in the order of writing


@dataclass
class CourseImport:
    """The `matcher` has any messages whose contexts say nothing."""

    options: ImportOptions
    matcher: TextMatcher | None = None

    def run(self, work: CourseWork, messages: Messages) -> Imported:
        done = Imported()
        wanted: set[str] = set()
        if self.matcher is None:
            wanted = units_named_by(context for context, _ in messages)
            if not wanted:
                return done
        changes = []
        for unit in unit_pairs(work, self.options.lang, wanted):
            found = self._messages_for(unit, messages)
            done.placed.update(each.line for text in found.values() for each in text.values())
            try:
                changes.append(self._merge(unit, found, done))
            except Refused as refusal:
                work.diagnostics.append(refusal.diagnostic)
        if self.matcher:
            done.placed |= self.matcher.code.used
        _write(work, [change for change in changes if change], done)
        return done

    def _messages_for(self, unit: UnitPair, messages: Messages) -> _Found:
        found: _Found = {text.key: {} for text in unit.texts}
        for text in unit.texts:
            for pair in text.segments:
                message = None
                if pair.source.is_message:
                    message = messages.get(pair.message_key)
                if message is None and self.matcher:
                    message = self.matcher.find(unit, text, pair)
                if message:
                    found[text.key][pair.number] = message
        return found

    def _merge(self, unit: UnitPair, found: _Found, done: Imported) -> _Change | None:
        paired = [
            (text.segments[number], message)
            for text in unit.texts
            for number, message in found[text.key].items()
        ]
        if not any(message.is_reviewed for _, message in paired):
            return None
        history = History(unit.lock_line, self.options.po_path, self.options.export_id)
        history.compare(paired)
        context = MergeContext(unit, history, self.options, done.faults)
        merges = [Merge(text, found[text.key], context) for text in unit.texts]
        updated = sum(len(merge.rewritten) for merge in merges)
        if unit.translation is None and not updated:
            return None

        files, record = _checked_files(unit, merges, done)
        done.updated += updated
        if unit.is_draft:
            done.drafts.add(unit.path)
        line = lock_line_after(unit, merges, history)
        if line.parts is not None:
            line = replace(line, layouts=layouts_of(unit.original.graded(record)))
        settled = [each for merge in merges for each in merge.reviewed_words()]
        line = after_import(unit, line, settled, self.options.by_model)
        if not files and line.parts == unit.lock_line.parts:
            # So that importing a file again leaves the lock as it is.
            line = replace(line, words=unit.lock_line.words, replaced=unit.lock_line.replaced)
        if not files and line == unit.lock_line:
            return None
        return _Change(line, files)


def _checked_files(
    unit: UnitPair, merges: list[Merge], done: Imported
) -> tuple[dict[str, str], Any]:
    """All of a unit's new files, and the record that it will then have. Raises `Refused`."""
    work = unit.work
    check_unit(unit, merges)
    becomes_source = takes_over_lesson(work.site, work.course, unit.lang, unit.original.source.lang)
    files = _new_files(unit, merges, is_whole=becomes_source)
    for path, text in files.items():
        check_file(unit, path, text)
    record = unit.translation and unit.translation.record
    if unit.original.kind and unit.path in files:
        loaded = parse_record(Document(unit.path, files[unit.path]), unit.original.kind.shape)
        check_fields(unit, loaded)
        record = loaded.record
    former = _former_texts(unit, merges, files)
    copies = {path: copy_path(path, text) for path, text in former.items()}
    for path, copy in copies.items():
        check_copy(unit, path, copy)
    done.copies |= copies
    if becomes_source:
        work.diagnostics.append(_new_source_note(unit))
    return {copies[path]: text for path, text in former.items()} | files, record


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


def _former_texts(unit: UnitPair, merges: list[Merge], files: dict[str, str]) -> dict[str, str]:
    """By path, the present text of each file that would lose something unforeseen."""
    texts = {}
    if unit.translation:
        texts[unit.path] = unit.translation.document.text
    for text in unit.texts:
        if text.figure and text.translation:
            texts[text.figure.translation] = text.translation.text
    superseded = [words for merge in merges for words in merge.superseded]
    replaces_unseen = any(merge.replaces_unseen for merge in merges)
    return {
        path: before
        for path, before in texts.items()
        if path in files and (replaces_unseen or loses_words(before, files[path], superseded))
    }


def _new_source_note(unit: UnitPair) -> Diagnostic:
    said = (
        f"This file is now the lesson's source in place of '{unit.original.source.lang}': "
        f"'{unit.lang}' comes first."
    )
    hint = "It holds the answers and code too. Make further changes here."
    return Diagnostic(unit.path, 1, "note", Code.NEW_SOURCE, said, hint=hint)


def _write(work: CourseWork, changes: list[_Change], done: Imported) -> None:
    """The lock is told first, so that the next command can finish its lines after a crash."""
    work.lock.expect(changes)
    copies = set(done.copies.values())
    for change in changes:
        for path, text in change.files.items():
            if write_file(f"{work.site.root}/{path}", text) and path not in copies:
                done.written.append(path)
        work.lock.put(change.lock_line)
    work.save_lock()
