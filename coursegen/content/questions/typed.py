"""A question whose answer the learner types."""

from typing import Annotated

from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import WORDED_ANSWER
from coursegen.model.resolved import Resolved


class TypedRecord(QuestionFields, frozen=True):
    """`accept` lists the answers that may be typed."""

    accept: Annotated[list[str] | None, WORDED_ANSWER] = None


class TypedQuestion(Question, frozen=True):
    """The first answer in `accept` is the one that is shown."""

    accept: list[str]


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
        return TypedQuestion(accept=question.record.accept or [])

    def identity(self, record: TypedRecord) -> tuple[object, ...]:
        return None, record.accept


KIND = Typed()
