"""What every kind of exercise has, and what each must say for itself."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Generic, TypeVar

from msgspec import Struct

from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment, Written
from coursegen.model.fields import (
    NAME,
    REMARK,
    SETTING,
    WORDS,
    Declared,
    Record,
    fields_of,
)
from coursegen.model.resolved import Resolved


class ExerciseFields(Record, frozen=True):
    """The keys of every exercise. A kind's record adds its own, each optional and declared."""

    id: Annotated[str | None, NAME] = None
    title: Annotated[str | None, Declared("words", is_plain=True, is_remark=True)] = None
    prompt: Annotated[str | None, WORDS] = None
    hints: Annotated[list[str] | None, REMARK] = None
    explanation: Annotated[str | None, REMARK] = None
    language: Annotated[str | None, SETTING] = None


class Exercise(Struct, frozen=True, kw_only=True, tag=True):
    """A compiled exercise. A kind's own type adds what its template shows."""

    id: str = ""  # a lesson's lone exercise needs none
    number: int = 0  # from 1 in the order of the page, if the lesson has several
    headings_before: int | None = None  # of the toc's, if the body places it
    kind: str = ""
    written: Written = Written()
    template: str = ""
    script: str = ""
    graded: bool = True
    runs_code: bool = False
    runtime: str = ""  # on which it does: python, sql, js or dom
    title: Fragment = ""
    prompt: Fragment = ""
    hints: list[Fragment] = []
    explanation: Fragment = ""

    @property
    def anchor(self) -> str:
        if self.id:
            return f"cg-practice-{self.id}"
        return "cg-practice"

    @property
    def suffix(self) -> str:
        """Ends each of its element ids and input names, to tell them from another exercise's."""
        if self.id:
            return f":{self.id}"
        return ""

    @property
    def is_placed(self) -> bool:
        return self.headings_before is not None


R = TypeVar("R", bound=ExerciseFields)


class ExerciseKind(ABC, Generic[R]):
    """The theme has its `templates/exercises/NAME.html` and `js/exercises/NAME.js`."""

    name: str
    record: type[R]
    compiled: type[Exercise]
    template = ""  # another name for its template, if it shares one
    script = ""  # likewise, as in `questions/choice`
    required: tuple[str, ...] = ()

    @abstractmethod
    def check(self, exercise: Resolved[R]) -> None:
        """Reports faults in its code, answers and settings. A file of words alone is spared it."""

    @abstractmethod
    def compile(self, workspace: Workspace, exercise: Resolved[R]) -> Exercise:
        """The kind's own fields. Those of every exercise are filled in afterwards."""

    def check_words(self, exercise: Resolved[R]) -> None:
        """Reports texts that belong to nothing, and things that have no text."""
        return

    def required_keys(self, record: R) -> tuple[str, ...]:
        """The keys that this exercise cannot do without."""
        return self.required

    def shared_keys(self, source: R) -> tuple[str, ...]:
        """The keys in which a translation must agree with its source."""
        return ()

    def fitted(self, exercise: Resolved[R], source: Resolved[R]) -> Resolved[R]:
        """A translation that has inherited, with that answer made to fit its own code."""
        return exercise

    def compare(self, own: Resolved[R], source: Resolved[R]) -> None:
        """Reports where a translation, before it inherits, disagrees with its source."""
        for key in self.shared_keys(source.record):
            name = fields_of(self.record)[key].name
            if getattr(own.record, name) not in (None, getattr(source.record, name)):
                message = f"'{key}' differs from the source's."
                own.warn(Code.TRANSLATION_MISMATCH, message, "Leave it out to inherit it.", key)


def repeated(names: Iterable[str]) -> list[str]:
    """Those that occur more than once."""
    return [name for name, count in Counter(names).items() if count > 1]
