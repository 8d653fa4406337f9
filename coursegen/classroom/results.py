"""A class's results in one course."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from coursegen.classroom.export import Entries, Key, Quiz, Result
from coursegen.classroom.learners import Learner, add_entry
from coursegen.classroom.syllabus import LESSON_KINDS, Asked, Part, Syllabus


class Outcome(NamedTuple):
    """Of one learner at one question."""

    is_first_right: bool
    is_last_right: bool


class Standing(NamedTuple):
    """Of one learner in one lesson or assessment."""

    is_finished: bool
    solved: int
    outcomes: dict[str, Outcome]  # of the questions that were answered
    result: Result | None
    lacks_first_tries: bool

    @property
    def right(self) -> int:
        return sum(outcome.is_last_right for outcome in self.outcomes.values())


class Row(NamedTuple):
    """One learner. Both lists are in the order of the syllabus's."""

    learner: Learner
    lessons: list[Standing]
    assessments: list[Standing]
    last_active: date | None  # None if the learner has not started
    left_out: int  # answers to questions that the syllabus lacks

    @property
    def finished(self) -> int:
        return sum(lesson.is_finished for lesson in self.lessons)

    @property
    def solved(self) -> int:
        return sum(lesson.solved for lesson in self.lessons)

    @property
    def answered(self) -> int:
        return sum(len(lesson.outcomes) for lesson in self.lessons)

    @property
    def right(self) -> int:
        return sum(lesson.right for lesson in self.lessons)

    @property
    def wrong_at_first(self) -> int:
        outcomes = (each for lesson in self.lessons for each in lesson.outcomes.values())
        return sum(not outcome.is_first_right for outcome in outcomes)


class Miss(NamedTuple):
    """A question, with numbers of learners."""

    part: Part
    question: Asked
    answered: int
    wrong_at_first: int
    still_wrong: int


class Results(NamedTuple):
    """`misses` has the question that most learners missed first."""

    syllabus: Syllabus
    rows: list[Row]
    misses: list[Miss]

    @property
    def lacks_first_tries(self) -> bool:
        standings = (each for row in self.rows for each in (*row.lessons, *row.assessments))
        return any(standing.lacks_first_tries for standing in standings)


def results_of(syllabus: Syllabus, learners: list[Learner]) -> Results:
    """Each of the learners gets a row."""
    rows = [_row(syllabus, learner) for learner in learners]
    misses: list[Miss] = []
    for index, part in enumerate(syllabus.lessons):
        misses += _misses(part, [row.lessons[index] for row in rows])
    for index, part in enumerate(syllabus.assessments):
        misses += _misses(part, [row.assessments[index] for row in rows])
    misses.sort(key=lambda miss: (-miss.wrong_at_first, -miss.still_wrong, miss.answered))
    return Results(syllabus, rows, misses)


def _row(syllabus: Syllabus, learner: Learner) -> Row:
    entries = _present_entries(syllabus, learner)
    last_active = None
    if entries:
        last_active = date.fromtimestamp(max(entry.at for entry in entries.values()) / 1000)
    lessons = [_in_lesson(part, entries) for part in syllabus.lessons]
    assessments = [_in_assessment(part, entries) for part in syllabus.assessments]
    counted = sum(len(standing.outcomes) for standing in (*lessons, *assessments))
    return Row(learner, lessons, assessments, last_active, _count_answered(entries) - counted)


def _count_answered(entries: Entries) -> int:
    answered: set[tuple[bool, str, str]] = set()
    for key, entry in entries.items():
        verdicts = {}
        if key.kind == "quiz":
            verdicts = _quiz_verdicts(entry.value)
        elif key.kind in ("first-answers", "first-attempt", "attempt"):
            verdicts = _verdicts(entry.value)
        answered.update((key.kind in LESSON_KINDS, key.subject, name) for name in verdicts)
    return len(answered)


def _present_entries(syllabus: Syllabus, learner: Learner) -> Entries:
    """Those of the course, with no course in their keys and with its lessons' present ids."""
    entries: Entries = {}
    for old, entry in learner.courses.get(syllabus.id, {}).items():
        subject = old.subject
        if old.kind in LESSON_KINDS:
            subject = syllabus.renames.get(subject, subject)
        add_entry(entries, Key(old.kind, "", subject, old.part), entry)
    return entries


def _value(entries: Entries, kind: str, part: Part, exercise: str = "") -> Any:
    entry = entries.get(Key(kind, "", part.id, exercise))
    return entry.value if entry else None


def _in_lesson(lesson: Part, entries: Entries) -> Standing:
    solved = {name for name in lesson.exercises if _value(entries, "solved", lesson, name)}
    # Once a lone exercise is one of a list, it may be any of those that are solved.
    if lesson.exercises and not solved and _value(entries, "solved", lesson):
        solved = {""}
    first = _verdicts(_value(entries, "first-answers", lesson))
    last = _quiz_verdicts(_value(entries, "quiz", lesson))
    return Standing(
        is_finished=bool(_value(entries, "finished", lesson)),
        solved=len(solved),
        outcomes=_outcomes(lesson, first, last),
        result=None,
        lacks_first_tries=not last.keys() <= first.keys(),
    )


def _in_assessment(assessment: Part, entries: Entries) -> Standing:
    first = _verdicts(_value(entries, "first-attempt", assessment))
    last = _verdicts(_value(entries, "attempt", assessment))
    result = _value(entries, "assessment", assessment)
    return Standing(
        is_finished=bool(result and result.passed),
        solved=0,
        outcomes=_outcomes(assessment, first, last),
        result=result,
        lacks_first_tries=bool(result or last) and not first,
    )


def _verdicts(answers: dict[str, Any] | None) -> dict[str, bool]:
    checked = (answers or {}).items()
    return {name: answer.is_right for name, answer in checked if answer.is_right is not None}


def _quiz_verdicts(quiz: Quiz | None) -> dict[str, bool]:
    """The first release stored only the right answers, so there the rest count as wrong."""
    if quiz is None:
        return {}
    checked = quiz.questions if quiz.checked is None else quiz.checked
    return dict.fromkeys(checked, False) | dict.fromkeys(quiz.correct, True)


def _outcomes(part: Part, first: dict[str, bool], last: dict[str, bool]) -> dict[str, Outcome]:
    """Where only one of the two is known, as after Try again, it stands for both."""
    earliest, latest = last | first, first | last
    return {
        name: Outcome(earliest[name], latest[name]) for name in latest if name in part.questions
    }


def _misses(part: Part, standings: list[Standing]) -> Iterator[Miss]:
    by_question: dict[str, list[Outcome]] = defaultdict(list)
    for standing in standings:
        for name, outcome in standing.outcomes.items():
            by_question[name].append(outcome)
    for name, question in part.questions.items():
        outcomes = by_question[name]
        wrong_at_first = sum(not outcome.is_first_right for outcome in outcomes)
        still_wrong = sum(not outcome.is_last_right for outcome in outcomes)
        if wrong_at_first or still_wrong:
            yield Miss(part, question, len(outcomes), wrong_at_first, still_wrong)
