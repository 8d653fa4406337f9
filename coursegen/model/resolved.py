"""A lesson after inheritance: each text knows the file, field and language that it came from."""

from typing import Any

from msgspec import Struct

from coursegen.model.document import Document, FieldPath
from coursegen.model.records import ExerciseRecord, LessonRecord
from coursegen.model.site import Language


class Origin(Struct, frozen=True, eq=False):
    document: Document
    language: Language
    is_html: bool
    folders: tuple[str, ...]  # in the course, where its relative assets are looked up
    data_folders: tuple[str, ...]  # likewise for an exercise's files


class Rich(Struct, frozen=True, gc=False):
    text: str
    origin: Origin
    at: FieldPath


class ResolvedOption(Struct, frozen=True, gc=False):
    text: Rich | None
    why: Rich | None


class ResolvedQuestion(Struct, frozen=True):
    id: str
    typed_id: str
    at: FieldPath
    q: Rich | None
    options: list[ResolvedOption]
    answer: int | list[int] | None
    accept: list[str]
    why: Rich | None
    shuffle: bool
    states_answer: bool  # rather than inheriting it
    origin: Origin


class ResolvedExercise(Struct, frozen=True):
    record: ExerciseRecord  # the keys that are not words
    origins: dict[str, Origin]  # of each key in `record`
    title: Rich | None
    prompt: Rich | None
    hints: list[Rich]
    explanation: Rich | None
    labels: dict[str, Rich]
    item_text: dict[str, ResolvedOption]  # for `order` and `choice`


class ResolvedFurther(Struct, frozen=True):
    title: Rich | None
    url: Rich | None


class ResolvedLesson(Struct, frozen=True):
    record: LessonRecord
    origin: Origin
    params: dict[str, Any]
    kind: str
    order: float | None
    further: list[ResolvedFurther]
    quiz: list[ResolvedQuestion]
    exercise: ResolvedExercise | None
