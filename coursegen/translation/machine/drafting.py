"""One run of `i18n translate` for one language: select, ask, and write."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.site import GLOSSARY
from coursegen.translation.course_import import Imported
from coursegen.translation.machine.asking import TRIES, translation_of
from coursegen.translation.machine.chat import BadReply, Chat, Stopped
from coursegen.translation.machine.prompting import glossary_of
from coursegen.translation.machine.replies import Replies
from coursegen.translation.machine.selection import Need, needs_of
from coursegen.translation.machine.writing import write_replies
from coursegen.translation.originals import CourseWork, open_courses
from coursegen.translation.pairs import unit_pairs
from coursegen.translation.precedence import takes_over_course

# So many bad messages on end show a wrong model, and the rest would only cost money.
_MOST_FAILURES_IN_A_ROW = 20


@dataclass
class Drafting:
    """After `run`, the fields from `done` on say what it did."""

    root: str
    lang: str
    replies: Replies
    diagnostics: list[Diagnostic]
    needs: list[Need] = field(default_factory=list)
    done: Imported = field(default_factory=Imported)
    failed: int = 0
    stopped: str = ""  # why the run ended early
    _failures_in_a_row: int = 0

    def select(self, courses: list[CourseWork], wanted: list[str]) -> None:
        """Finds the `needs`, and notes those that are left for a person. It writes nothing."""
        for work in courses:
            units = unit_pairs(work, self.lang, wanted)
            needs = [need for unit in units for need in needs_of(unit)]
            if needs and takes_over_course(work.site, work.course, self.lang):
                raise UsageError(
                    f"'{self.lang}' would become the source language of '{work.course.id}'. "
                    f"Put 'source: {work.course.source}' in its course.yaml first."
                )
            self.needs += needs
        left = Counter((need.unit.path, need.obstacle) for need in self.needs if need.obstacle)
        for (path, obstacle), count in left.items():
            said = f"A person must see to {count:,} of the messages: {obstacle}."
            hint = "Edit the file and accept it, or use 'coursegen i18n export'."
            self.diagnostics.append(Diagnostic(path, 1, "note", Code.NOT_DRAFTED, said, hint=hint))

    def unsent(self, needs: list[Need]) -> list[Need]:
        """Those that are still to be paid for."""
        return [need for need in needs if need.is_for_model and not self.replies.get(need)]

    def run(self, chat: Chat, jobs: int, on_message: Callable[[], None]) -> None:
        """Glossaries go first, so that the lessons can use their terms."""
        needs = [need for need in self.needs if not need.obstacle]
        of_glossaries = [need for need in needs if need.unit.original.id == GLOSSARY]
        of_others = [need for need in needs if need.unit.original.id != GLOSSARY]
        for batch in filter(None, (of_glossaries, of_others)):
            if not self.stopped and self.unsent(batch):
                self._ask_all(self.unsent(batch), chat, jobs, on_message)
            self._write(batch)

    def _ask_all(
        self, needs: list[Need], chat: Chat, jobs: int, on_message: Callable[[], None]
    ) -> None:
        self.replies.prepare()
        # Afresh, for the terms that this run has written. Any fault has been reported already.
        courses = open_courses(self.root, [])
        glossaries = {work.course.id: glossary_of(work, self.lang) for work in courses}

        def ask(need: Need) -> None:
            glossary = glossaries.get(need.unit.work.course.id, {})
            try:
                self.replies.put(need, translation_of(need, glossary, chat))
                self._failures_in_a_row = 0
            except BadReply as fault:
                self._report_failure(need, str(fault), chat)
            except Stopped as reason:
                self._stop(str(reason), chat)

        with ThreadPoolExecutor(jobs) as pool:
            try:
                for future in as_completed([pool.submit(ask, need) for need in needs]):
                    future.result()
                    on_message()
                    if self.stopped:
                        break
            except BaseException:
                chat.close()
                raise
            finally:
                # Replies that are on their way are paid for, so they are awaited and kept.
                pool.shutdown(cancel_futures=True)

    def _stop(self, reason: str, chat: Chat) -> None:
        self.stopped = self.stopped or reason
        chat.close()

    def _report_failure(self, need: Need, fault: str, chat: Chat) -> None:
        said = f"'{need.pair.source.text[:60]}' was left: the last of {TRIES} replies {fault}."
        hint = "Run the command again, try another model, or translate it by hand."
        path = need.unit.original.source.document.path
        self.diagnostics.append(Diagnostic(path, 1, "error", Code.NOT_DRAFTED, said, hint=hint))
        self.failed += 1
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
            self._stop(f"{_MOST_FAILURES_IN_A_ROW} messages in a row had no good reply.", chat)

    def _write(self, needs: list[Need]) -> None:
        names = {need.unit.name for need in needs if need.ready or self.replies.get(need)}
        if names:
            done = write_replies(self.root, self.lang, names, self.replies, self.diagnostics)
            self.done.add(done)
