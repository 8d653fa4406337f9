"""Records after inheritance: each value knows the file, field and language that it came from."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from coursegen.model.codes import Code
from coursegen.model.compiled import Written
from coursegen.model.document import Document, FieldPath
from coursegen.model.fields import fields_of
from coursegen.model.site import Language

R = TypeVar("R", bound=Struct, covariant=True)


class Origin(Struct, frozen=True, eq=False):
    """A file of a unit, and how its texts are to be read."""

    document: Document
    language: Language
    is_html: bool
    folders: tuple[str, ...]  # in the course, where its relative assets are looked up
    data_folders: tuple[str, ...]  # likewise for an exercise's files


class Place(Struct, frozen=True, gc=False):
    """A field of a file."""

    origin: Origin
    at: FieldPath

    def inside(self, *steps: str | int) -> "Place":
        """The place of a field or item within this one."""
        return Place(self.origin, self.at + steps)

    def holding(self, text: str) -> "Rich":
        """A text that was typed here."""
        return Rich(text, self.origin, self.at)

    @property
    def line(self) -> int:
        return self.origin.document.line_of(self.at)

    @property
    def written(self) -> Written:
        return Written(self.origin.document.path, self.at)

    def error(self, code: Code, message: str, hint: str) -> None:
        self.origin.document.error(code, message, self.at, hint)

    def warn(self, code: Code, message: str, hint: str) -> None:
        self.origin.document.warn(code, message, self.at, hint)


class Rich(Struct, frozen=True, gc=False):
    """A text as its author typed it, and where."""

    text: str
    origin: Origin
    at: FieldPath


@dataclass(frozen=True)
class Resolved(Generic[R]):
    """A record, filled in from its source. Methods take a path of keys as a file spells them."""

    record: R
    place: Place
    # Where the values stand that are not at their own path within `place`.
    elsewhere: dict[FieldPath, Place] = field(default_factory=dict)

    def place_of(self, *path: str | int) -> Place:
        """Where a value was written: in this record's file, or in its source's."""
        if self.elsewhere:
            for end in range(len(path), 0, -1):
                if found := self.elsewhere.get(path[:end]):
                    return found.inside(*path[end:])
        return self.place.inside(*path)

    def is_own(self, *path: str | int) -> bool:
        """Whether a value was not inherited."""
        return self.place_of(*path).origin is self.place.origin

    def text(self, *path: str | int) -> Rich | None:
        """The text at a path, if there is one. A bare text stands for `{text: …}`."""
        value: Any = self.record
        for position, step in enumerate(path):
            if isinstance(value, str) and step == "text":
                path = path[:position]
                break
            value = _child(value, step)
        if not isinstance(value, str):
            return None
        return self.place_of(*path).holding(value)

    def texts(self, key: str) -> list[Rich]:
        """Each text of a list."""
        items = _child(self.record, key) or []
        return [self.place_of(key, index).holding(text) for index, text in enumerate(items)]

    def error(self, code: Code, message: str, hint: str, *path: str | int) -> None:
        """Reports on this record's own file, at the field that `path` names."""
        self.place.inside(*path).error(code, message, hint)

    def warn(self, code: Code, message: str, hint: str, *path: str | int) -> None:
        """Like `error`."""
        self.place.inside(*path).warn(code, message, hint)


def _child(value: Any, step: str | int) -> Any:
    if isinstance(value, Struct):
        return getattr(value, fields_of(type(value))[str(step)].name)
    if isinstance(value, dict):
        return value.get(step)
    if isinstance(value, list):
        return value[int(step)]
    return None
