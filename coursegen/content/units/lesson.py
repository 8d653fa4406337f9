"""A lesson: a body, with its summary, takeaways, questions, exercises and further reading."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import UNSET
from msgspec.structs import replace

from coursegen.assets.lookup import CourseAssets
from coursegen.content import lesson_rules
from coursegen.content.directive import directives_of
from coursegen.content.exercise import AnyExercise
from coursegen.content.exercise_list import (
    Exercises,
    compile_exercises,
    exercise_parts,
    graded_exercises,
    resolve_exercises,
)
from coursegen.content.lesson_record import LessonRecord
from coursegen.content.quiz import AnyQuestion, Quiz, compile_quiz, resolve_quiz, with_sound_answers
from coursegen.content.quiz_rules import check_quiz
from coursegen.content.units.kind import Outcome, UnitKind
from coursegen.load.inherit import resolve
from coursegen.load.records import Loaded
from coursegen.markup.borrowing import Borrowing
from coursegen.markup.fragments import Body, compile_body, compile_field_with_text, compile_link
from coursegen.markup.workspace import Workspace
from coursegen.markup.writing_systems import measure
from coursegen.model.codes import Code
from coursegen.model.compiled import TAKEAWAYS_ID, CompiledUnit, Fragment, Passage, Summary, Text
from coursegen.model.document import FieldPath
from coursegen.model.fields import stated_fields
from coursegen.model.resolved import Place, Resolved, Rich
from coursegen.revisions.layouts import Graded, graded_questions
from coursegen.revisions.parts import (
    Part,
    exercise_key,
    part_of,
    question_key,
    question_parts,
    section_parts,
)

_QUIZ_IN_LOCK = "question"
# The lock holds parts in this order, and any other field after them.
_PART_ORDER = ("title", "summary", "body", "quiz", "takeaways", "exercise", "further")


class Lesson(CompiledUnit, frozen=True, tag=True):
    """`description` is the summary as plain text."""

    description: str
    summary: Fragment
    body: Fragment
    takeaways: list[Fragment]
    quiz: list[AnyQuestion]
    placed: list[str]  # ids of the questions that the body shows
    exercises: list[AnyExercise]  # in the order of the page
    further: list[Fragment]
    words: int
    minutes: int
    params: dict[str, Any]

    def questions_named(self, name: str) -> list[AnyQuestion]:
        """The one with that id, unless it is left out."""
        return [question for question in self.quiz if question.id == name]


class ResolvedLesson(NamedTuple):
    """A lesson, once it has inherited what it omits."""

    fields: Resolved[LessonRecord]
    quiz: Quiz
    exercises: Exercises


class SourceLesson(NamedTuple):
    """What a translation takes from its source."""

    lesson: ResolvedLesson
    title: Text
    is_lower_title: bool  # its title is a leading heading below h1, so a translation's is too


class LessonKind(UnitKind[LessonRecord, SourceLesson]):
    name = "lesson"
    shape = LessonRecord
    compiled = Lesson

    def is_html(self, record: LessonRecord) -> bool:
        return record.html is not None

    def compile(
        self,
        workspace: Workspace,
        record: LessonRecord,
        loaded: Loaded[LessonRecord],
        source: SourceLesson | None,
    ) -> Outcome[SourceLesson]:
        resolved = _resolve(workspace, record, source and source.lesson)
        listed_title = workspace.unit.listed_titles.get(workspace.lang, "")
        stated_title = " ".join((record.title or listed_title).split())
        any_level = not stated_title and not workspace.unit.listed_titles
        if source:
            any_level = source.is_lower_title
        lesson, body = _compile(workspace, resolved, stated_title, loaded.params, any_level)
        lesson_rules.check_toc(resolved.fields, workspace.headings)
        title = _title(workspace, stated_title or body.title, source)
        summary = _summarise(workspace, resolved, lesson, title)
        return Outcome(lesson, summary, SourceLesson(resolved, title, body.is_lower_title))

    def as_source(
        self, workspace: Workspace, record: LessonRecord, loaded: Loaded[LessonRecord]
    ) -> SourceLesson:
        title = Text(record.title or workspace.unit.id, workspace.lang)
        return SourceLesson(_resolve(workspace, record, None), title, is_lower_title=False)

    def parts(
        self, record: LessonRecord, files: CourseAssets, folders: Sequence[str]
    ) -> list[Part]:
        found: dict[str, list[Part]] = {key: [] for key in _PART_ORDER}
        found["body"] = section_parts(record.body, self.is_html(record), files, folders)
        found["quiz"] = question_parts(_QUIZ_IN_LOCK, record.quiz or [])
        found["exercise"] = exercise_parts(record.exercise or [])
        for field, value in stated_fields(record):
            is_hashed = field.declared.role != "setting" and not field.declared.is_body
            is_unused = field.key == "description" and record.summary is not None
            if value and is_hashed and not is_unused and field.key not in ("quiz", "exercise"):
                key = self.part_at(None, (field.key,))
                found[key] = [part_of(key, value)]
        return [part for parts in found.values() for part in parts]

    def graded(self, record: LessonRecord) -> list[Graded]:
        questions = graded_questions(_QUIZ_IN_LOCK, record.quiz or [])
        return questions + graded_exercises(record.exercise or [])

    def part_at(self, data: Any, at: FieldPath) -> str:
        if at[0] == "quiz":
            return question_key(_QUIZ_IN_LOCK, data["quiz"][at[1]].get("id"), int(at[1]))
        if at[0] == "exercise":
            exercise = data["exercise"]
            if isinstance(exercise, list):
                exercise = exercise[int(at[1])]
            return exercise_key(exercise.get("id"))
        if at[0] == "description":
            return "summary"
        return str(at[0])


def _resolve(
    workspace: Workspace, record: LessonRecord, source: ResolvedLesson | None
) -> ResolvedLesson:
    """Inherits and checks. Questions and exercises inherit by their kinds."""
    place = Place(workspace.origin, ())
    if source is None:
        source = ResolvedLesson(Resolved(record, place), [], [])
        fields = source.fields
    else:
        lesson_rules.compare_lesson(Resolved(record, place), source.fields.record)
        without_practice = replace(record, quiz=None, exercise=None)
        fields = resolve(LessonRecord, without_practice, place, source.fields)

    quiz = resolve_quiz(record.quiz, place.inside("quiz"), source.quiz)
    check_quiz(quiz, place.inside("quiz"), source.quiz)
    quiz = with_sound_answers(workspace, quiz, source.quiz, _QUIZ_IN_LOCK)

    exercises = []
    if record.exercise is UNSET:
        exercises = source.exercises
    elif record.exercise:
        exercises = resolve_exercises(workspace, record.exercise, source.exercises)

    has_practice = bool(quiz or exercises or record.exercise)
    lesson_rules.check_lesson(fields, workspace.unit, has_practice=has_practice)
    return ResolvedLesson(fields, quiz, exercises)


def _compile(
    workspace: Workspace,
    resolved: ResolvedLesson,
    title: str,
    params: dict[str, Any],
    any_level: bool,
) -> tuple[Lesson, Body]:
    fields = resolved.fields
    record = resolved.fields.record
    workspace.question_ids = {each.typed_id or each.id: each.id for each in resolved.quiz}
    workspace.exercise_ids = [each.id for each in resolved.exercises if each.id]
    if workspace.exercise_ids:
        workspace.directives = directives_of(workspace.settings.components, places_exercises=True)
    body = compile_body(workspace, _text(fields, record.body_key), title, any_level=any_level)
    summary, description = compile_field_with_text(workspace, _text(fields, record.summary_key))
    takeaways = [compile_field_with_text(workspace, text) for text in fields.texts("takeaways")]
    quiz = compile_quiz(workspace, resolved.quiz)
    exercises = compile_exercises(workspace, resolved.exercises)

    opening, *sections = body.passages or [Passage("", "", "")]
    workspace.passages += [Passage("", "", f"{description}\n{opening.text}".strip()), *sections]
    if takeaways:
        takeaways_text = "\n".join(text for _, text in takeaways)
        workspace.passages.append(Passage(TAKEAWAYS_ID, "", takeaways_text))
    words, minutes = _length(record, body.passages)
    lesson = Lesson(
        description=" ".join(description.split()),
        summary=summary,
        body=body.html,
        takeaways=[html for html, _ in takeaways],
        quiz=quiz,
        placed=workspace.placed,
        exercises=exercises,
        further=_compile_further(workspace, fields),
        words=words,
        minutes=minutes,
        params=params,
    )
    return lesson, body


def _text(fields: Resolved[LessonRecord], key: str) -> Rich:
    return fields.text(key) or fields.place.inside(key).holding("")


def _compile_further(workspace: Workspace, fields: Resolved[LessonRecord]) -> list[Fragment]:
    links = []
    for index in range(len(fields.record.further or [])):
        if url := fields.text("further", index, "url"):
            title = fields.text("further", index, "title")
            links.append(compile_link(workspace, title or url, url))
    return links


def _length(record: LessonRecord, passages: list[Passage]) -> tuple[int, int]:
    """Words, and minutes to read them: counted, unless the record states them."""
    words, minutes = measure(" ".join([f"{each.heading} {each.text}" for each in passages]))
    if record.words is not None:
        if words:
            minutes *= record.words / words
        words = record.words
    if record.read_minutes is not None and 0 <= record.read_minutes < lesson_rules.LARGEST_COUNT:
        minutes = record.read_minutes
    return words, max(1, round(minutes))


def _title(workspace: Workspace, own: str, source: SourceLesson | None) -> Text:
    wording = workspace.wording
    is_unfinished = isinstance(wording, Borrowing) and wording.is_unfinished
    is_copy = is_unfinished and source and own == source.title.text
    if own and not is_copy:
        return Text(own, workspace.lang)
    if source:
        return source.title
    for lang, title in workspace.unit.listed_titles.items():
        return Text(title, lang)
    message = "The lesson has no title, so its id is shown."
    hint = "Add 'title', or start the body with a heading."
    Place(workspace.origin, ("title",)).warn(Code.MISSING_TITLE, message, hint)
    return Text(workspace.unit.id, workspace.lang)


def _summarise(
    workspace: Workspace, resolved: ResolvedLesson, lesson: Lesson, title: Text
) -> Summary:
    fields, record = resolved.fields, resolved.fields.record
    graded = {exercise.id for exercise in lesson.exercises if exercise.graded}
    return replace(
        workspace.blank_summary(),
        title=title,
        kind=record.kind or "lesson",
        description=lesson.description,
        order=record.order,
        minutes=lesson.minutes,
        questions=len(lesson.quiz),
        exercises=[exercise.id for exercise in resolved.exercises if exercise.id in graded],
        draft=record.draft,
        fallback=record.fallback,
        aliases={
            normalize("NFC", alias): fields.place.inside("aliases", index).line
            for index, alias in enumerate(record.aliases)
        },
    )


KIND = LessonKind()
