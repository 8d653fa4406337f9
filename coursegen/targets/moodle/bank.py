"""The bank: a category for each section, with its lessons' questions and then its checkpoint's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import msgpack

from coursegen.model.codes import Code
from coursegen.model.compiled import Written
from coursegen.model.site import ASSESSMENTS, FINAL
from coursegen.render.jobs import Files, Job, LinkedUnit
from coursegen.render.planner import Planner
from coursegen.render.resolver import Resolver
from coursegen.targets.moodle import names
from coursegen.targets.moodle.attachments import FILES, Attachments
from coursegen.targets.moodle.entry import Entry
from coursegen.targets.moodle.question_types import QuestionTypes
from coursegen.targets.moodle.report import Note, Report, without_repeats
from coursegen.targets.moodle.xml import plain, question_element

if TYPE_CHECKING:
    from coursegen.render.outline import EntryView, SectionView
    from coursegen.render.renderer import Renderer

BANK = "bank.xml"
REPORT = "report"
OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by coursegen -->\n<quiz>\n'


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        unit_names = [entry.id for entry in edition.entries]
        if edition.assessment_places:
            unit_names.append(ASSESSMENTS)
        summaries = [planner.summary(edition, name) for name in unit_names]
        # No lesson is in a bank, so a link to one stays as text.
        units = [LinkedUnit(each.blob, [None] * len(each.links)) for each in summaries]
        assets = [asset for summary in summaries for asset in summary.assets]
        yield Job("bank", edition.lang, edition.id, units=units, data=(unit_names, assets))


def render(renderer: Renderer, job: Job) -> Files:
    bank = _Bank(renderer, job)
    yield BANK, "".join([OPENING, *bank.elements(), "</quiz>\n"])
    yield REPORT, msgpack.encode(Report(bank.count, without_repeats(bank.notes)))


class _Bank:
    def __init__(self, renderer: Renderer, job: Job) -> None:
        unit_names, assets = job.data
        self.count = 0
        self.notes: list[Note] = []
        self._renderer = renderer
        self._course = renderer.course(job)
        self._page = renderer.page(job, BANK, root=FILES, is_indexed=False)
        self._units = dict(zip(unit_names, job.units, strict=True))
        self._attachments = Attachments(renderer, assets)
        self._gettext = renderer.strings(job.lang).gettext

    def elements(self) -> Iterator[str]:
        """The language is in the top category's name, so that one Moodle course can hold all."""
        language = self._renderer.context.languages[self._page.lang]
        path = [names.category(self._course.title.text, language.tag)]
        final = names.category(self._gettext("Final assessment"))
        yield from self._sections(self._course.sections, path, taken={final})
        if self._course.final_url:
            yield from _in_category([*path, final], self._assessment(FINAL, "final"))

    def _sections(
        self, sections: list[SectionView], path: list[str], taken: set[str]
    ) -> Iterator[str]:
        for section in sections:
            if section.title is None:
                yield from self._section(section, path, taken)
                continue
            name = names.category(section.title.text)
            # Moodle would merge two of one name, and passes over one called "top".
            if name in taken or name in ("", "top"):
                name = names.category(section.title.text, section.id)
            taken.add(name)
            yield from self._section(section, [*path, name], set())

    def _section(self, section: SectionView, path: list[str], taken: set[str]) -> Iterator[str]:
        questions = [each for lesson in section.entries for each in self._lesson(lesson)]
        yield from _in_category(path, questions)
        checkpoint = names.category(self._gettext("Checkpoint"))
        if checkpoint in taken:
            checkpoint = names.category(checkpoint, section.id)
        if section.checkpoint_url:
            taken.add(checkpoint)
        yield from self._sections(section.sections, path, taken)
        if section.checkpoint_url:
            questions = self._assessment(section.id, f"checkpoint/{section.id}")
            yield from _in_category([*path, checkpoint], questions)

    def _lesson(self, lesson: EntryView) -> list[str]:
        html = Resolver(self._page, self._units[lesson.id])
        items = {f"{lesson.id}/{each.id}": ("question", each) for each in html.unit.quiz}
        for each in html.unit.exercises:
            items[f"{lesson.id}/exercise/{each.id}".removesuffix("/")] = "exercise", each
        number = names.padded(lesson.number, len(self._course.sequence))
        return self._questions(html, items, f"{number}.", lesson.title.text)

    def _assessment(self, section: str, folder: str) -> list[str]:
        html = Resolver(self._page, self._units[ASSESSMENTS])
        items = {f"{folder}/{each.id}": ("question", each) for each in html.unit.quizzes[section]}
        return self._questions(html, items, "", "")

    def _questions(
        self, html: Resolver, items: dict[str, tuple[str, Any]], prefix: str, title: str
    ) -> list[str]:
        """`items` are questions and exercises, each with that word, by its id in the course."""
        elements = []
        paths = set()
        for position, (item_id, (noun, item)) in enumerate(items.items(), 1):
            label = names.Label(item_id, prefix + names.padded(position, len(items)), title)
            entry = Entry(html, item.written, label, self._attachments, self.notes)
            if element := self._question(entry, noun, item):
                elements.append(element)
                paths.add(item.written.path)
        if elements:
            self._note_translation(html, paths)
        self.count += len(elements)
        return elements

    def _question(self, entry: Entry, noun: str, item: Any) -> str:
        """Its kind's template in the `moodle` layer says what it becomes."""
        if f"templates/moodle/{item.template}" not in self._renderer.context.theme.files:
            entry.leave_out(f"Moodle has no counterpart of this kind of {noun}.")
            return ""
        variables = {noun: item, "html": entry.html, "moodle": QuestionTypes(entry)}
        return self._renderer.render_template(item.template, self._page.variables | variables)

    def _note_translation(self, html: Resolver, paths: set[str]) -> None:
        """What the site tells readers, and a bank cannot. `paths` hold the unit's questions."""
        unit = html.unit
        if unit.lang != self._page.lang or paths != {unit.path}:
            message = "The bank has questions of this file in the source's language."
            hint = "Translate and accept them, or leave them out of the quiz."
        elif unit.is_by_machine:
            message = "Hints and feedback here may be machine translation that nobody has accepted."
            hint = "Read them before learners do."
        else:
            return
        self.notes.append(Note(Written(unit.path), Code.DIFFERS_IN_MOODLE, message, hint))


def _in_category(path: list[str], questions: list[str]) -> Iterator[str]:
    if questions:
        yield question_element("category", [plain("category", names.category_path(path))])
        yield from questions
