"""A question whose answer the learner types."""

from typing import Annotated

from coursegen.content.boxes import Box, box_for_words
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import SETTING, WORDED_ANSWER
from coursegen.model.resolved import Resolved


class TypedRecord(QuestionFields, frozen=True):
    """`accept` lists the answers that may be typed."""

    accept: Annotated[list[str] | None, WORDED_ANSWER] = None
    exact: Annotated[bool | None, SETTING] = None


class TypedQuestion(Question, frozen=True):
    """It has one box to type in."""

    box: Box


class Typed(QuestionKind[TypedRecord]):
    name = "typed"
    key = "accept"
    record = TypedRecord
    compiled = TypedQuestion

    def check(self, question: Resolved[TypedRecord]) -> None:
        if not all(answer.strip() for answer in question.record.accept or []):
            question.error(
                Code.BAD_QUESTION, "An accepted answer is empty.", "Remove it.", "accept"
            )

    def compile(self, workspace: Workspace, question: Resolved[TypedRecord]) -> TypedQuestion:
        record = question.record
        languages = question.place_of("accept").origin.language, workspace.origin.language
        return TypedQuestion(box=box_for_words(record.accept or [], *languages, bool(record.exact)))

    def identity(self, record: TypedRecord) -> tuple[object, ...]:
        return None, record.accept


KIND = Typed()
