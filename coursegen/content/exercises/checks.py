"""The checks by which Python and web exercises are graded."""

from typing import Annotated

from coursegen.content.exercises.kind import repeated
from coursegen.content.exercises.program import Check, ProgramFields
from coursegen.markup.fragments import compile_field, compile_plain
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.fields import CODE, NAME, Declared, Record
from coursegen.model.resolved import Resolved, Rich


class CheckRecord(Record, frozen=True):
    """Its words are in `checkLabels`, under its id."""

    id: Annotated[str, NAME]
    test: Annotated[str | None, CODE] = None


class CheckedFields(ProgramFields, frozen=True):
    """A program with checks."""

    checks: Annotated[list[CheckRecord] | None, Declared("setting", keeps_omitted_items=True)] = (
        None
    )


def check_tests(exercise: Resolved[CheckedFields]) -> None:
    """Each check needs a test, and an id of its own."""
    checks = exercise.record.checks or []
    for name in repeated(check.id for check in checks):
        message = f"Two checks have the id '{name}'."
        exercise.error(Code.DUPLICATE_ID, message, "Give each its own id.", "checks")
    for index, check in enumerate(checks):
        if not (check.test or "").strip():
            message = f"The check '{check.id}' has no 'test'."
            exercise.place_of("checks", index).error(Code.MISSING_KEY, message, "Add one.")


def check_labels(exercise: Resolved[CheckedFields]) -> None:
    """Each check needs a label, and each label a check."""
    names = [check.id for check in exercise.record.checks or []]
    labels = exercise.record.check_labels or {}
    for name in labels:
        if name not in names and exercise.is_own("checkLabels", name):
            hint = suggest(name, names, "Remove the label.")
            message = f"No check has the id '{name}'."
            exercise.warn(Code.CHECK_LABEL, message, hint, "checkLabels", name)
    for index, name in enumerate(names):
        if name not in labels and exercise.is_own("checks", index):
            hint = f"Add '{name}' to checkLabels; until then learners see the id."
            message = f"The check '{name}' has no label."
            exercise.place_of("checks", index).warn(Code.CHECK_LABEL, message, hint)


def compare_checks(own: Resolved[CheckedFields], source: Resolved[CheckedFields]) -> None:
    """A translation should grade as its source does."""
    tests = {check.id: (check.test or "").strip() for check in source.record.checks or []}
    for index, check in enumerate(own.record.checks or []):
        if check.id not in tests or (check.test and check.test.strip() != tests[check.id]):
            message = f"The check '{check.id}' differs from the source's."
            hint = "Leave 'checks' out to inherit them."
            own.warn(Code.TRANSLATION_MISMATCH, message, hint, "checks", index)


def compile_checks(workspace: Workspace, exercise: Resolved[CheckedFields]) -> list[Check]:
    """A check with no label shows its id."""
    checks = []
    for check in exercise.record.checks or []:
        label = compile_field(workspace, exercise.text("checkLabels", check.id))
        label = label or compile_plain(workspace, Rich(check.id, workspace.origin, ()))
        checks.append(Check(check.id, check.test or "", label))
    return checks
