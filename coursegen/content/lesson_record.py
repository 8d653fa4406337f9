"""A lesson's file, as a type."""

from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, UnsetType

from coursegen.content.exercise import ExerciseRecord
from coursegen.content.quiz import QuestionRecord
from coursegen.model.fields import NAME, OWN_SETTING, PLAIN_WORDS, SETTING, WORDS, Declared, Record

# Each language has these for itself, or goes without.
_OWN_WORDS = Declared("words", is_inherited=False)
_TITLE = Declared("words", is_plain=True, is_inherited=False)
_BODY = Declared("words", is_body=True, is_inherited=False)


class FurtherRecord(Record, frozen=True):
    """A link for further reading."""

    title: Annotated[str | None, PLAIN_WORDS] = None
    url: Annotated[str | None, NAME] = None


class TocRecord(Record, frozen=True):
    """An entry of a stated toc, which is only checked against the headings."""

    id: Annotated[str, SETTING]
    text: Annotated[str, SETTING]
    level: Annotated[int, SETTING] = 2


class LessonRecord(Record, frozen=True):
    """A lesson in one language."""

    is_page: ClassVar[bool] = True

    id: Annotated[str | None, OWN_SETTING] = None
    course_id: Annotated[str | None, OWN_SETTING] = None
    lang: Annotated[str | None, OWN_SETTING] = None
    kind: Annotated[Literal["lesson", "intro", "wrapup", "page"] | None, SETTING] = None
    title: Annotated[str | None, _TITLE] = None
    html: Annotated[str | None, _BODY] = None
    markdown: Annotated[str | None, _BODY] = None
    summary: Annotated[str | None, _OWN_WORDS] = None
    description: Annotated[str | None, _OWN_WORDS] = None
    takeaways: Annotated[list[str], _OWN_WORDS] = []
    further: Annotated[list[FurtherRecord] | None, WORDS] = None
    order: Annotated[float | None, SETTING] = None
    toc: Annotated[list[TocRecord] | None, OWN_SETTING] = None
    quiz: Annotated[list[QuestionRecord] | None, WORDS] = None
    exercise: Annotated[ExerciseRecord | list[ExerciseRecord] | UnsetType | None, WORDS] = UNSET
    words: Annotated[int | None, OWN_SETTING] = None
    read_minutes: Annotated[float | None, OWN_SETTING] = None
    draft: Annotated[bool, OWN_SETTING] = False
    fallback: Annotated[bool, OWN_SETTING] = True
    aliases: Annotated[list[str], OWN_SETTING] = []

    @property
    def body(self) -> str:
        return self.html or self.markdown or ""

    @property
    def body_key(self) -> str:
        if self.html is None:
            return "markdown"
        return "html"

    @property
    def summary_key(self) -> str:
        """`description` is another spelling of `summary`."""
        if self.summary is None:
            return "description"
        return "summary"
