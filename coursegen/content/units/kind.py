"""What each kind of unit must say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from coursegen.assets.lookup import CourseAssets
from coursegen.load.records import Loaded
from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import CompiledUnit, Summary
from coursegen.model.document import FieldPath
from coursegen.revisions.layouts import Graded
from coursegen.revisions.parts import Part

R = TypeVar("R")
S = TypeVar("S")


class Outcome(NamedTuple, Generic[S]):
    """One language of a unit, compiled. What the workspace has gathered is added afterwards."""

    compiled: CompiledUnit
    summary: Summary
    as_source: S  # what its translations inherit, if it is the source


class UnitKind(ABC, Generic[R, S]):
    """`R` is what its file holds, and `S` what a translation needs of its source."""

    name: str
    shape: Any  # `R`, to read a file by
    compiled: type[CompiledUnit]

    @abstractmethod
    def compile(
        self, workspace: Workspace, record: R, loaded: Loaded[R], source: S | None
    ) -> Outcome[S]:
        """Inherits from `source`, reports faults, and makes fragments."""

    @abstractmethod
    def parts(self, record: R, files: CourseAssets, folders: Sequence[str]) -> list[Part]:
        """What the lock tracks of a source. `folders` are where its figures are looked up."""

    @abstractmethod
    def part_at(self, data: Any, at: FieldPath) -> str:
        """The key of the part that holds a field. `data` is the source's record as plain data."""

    def as_source(self, workspace: Workspace, record: R, loaded: Loaded[R]) -> S:
        """What a translation inherits, where the source itself need not be compiled."""
        return self.compile(workspace, record, loaded, None).as_source

    def graded(self, record: R) -> list[Graded]:
        """A translation's questions and exercises."""
        return []

    def is_html(self, record: R) -> bool:
        """Whether its texts are HTML rather than Markdown."""
        return False
