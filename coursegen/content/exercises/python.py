"""An exercise in which the learner writes Python."""

from typing import Annotated

from msgspec.structs import replace

from coursegen.content.exercises import checks
from coursegen.content.exercises.program import ProgramExercise, ProgramKind, publish_files
from coursegen.markup.workspace import Workspace
from coursegen.model.fields import SETTING
from coursegen.model.resolved import Resolved


class PythonRecord(checks.CheckedFields, frozen=True):
    """`files` are put in the program's folder."""

    files: Annotated[list[str] | None, SETTING] = None


class Python(ProgramKind[PythonRecord]):
    name = "python"
    record = PythonRecord
    bare_language = "python"
    required = ("checks",)

    def check(self, exercise: Resolved[PythonRecord]) -> None:
        super().check(exercise)
        checks.check_tests(exercise)

    def check_words(self, exercise: Resolved[PythonRecord]) -> None:
        checks.check_labels(exercise)

    def compare(self, own: Resolved[PythonRecord], source: Resolved[PythonRecord]) -> None:
        checks.compare_checks(own, source)

    def compile(self, workspace: Workspace, exercise: Resolved[PythonRecord]) -> ProgramExercise:
        return replace(
            super().compile(workspace, exercise),
            checks=checks.compile_checks(workspace, exercise),
            files=publish_files(workspace, exercise),
        )


KIND = Python()
