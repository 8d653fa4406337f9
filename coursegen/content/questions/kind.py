"""What every kind of question has, and what each must say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Sized
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment, Written
from coursegen.model.fields import NAME, OWN_SETTING, REMARK, SETTING, WORDS, Record, stated_fields
from coursegen.model.resolved import Resolved


class QuestionFields(Record, frozen=True):
    """The keys of every question. A kind's record adds its own, each optional and declared."""

    id: Annotated[str | None, NAME] = None
    q: Annotated[str | None, WORDS] = None
    why: Annotated[str | None, REMARK] = None
    shuffle: Annotated[bool | None, SETTING] = None
    hint: Annotated[str | None, REMARK] = None
    points: Annotated[int | None, SETTING] = None
    source_place: Annotated[int | None, OWN_SETTING] = None  # see `revisions.layouts`


class Question(Struct, frozen=True, kw_only=True, tag=True):
    """A compiled question. A kind's own type adds what its template shows."""

    id: str = ""  # the same in every language, and wherever the question moves
    written: Written = Written()
    template: str = ""
    script: str = ""
    q: Fragment = ""
    why: Fragment = ""
    shuffle: bool = False
    hint: Fragment = ""
    points: int = 1


R = TypeVar("R", bound=QuestionFields)


class QuestionKind(ABC, Generic[R]):
    """The theme has its `templates/questions/NAME.html` and `js/questions/NAME.js`."""

    name: str
    key: str  # a question that states this key is of this kind
    record: type[R]
    compiled: type[Question]
    script = ""  # another script than its own, as in `questions/typed`
    needs_q = True

    @abstractmethod
    def check(self, question: Resolved[R]) -> None:
        """Reports what is wrong with a question, once it has inherited what it omits."""

    @abstractmethod
    def compile(self, workspace: Workspace, question: Resolved[R]) -> Question:
        """The kind's own fields. Those of every question are filled in afterwards."""

    def compare(self, own: Resolved[R], source: Resolved[R]) -> None:
        """Reports where a translation, before it inherits, disagrees with its source."""
        return

    def keeps_key(self, own: R, source: R) -> bool:
        """Whether a translation's words make the same answers right. If not, it is not shown."""
        return True

    def states_answer(self, stated: R) -> bool:
        """Whether a question, before it inherits, holds the whole of its own answer."""
        return any(field.declared.role == "answer" for field, _ in stated_fields(stated))

    def identity(self, record: R) -> tuple[object, ...]:
        """With `q`, what tells a question that has no id from the others.

        Learners' scores are stored under its hash, so a released kind's must never change.
        """
        stated = {field.key: value for field, value in stated_fields(record)}
        return (msgspec.to_builtins(stated.get(self.key)),)


def compare_counts(
    own: Resolved[Any], key: str, ours: Sized | None, theirs: Sized | None, noun: str = ""
) -> None:
    """Warns if a translation states another number of steps, pairs or the like than its source."""
    if ours and theirs and len(ours) != len(theirs):
        message = f"The question has {len(ours)} {noun or key} and its source {len(theirs)}."
        own.warn(Code.TRANSLATION_MISMATCH, message, "Bring the two into line.", key)
