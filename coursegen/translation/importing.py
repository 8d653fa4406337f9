"""Turns a PO file into ordinary lesson files.

A message only ever picks a place that the course already has.
"""

from dataclasses import dataclass, field

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import Site
from coursegen.publish.single_file import write_file
from coursegen.revisions.vouching import accept_command
from coursegen.translation.merging import Merge, MergeContext
from coursegen.translation.originals import CourseWork
from coursegen.translation.pairs import BODY, UnitPair, unit_pairs, units_named_by
from coursegen.translation.po import PoFile
from coursegen.translation.precedence import takes_over_lesson
from coursegen.translation.recording import lock_line_after
from coursegen.translation.records import record_text
from coursegen.translation.refusals import file_refusal, unit_refusal


@dataclass
class Import:
    """One import of a PO file. After `run`, the last three fields say what it did."""

    po: PoFile
    po_path: str  # as diagnostics show it
    lang: str
    may_discard: bool  # text of a translation's that lines up with nothing
    diagnostics: list[Diagnostic]
    written: list[str] = field(default_factory=list)
    drafts: set[str] = field(default_factory=set)  # files that are still not published
    updated: int = 0  # messages

    def run(self, courses: list[CourseWork]) -> None:
        """Writes each unit that the file has a reviewed translation for, and the courses' locks."""
        unclaimed = {
            key: message
            for key, message in self.po.messages.items()
            if message.translation and not message.is_fuzzy
        }
        wanted = units_named_by({context for context, _ in self.po.messages})
        for work in courses:
            try:
                for unit in unit_pairs(work, self.lang, wanted):
                    keys = {pair.message_key for text in unit.texts for pair in text.segments}
                    claimed = [unclaimed.pop(key) for key in keys if key in unclaimed]
                    if claimed:
                        self._import(unit)
            finally:
                work.save_lock()
        for message in unclaimed.values():
            said = f"No source has this message, so it was skipped: '{message.source[:60]}'."
            hint = (
                "The source has changed since the export, or the file is another site's. "
                "Export again."
            )
            self._report("warning", Code.UNKNOWN_MESSAGE, said, hint, message.line)
        if self.written:
            self._warn_if_unlisted(courses[0].site)

    def _report(self, severity: Severity, code: Code, message: str, hint: str, line: int) -> None:
        self.diagnostics.append(Diagnostic(self.po_path, line, severity, code, message, hint=hint))

    def _warn_if_unlisted(self, site: Site) -> None:
        if site.settings.languages and self.lang not in site.languages:
            said = f"'{self.lang}' is not one of the site's languages, so it is not published yet."
            hint = "Add it to the end of 'languages'."
            self.diagnostics.append(
                Diagnostic("coursegen.yaml", 1, "warning", Code.UNLISTED_LANGUAGE, said, hint=hint)
            )

    def _import(self, unit: UnitPair) -> None:
        work = unit.work
        context = MergeContext(
            self.po,
            imported=set(unit.lock_line.imported.split()),
            file_exists=unit.translation is not None,
            may_discard=self.may_discard,
            accept_command=accept_command(work.course.id, unit.original.id, self.lang),
            report=self._report,
        )
        merges = [Merge(text, context) for text in unit.texts]
        updated = sum(len(merge.rewritten) for merge in merges)
        if unit.translation is None and not updated:
            return
        refusal = unit_refusal(unit, merges)
        if refusal:
            self.diagnostics.append(refusal.diagnostic(unit.path))
            return
        source_lang = unit.original.source.lang
        becomes_source = takes_over_lesson(work.site, work.course, self.lang, source_lang)
        if not self._write(unit, _new_files(unit, merges, is_whole=becomes_source)):
            return

        self.updated += updated
        if unit.is_draft:
            self.drafts.add(unit.path)
        lock_line = lock_line_after(unit, merges)
        if lock_line != unit.lock_line:
            work.lock.put(lock_line)
        if becomes_source:
            self._note_new_source(unit)

    def _write(self, unit: UnitPair, files: dict[str, str]) -> bool:
        """Writes all of a unit's files, or else none and says why."""
        for path, text in files.items():
            refusal = file_refusal(unit, path, text)
            if refusal:
                self.diagnostics.append(refusal.diagnostic(path))
                return False
        for path, text in files.items():
            if write_file(f"{unit.work.site.root}/{path}", text):
                self.written.append(path)
        return True

    def _note_new_source(self, unit: UnitPair) -> None:
        said = (
            f"This file is now the lesson's source in place of '{unit.original.source.lang}': "
            f"'{self.lang}' comes first."
        )
        hint = "It holds the answers and code too. Make further changes here."
        self.diagnostics.append(Diagnostic(unit.path, 1, "note", Code.NEW_SOURCE, said, hint=hint))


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
