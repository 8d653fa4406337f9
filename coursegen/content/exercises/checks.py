"""The checks by which Python and web exercises are graded."""

from collections.abc import Sequence
from typing import Annotated

from coursegen.content.exercises.kind import repeated
from coursegen.content.exercises.program import Check, ProgramFields
from coursegen.markup.fragments import compile_field, compile_plain
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.diagnostic import suggest
from coursegen.model.fields import CODE, NAME, Declared, Record
from coursegen.model.resolved import Resolved, Rich


class CheckRecord(Record, frozen=True):
    """Its words are in `checkLabels`, under its id."""

    id: Annotated[str, NAME]
    test: Annotated[str | None, CODE] = None
    stdin: Annotated[str | list[str] | None, CODE] = None
    prints: Annotated[str | list[str] | None, CODE] = None


class CheckedFields(ProgramFields, frozen=True):
    """A program with checks."""

    checks: Annotated[list[CheckRecord] | None, Declared("setting", keeps_omitted_items=True)] = (
        None
    )


def check_tests(exercise: Resolved[CheckedFields]) -> None:
    """Each check needs something to decide it, and an id of its own."""
    checks = exercise.record.checks or []
    for name in repeated(check.id for check in checks):
        message = f"Two checks have the id '{name}'."
        exercise.error(Code.DUPLICATE_ID, message, "Give each its own id.", "checks")
    for index, check in enumerate(checks):
        if not (check.test or "").strip() and check.prints is None:
            message = f"The check '{check.id}' has no 'test'."
            hint = "Add one, or in Python say what the program 'prints'."
            exercise.place_of("checks", index).error(Code.MISSING_KEY, message, hint)


def check_labels(exercise: Resolved[CheckedFields], tests: Sequence[str] = ()) -> None:
    """Each check needs a label, and each label a check or one of a test file's `tests`."""
    names = [check.id for check in exercise.record.checks or []]
    labels = exercise.record.check_labels or {}
    for name in labels:
        if name not in (*names, *tests) and exercise.is_own("checkLabels", name):
            hint = suggest(name, [*names, *tests], "Remove the label.")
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
        words = label(workspace, exercise, check.id, Rich(check.id, workspace.origin, ()))
        stdin = _as_lines(check.stdin)
        checks.append(Check(check.id, check.test or "", words, stdin, _as_lines(check.prints)))
    return checks


def label(
    workspace: Workspace, exercise: Resolved[CheckedFields], name: str, otherwise: Rich
) -> Fragment:
    """The words that `checkLabels` has for a check, or else a plain text."""
    stated = compile_field(workspace, exercise.text("checkLabels", name))
    return stated or compile_plain(workspace, otherwise)


def _as_lines(stated: str | list[str] | None) -> str | None:
    if isinstance(stated, list):
        return "".join(f"{line}\n" for line in stated)
    if stated:
        return stated.removesuffix("\n") + "\n"
    return stated
