"""A question with options, of which one or several are right."""

from typing import Annotated
from zlib import crc32

from coursegen.content.options import Option, OptionRecord, compile_option
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import ANSWER, OWN_SETTING, WORDS
from coursegen.model.resolved import Resolved


class MarkedOptionRecord(OptionRecord, frozen=True):
    """`correct: true` marks a right option, in place of the question's `answer`."""

    correct: Annotated[bool | None, ANSWER] = None
    source_place: Annotated[int | None, OWN_SETTING] = None  # see `revisions.layouts`


class ChoiceRecord(QuestionFields, frozen=True):
    """`answer` counts from 0. A list makes it multiple choice."""

    options: Annotated[list[str | MarkedOptionRecord] | None, WORDS] = None
    answer: Annotated[int | list[int] | None, ANSWER] = None


class ChoiceQuestion(Question, frozen=True):
    """`answer` has the position of each right option."""

    options: list[Option]
    answer: list[int]
    multiple: bool

    @property
    def options_on_paper(self) -> list[Option]:
        """An author who relies on `shuffle` may always write the right option first."""
        if not self.shuffle:
            return self.options
        return sorted(self.options, key=lambda option: crc32((self.id + option.text).encode()))


class Choice(QuestionKind[ChoiceRecord]):
    name = "choice"
    key = "options"
    record = ChoiceRecord
    compiled = ChoiceQuestion

    def states_answer(self, stated: ChoiceRecord) -> bool:
        return stated.answer is not None or bool(_marked(stated))

    def check(self, question: Resolved[ChoiceRecord]) -> None:
        if len(question.record.options or []) < 2:
            hint = "Give it two or more 'options', or 'accept' for a typed answer."
            message = "The question has nothing to choose from."
            question.error(Code.BAD_QUESTION, message, hint, "options")
            return
        _check_answer(question)
        _check_texts(question)

    def compare(self, own: Resolved[ChoiceRecord], source: Resolved[ChoiceRecord]) -> None:
        ours, theirs = own.record, source.record
        count = len(theirs.options or [])
        if ours.options is not None and len(ours.options) != count:
            _report_other_count(own, len(ours.options), count)
        elif self.states_answer(ours) and _answers(own) != _answers(source):
            message = f"The answer is {_key(own)} here and {_key(source)} in the source."
            hint = "Leave 'answer' and 'correct' out to inherit it."
            own.warn(Code.TRANSLATION_MISMATCH, message, hint, "answer")

    def compile(self, workspace: Workspace, question: Resolved[ChoiceRecord]) -> ChoiceQuestion:
        record = question.record
        positions = range(len(record.options or []))
        return ChoiceQuestion(
            options=[compile_option(workspace, question, "options", index) for index in positions],
            answer=_answers(question),
            multiple=isinstance(_key(question), list),
        )

    def identity(self, record: ChoiceRecord) -> tuple[object, ...]:
        options: list[object] = []
        for option in record.options or []:
            if isinstance(option, str):
                options.append(option)
            elif option.correct is not None and option.why is None:
                # Marking a bare text as correct must not cost learners their scores.
                options.append(option.text)
            else:
                options.append({"text": option.text, "why": option.why})
        return options, None


def _marked(record: ChoiceRecord) -> list[int]:
    options = enumerate(record.options or [])
    return [index for index, option in options if not isinstance(option, str) and option.correct]


def _own_marks(question: Resolved[ChoiceRecord]) -> list[int]:
    marked = _marked(question.record)
    return [index for index in marked if question.is_own("options", index, "correct")]


def _key(question: Resolved[ChoiceRecord]) -> int | list[int]:
    """As `answer` would say it. A translation's own marks are never mixed with its source's."""
    marked = _own_marks(question)
    if not marked and question.record.answer is not None:
        return question.record.answer
    marked = marked or _marked(question.record)
    if len(marked) == 1:
        return marked[0]
    return marked


def _answers(question: Resolved[ChoiceRecord]) -> list[int]:
    key = _key(question)
    if isinstance(key, int):
        return [key]
    return sorted(set(key))


def _check_answer(question: Resolved[ChoiceRecord]) -> None:
    count = len(question.record.options or [])
    hint = f"Options count from 0, so the answer is from 0 to {count - 1}."
    answers = _answers(question)
    if not answers:
        message = "The question has no 'answer'."
        question.error(Code.MISSING_KEY, message, "Mark the right option with 'correct: true'.")
    if _own_marks(question) and question.record.answer is not None and question.is_own("answer"):
        message = "The question has both 'answer' and an option marked 'correct'."
        question.error(Code.BAD_QUESTION, message, "Keep one of them.", "answer")
    for answer in answers:
        if not 0 <= answer < count and question.is_own("answer"):
            message = f"The answer is {answer}, but the question has {count} options."
            question.error(Code.ANSWER_RANGE, message, hint, "answer")


def _check_texts(question: Resolved[ChoiceRecord]) -> None:
    answers = _answers(question)
    first_with_text: dict[str, int] = {}
    for index in range(len(question.record.options or [])):
        place = question.place.inside("options", index)
        option = question.text("options", index, "text")
        if option is None or not option.text.strip():
            place.error(Code.MISSING_KEY, "The option has no 'text'.", "Add its text.")
            continue
        first = first_with_text.setdefault(option.text.strip(), index)
        if first == index:
            continue
        message = f"Options {first} and {index} are the same."
        if (first in answers) == (index in answers):
            place.warn(Code.DUPLICATE_OPTION, message, "Change or remove one.")
        else:
            # A learner could be marked wrong for the right words.
            place.error(Code.DUPLICATE_OPTION, message, "Change or remove one.")


def _report_other_count(own: Resolved[ChoiceRecord], ours: int, theirs: int) -> None:
    counts = f"The question has {ours} options and its source {theirs}"
    if not KIND.states_answer(own.record):
        message = f"{counts}, so the answer cannot be inherited."
        hint = "Translate each option, in the source's order."
        own.error(Code.TRANSLATION_MISMATCH, message, hint, "options")
    else:
        own.warn(Code.TRANSLATION_MISMATCH, f"{counts}.", "Bring the two into line.", "options")


KIND = Choice()
