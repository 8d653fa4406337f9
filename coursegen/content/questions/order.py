"""A question whose shuffled steps are put back in order."""

from typing import Annotated

from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind, compare_counts
from coursegen.content.steps import Step, compile_steps, shuffled
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import RICH_ANSWER
from coursegen.model.resolved import Resolved


class OrderRecord(QuestionFields, frozen=True):
    """`steps` are in the right order."""

    steps: Annotated[list[str] | None, RICH_ANSWER] = None


class OrderQuestion(Question, frozen=True):
    """`steps` are in the right order."""

    steps: list[Step]

    @property
    def shuffled(self) -> list[Step]:
        """By the id too, or all questions of one length would be solved by the same moves."""
        return shuffled(self.steps, self.id)


class Order(QuestionKind[OrderRecord]):
    name = "order"
    key = "steps"
    record = OrderRecord
    compiled = OrderQuestion
    script = "exercises/order"

    def check(self, question: Resolved[OrderRecord]) -> None:
        steps = [step.strip() for step in question.record.steps or []]
        if "" in steps:
            hint = "Write it, or remove it."
            question.error(Code.BAD_QUESTION, "A step is empty.", hint, "steps", steps.index(""))
        elif len(set(steps)) < 2:
            hint = "List two or more different steps."
            question.error(Code.BAD_QUESTION, "There is nothing to put in order.", hint, "steps")

    def compare(self, own: Resolved[OrderRecord], source: Resolved[OrderRecord]) -> None:
        compare_counts(own, "steps", own.record.steps, source.record.steps)

    def compile(self, workspace: Workspace, question: Resolved[OrderRecord]) -> OrderQuestion:
        texts = {str(index): text for index, text in enumerate(question.texts("steps"))}
        return OrderQuestion(steps=compile_steps(workspace, texts))


KIND = Order()
