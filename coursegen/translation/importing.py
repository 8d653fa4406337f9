"""Turns a PO file into ordinary lesson files. A message only ever picks a place that the course already has."""

import os
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from coursegen.load.languages import describe_language
from coursegen.load.revision import SECTION
from coursegen.markup.svg_file import svg_markup
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest
from coursegen.model.document import Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.model.site import COURSE_TEXTS
from coursegen.pipeline.unit import UnitCompiler
from coursegen.publish.single_file import is_inside, write_file
from coursegen.translation.lock import Entry
from coursegen.translation.marks import Traces
from coursegen.translation.merging import Merge, Rules
from coursegen.translation.originals import CourseWork
from coursegen.translation.po import PoFile
from coursegen.translation.precedence import takes_over_course, takes_over_lesson
from coursegen.translation.records import record_text
from coursegen.translation.sheets import BODY, Pairing, pairings, units_named_by

# For a part that is half one revision of the source and half another, so that it matches neither.
_NO_REVISION = "0"


@dataclass
class Import:
    po: PoFile
    po_path: str  # as diagnostics show it
    lang: str
    may_discard: bool
    diagnostics: list[Diagnostic]
    written: list[str] = field(default_factory=list)
    drafts: set[str] = field(default_factory=set)
    updated: int = 0

    def run(self, courses: list[CourseWork]) -> None:
        unknown = {
            key: item
            for key, item in self.po.messages.items()
            if item.translation and not item.is_fuzzy
        }
        wanted = units_named_by({context for context, _ in self.po.messages})
        for work in courses:
            try:
                for pairing in pairings(work, self.lang, wanted):
                    keys = [
                        (line.context, line.slot.text)
                        for sheet in pairing.sheets
                        for line in sheet.lines
                    ]
                    if [key for key in keys if unknown.pop(key, None)]:
                        self._import(pairing)
            finally:
                work.save_lock()
        for item in unknown.values():
            hint = "The source has changed since the export, or the file is another site's. Export again."
            said = f"No source has this message, so it was skipped: '{item.source[:60]}'."
            self._report("warning", Code.UNKNOWN_MESSAGE, said, hint, item.line)
        if (
            self.written
            and courses[0].site.settings.languages
            and self.lang not in courses[0].site.languages
        ):
            said = f"'{self.lang}' is not one of the site's languages, so it is not published yet."
            hint = "Add it to the end of 'languages'."
            self.diagnostics.append(
                Diagnostic("coursegen.yaml", 1, "warning", Code.UNLISTED_LANGUAGE, said, hint=hint)
            )

    def _report(self, severity: Severity, code: Code, message: str, hint: str, line: int) -> None:
        self.diagnostics.append(Diagnostic(self.po_path, line, severity, code, message, hint=hint))

    def _refuse(self, path: str, code: Code, reason: str, hint: str) -> None:
        self.diagnostics.append(
            Diagnostic(path, 1, "error", code, f"This file was not written: {reason}", hint=hint)
        )

    def _import(self, pairing: Pairing) -> None:
        work, course = pairing.work, pairing.work.course
        rules = Rules(
            self.po,
            set(pairing.entry.imported.split()),
            bool(pairing.own),
            self.may_discard,
            self._report,
        )
        merges = [Merge(sheet, rules) for sheet in pairing.sheets]
        if pairing.own is None and not any(merge.rewritten for merge in merges):
            return
        body = next((merge.text for merge in merges if merge.sheet.key == BODY), None)
        if (
            pairing.own_markup != pairing.markup
            and body is None
            and any(merge.text for merge in merges)
        ):
            reason = f"it is in {pairing.own_markup}, and its source in {pairing.markup}."
            self._refuse(
                pairing.path, Code.NOT_LINED_UP, reason, "Translate its body, and pass --rebuild."
            )
            return
        if takes_over_course(work.site, course, self.lang):
            reason = f"'{self.lang}' would become the course's source language."
            self._refuse(
                pairing.path,
                Code.BAD_LANGUAGE,
                reason,
                f"Put 'source: {course.source}' in course.yaml first.",
            )
            return

        source = pairing.original.source.lang
        becomes_source = takes_over_lesson(work.site, course, self.lang, source)
        texts = {
            merge.sheet.at: merge.text
            for merge in merges
            if merge.sheet.at and merge.text is not None
        }
        files = {
            merge.sheet.paths[1]: merge.text for merge in merges if merge.sheet.paths and merge.text
        }
        files[pairing.path] = record_text(pairing, texts, body, is_whole=becomes_source)
        if pairing.own and files[pairing.path] == pairing.own.document.text:
            del files[pairing.path]
        if all(self._may_write(pairing, path, text) for path, text in files.items()):
            self.written += [
                path for path, text in files.items() if write_file(f"{work.site.root}/{path}", text)
            ]
            self.drafts |= {pairing.path} if pairing.own and pairing.own.is_draft else set()
            self.updated += sum(len(merge.rewritten) for merge in merges)
            if (entry := _entry(pairing, merges)) != pairing.entry:
                work.lock.put(entry)
            if becomes_source:
                said = f"This file is now the lesson's source in place of '{source}': '{self.lang}' comes first."
                hint = "It holds the answers and code too. Make further changes here."
                self.diagnostics.append(
                    Diagnostic(pairing.path, 1, "note", Code.NEW_SOURCE, said, hint=hint)
                )

    def _may_write(self, pairing: Pairing, path: str, text: str) -> bool:
        root, course = pairing.work.site.root, pairing.work.course
        was_read = (pairing.own and path == pairing.path) or path in course.assets.values()
        if not is_inside(root, course.folder, path):
            self._refuse(
                path,
                Code.SYMLINK,
                "it lies behind a symbolic link.",
                "Put a copy in the link's place.",
            )
        elif not was_read and os.path.lexists(os.path.join(root, path)):
            self._refuse(
                path, Code.DUPLICATE_FILE, "something else has its name.", "Move that away."
            )
        elif fault := _fault(pairing, path, text):
            self._refuse(path, *fault)
        else:
            return True
        return False


def _fault(pairing: Pairing, path: str, text: str) -> tuple[Code, str, str] | None:
    """The code, message and hint of the first error that the build would find in the new file."""
    work = pairing.work
    if pairing.original.id == COURSE_TEXTS:
        return None
    if path != pairing.path:
        try:
            svg_markup(text)
        except Unreadable as fault:
            return fault.code, fault.message, "Check the tags in the figure's labels."
        return None
    source = pairing.original.source
    unit = replace(work.course.units[pairing.original.id], accepted={})
    unit = replace(unit, files={source.lang: source.document.path, pairing.lang: path})
    languages = {
        pairing.lang: describe_language(LanguageRecord(pairing.lang))
    } | work.site.languages
    with TemporaryDirectory(prefix="coursegen-") as root:
        for name, content in ((source.document.path, source.document.text), (path, text)):
            os.makedirs(os.path.dirname(f"{root}/{name}"), exist_ok=True)
            with open(f"{root}/{name}", "w", encoding="utf-8") as file:
                file.write(content)
        versions = UnitCompiler(
            root, unit, languages, work.site.embeds, work.files, digest
        ).compile()
    errors = (item for item in versions[pairing.lang].diagnostics if item.severity == "error")
    return next(((item.code, item.message, item.hint) for item in errors), None)


def _entry(pairing: Pairing, merges: list[Merge]) -> Entry:
    """A part becomes current once each of its messages is reviewed and in place."""
    imported = " ".join(sorted(each for merge in merges for each in merge.imported))
    is_new, recorded = not (pairing.own and pairing.own.data), pairing.recorded or {}
    open_parts, reviewed, changed = set(), set(), set()
    # The hashes that these parts had no longer describe what the translation holds there.
    rewritten = {
        item.part for item in pairing.fields.all if item.own and item.key != item.former_key
    }
    for merge in merges:
        for line in merge.sheet.lines:
            if line.number not in merge.settled or not merge.is_in_shape:
                open_parts.add(line.part)
            if line.is_changed or merge.is_rebuilt or pairing.recorded is None:
                reviewed.add(line.part)
            if line.is_changed:
                changed.add(line.part)
                if line.number in merge.rewritten:
                    rewritten.add(line.part)
    # That an untracked translation went out and came back untouched does not show that it is current.
    if (
        pairing.recorded is None
        and not is_new
        and (open_parts or not any(merge.rewritten for merge in merges))
    ):
        return Entry(pairing.lang, pairing.original.id, None, "", imported)

    # A change that no message shows, such as to an answer or a picture, is for `accept` to confirm.
    done = (
        {part.key for part in pairing.original.parts} if pairing.recorded is None else reviewed
    ) - open_parts
    before, now = set(recorded.values()), {part.digest for part in pairing.original.parts}
    doubted = pairing.changed_parts | (changed & open_parts)
    parts = {}
    for part in pairing.original.parts:
        if part.key in done or (part.digest in before and part.key not in doubted):
            parts[part.key] = part.digest
        elif part.key in rewritten or recorded.get(part.key) in now:
            parts[part.key] = _NO_REVISION
        elif part.key in recorded:
            parts[part.key] = recorded[part.key]
    if not all(merge.is_in_shape for merge in merges):
        parts |= {
            key: old
            for key, old in recorded.items()
            if key.startswith(SECTION) and key not in parts
        }
    traces = [(merge.sheet.key, trace) for merge in merges if (trace := merge.trace())]
    return Entry(
        pairing.lang,
        pairing.original.id,
        parts,
        Traces.stored([*traces, *pairing.fields.traces]),
        imported,
    )
