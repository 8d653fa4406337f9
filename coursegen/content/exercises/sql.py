"""An exercise in which the learner writes SQL, whose rows must be the solution's."""

from typing import Annotated

from msgspec.structs import replace

from coursegen.content.exercises.program import (
    Check,
    ProgramExercise,
    ProgramFields,
    ProgramKind,
    publish_files,
)
from coursegen.markup.workspace import Workspace
from coursegen.model.fields import SETTING
from coursegen.model.resolved import Resolved


class SqlRecord(ProgramFields, frozen=True):
    """`files` make the database."""

    files: Annotated[list[str] | None, SETTING] = None
    order_matters: Annotated[bool | None, SETTING] = None


class Sql(ProgramKind[SqlRecord]):
    name = "sql"
    record = SqlRecord
    bare_language = "sql"

    def shared_keys(self, source: SqlRecord) -> tuple[str, ...]:
        return ("orderMatters",)

    def compile(self, workspace: Workspace, exercise: Resolved[SqlRecord]) -> ProgramExercise:
        compiled = super().compile(workspace, exercise)
        # The template words this check, in the reader's language.
        same_rows = Check("rows", compiled.solution.get("sql", ""), label="")
        return replace(
            compiled,
            checks=[same_rows],
            files=publish_files(workspace, exercise),
            order_matters=bool(exercise.record.order_matters),
        )


KIND = Sql()
