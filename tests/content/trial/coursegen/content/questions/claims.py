"""A question whose statements are each true or false."""

from typing import Annotated

from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.markup.fragments import compile_field
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import ANSWER, WORDS
from coursegen.model.resolved import Resolved


class ClaimsRecord(QuestionFields, frozen=True):
    claims: Annotated[list[str] | None, WORDS] = None
    truths: Annotated[list[bool] | None, ANSWER] = None


class ClaimsQuestion(Question, frozen=True):
    claims: list[tuple[Fragment, bool]]


class Claims(QuestionKind[ClaimsRecord]):
    name = "claims"
    key = "claims"
    record = ClaimsRecord
    compiled = ClaimsQuestion

    def check(self, question: Resolved[ClaimsRecord]) -> None:
        if len(question.record.claims or []) != len(question.record.truths or []):
            message = "Each claim needs a truth."
            question.error(Code.BAD_QUESTION, message, "List as many.", "truths")

    def compile(self, workspace: Workspace, question: Resolved[ClaimsRecord]) -> ClaimsQuestion:
        texts = [compile_field(workspace, claim) for claim in question.texts("claims")]
        return ClaimsQuestion(claims=list(zip(texts, question.record.truths or [], strict=False)))


KIND = Claims()
