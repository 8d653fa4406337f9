"""Turns a PO file into ordinary lesson files.

A message only ever picks a place that the course already has.
"""

from collections import Counter
from dataclasses import dataclass, field

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import Site
from coursegen.translation.by_text import TextMatcher
from coursegen.translation.course_import import CourseImport, Imported, Messages
from coursegen.translation.merging import ImportOptions
from coursegen.translation.originals import CourseWork
from coursegen.translation.po import PoFile
from coursegen.translation.spreading import for_each_course

_SHOWN_OF_A_CODE = 10


@dataclass
class Import:
    """One import of a PO file. After `run`, the fields from `done` on say what it did."""

    po: PoFile
    options: ImportOptions
    diagnostics: list[Diagnostic]
    is_verbose: bool = False
    done: Imported = field(default_factory=Imported)
    unplaced: int = 0  # edited messages that have no source
    faults: Counter[Code] = field(default_factory=Counter)  # with those that are not shown

    def run(self, courses: list[CourseWork]) -> None:
        """Writes each unit that the file has a reviewed translation for, and the courses' locks.

        The caller holds `taking_turn` from before it opens the courses.
        """
        for work in courses:
            work.save_lock()  # with what an interrupted command has left
        for done in self._import(courses):
            self.done.add(done)
        for fault in self.done.faults:
            self._show(fault)
        self._report_unplaced()
        if self.done.written:
            self._warn_if_unlisted(courses[0].site)

    def _import(self, courses: list[CourseWork]) -> list[Imported]:
        by_course: dict[str, Messages] = {}
        for key, message in self.po.messages.items():
            by_course.setdefault(message.context.partition("/")[0], {})[key] = message
        inputs = [by_course.get(work.course.id, {}) for work in courses]
        foreign = [message for message in self.po.messages.values() if not message.has_our_context]
        if not any(message.is_reviewed for message in foreign):
            return for_each_course(CourseImport(self.options).run, courses, inputs)
        # Any course may have any of these messages, so each worker would need them all.
        job = CourseImport(self.options, TextMatcher(foreign))
        return list(map(job.run, courses, inputs))

    def _show(self, fault: Diagnostic) -> None:
        self.faults[fault.code] += 1
        if self.is_verbose or self.faults[fault.code] <= _SHOWN_OF_A_CODE:
            self.diagnostics.append(fault)

    @property
    def unlisted(self) -> int:
        """How many faults have no diagnostic, since many of their kind have."""
        if self.is_verbose:
            return 0
        return sum(max(count - _SHOWN_OF_A_CODE, 0) for count in self.faults.values())

    def _report_unplaced(self) -> None:
        def report(severity: Severity, said: str, line: int) -> None:
            hint = "The source has changed since, or the file is another site's. Export again."
            path = self.options.po_path
            self._show(Diagnostic(path, line, severity, Code.UNKNOWN_MESSAGE, said, hint=hint))

        reviewed = [message for message in self.po.messages.values() if message.is_reviewed]
        unplaced = [message for message in reviewed if message.line not in self.done.placed]
        edited = [message for message in unplaced if message.is_edited]
        self.unplaced = len(edited)
        if unplaced and len(unplaced) == len(reviewed):
            said = f"No source has any of this file's {len(reviewed):,} translated messages."
            report("error", said, unplaced[0].line)
            return
        for message in edited:
            said = f"No source has this message, so it was skipped: '{message.source[:60]}'."
            report("warning", said, message.line)

    def _warn_if_unlisted(self, site: Site) -> None:
        lang = self.options.lang
        if site.settings.languages and lang not in site.languages:
            said = f"'{lang}' is not one of the site's languages, so it is not published yet."
            hint = "Add it to the end of 'languages'."
            self.diagnostics.append(
                Diagnostic("coursegen.yaml", 1, "warning", Code.UNLISTED_LANGUAGE, said, hint=hint)
            )
