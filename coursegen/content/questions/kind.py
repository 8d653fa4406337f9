"""What every kind of question has, and what each must say for itself."""

from abc import ABC, abstractmethod
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Struct

from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import Fragment
from coursegen.model.fields import NAME, REMARK, SETTING, WORDS, Record, stated_fields
from coursegen.model.resolved import Resolved


class QuestionFields(Record, frozen=True):
    """The keys of every question. A kind's record adds its own, each optional and declared."""

    id: Annotated[str | None, NAME] = None
    q: Annotated[str | None, WORDS] = None
    why: Annotated[str | None, REMARK] = None
    shuffle: Annotated[bool | None, SETTING] = None


class Question(Struct, frozen=True, kw_only=True, tag=True):
    """A compiled question. A kind's own type adds what its template shows."""

    id: str = ""  # the same in every language, and wherever the question moves
    template: str = ""
    script: str = ""
    q: Fragment = ""
    why: Fragment = ""
    shuffle: bool = False


R = TypeVar("R", bound=QuestionFields)


class QuestionKind(ABC, Generic[R]):
    """The theme has its `templates/questions/NAME.html` and `js/questions/NAME.js`."""

    name: str
    key: str  # a question that states this key is of this kind
    record: type[R]
    compiled: type[Question]

    @abstractmethod
    def check(self, question: Resolved[R]) -> None:
        """Reports what is wrong with a question, once it has inherited what it omits."""

    @abstractmethod
    def compile(self, workspace: Workspace, question: Resolved[R]) -> Question:
        """The kind's own fields. Those of every question are filled in afterwards."""

    def compare(self, own: Resolved[R], source: Resolved[R]) -> None:
        """Reports where a translation, before it inherits, disagrees with its source."""
        return

    def identity(self, record: R) -> tuple[object, ...]:
        """With `q`, what tells a question that has no id from the others.

        Learners' scores are stored under its hash, so a released kind's must never change.
        """
        stated = {field.key: value for field, value in stated_fields(record)}
        return (msgspec.to_builtins(stated.get(self.key)),)
