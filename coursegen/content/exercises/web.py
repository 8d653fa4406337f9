"""An exercise in which the learner writes JavaScript, alone or with a page."""

from typing import Annotated, Literal

from msgspec.structs import replace

from coursegen.content.exercises import checks
from coursegen.content.exercises.program import ProgramExercise, ProgramKind, WebCode
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import SETTING
from coursegen.model.resolved import Resolved

_GRADED_MODES = ("js", "dom")


class WebRecord(checks.CheckedFields, frozen=True):
    """Without a `mode`, an exercise that has HTML is `dom`, and any other is `js`."""

    mode: Annotated[Literal["js", "dom", "react", "ts", "test"] | None, SETTING] = None


class Web(ProgramKind[WebRecord]):
    name = "web"
    record = WebRecord
    bare_language = "js"
    takes_parts = True
    required = ("checks",)

    def required_keys(self, record: WebRecord) -> tuple[str, ...]:
        if _mode(record) not in _GRADED_MODES:
            return ()
        return super().required_keys(record)

    def check(self, exercise: Resolved[WebRecord]) -> None:
        super().check(exercise)
        checks.check_tests(exercise)
        for index, check in enumerate(exercise.record.checks or []):
            if check.stdin is not None or check.prints is not None:
                message = "Only the checks of a Python exercise take 'stdin' and 'prints'."
                hint = "Write a 'test' that reads 'logs'."
                exercise.place_of("checks", index).error(Code.BAD_EXERCISE, message, hint)
        mode = _mode(exercise.record)
        if mode not in _GRADED_MODES:
            message = f"Exercises in mode '{mode}' are shown, but not graded."
            hint = "The modes js and dom are graded."
            exercise.warn(Code.UNGRADED_EXERCISE, message, hint, "mode")

    def check_words(self, exercise: Resolved[WebRecord]) -> None:
        checks.check_labels(exercise)

    def shared_keys(self, source: WebRecord) -> tuple[str, ...]:
        return ("mode",)

    def compare(self, own: Resolved[WebRecord], source: Resolved[WebRecord]) -> None:
        super().compare(own, source)
        checks.compare_checks(own, source)

    def compile(self, workspace: Workspace, exercise: Resolved[WebRecord]) -> ProgramExercise:
        mode = _mode(exercise.record)
        return replace(
            super().compile(workspace, exercise),
            runtime=mode,
            graded=mode in _GRADED_MODES,
            checks=checks.compile_checks(workspace, exercise),
        )


def _mode(record: WebRecord) -> str:
    if record.mode:
        return record.mode
    code = (record.starter, record.solution, record.starter_file, record.solution_file)
    if any(isinstance(parts, WebCode) and parts.html for parts in code):
        return "dom"
    return "js"


KIND = Web()
