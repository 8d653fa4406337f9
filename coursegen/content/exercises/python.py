"""An exercise in which the learner writes Python."""

import ast
import keyword
import sys
from typing import Annotated

from msgspec.structs import replace

from coursegen.content.exercises import checks
from coursegen.content.exercises.kind import repeated
from coursegen.content.exercises.program import (
    Check,
    ProgramExercise,
    ProgramKind,
    find_file,
    publish_files,
    read_file,
)
from coursegen.content.exercises.suite import SuiteTest, find_tests
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import SETTING
from coursegen.model.resolved import Resolved, Rich


class PythonRecord(checks.CheckedFields, frozen=True):
    """`files` are put in the program's folder. `testFile` imports the code as `module`."""

    files: Annotated[list[str] | None, SETTING] = None
    test_file: Annotated[str | None, SETTING] = None
    module: Annotated[str | None, SETTING] = None


class Python(ProgramKind[PythonRecord]):
    name = "python"
    record = PythonRecord
    bare_language = "python"

    def required_keys(self, record: PythonRecord) -> tuple[str, ...]:
        if record.test_file:
            return (*super().required_keys(record), "module")
        return (*super().required_keys(record), "checks")

    def check(self, exercise: Resolved[PythonRecord]) -> None:
        super().check(exercise)
        checks.check_tests(exercise)
        _check_module(exercise)

    def check_words(self, exercise: Resolved[PythonRecord]) -> None:
        # A test file's names are known only once it has been read.
        if not exercise.record.test_file:
            checks.check_labels(exercise)

    def compare(self, own: Resolved[PythonRecord], source: Resolved[PythonRecord]) -> None:
        checks.compare_checks(own, source)

    def compile(self, workspace: Workspace, exercise: Resolved[PythonRecord]) -> ProgramExercise:
        compiled = replace(
            super().compile(workspace, exercise),
            checks=checks.compile_checks(workspace, exercise),
            files=publish_files(workspace, exercise),
        )
        if exercise.record.test_file:
            return _with_test_file(workspace, exercise, compiled, exercise.record.test_file)
        return compiled


def _check_module(exercise: Resolved[PythonRecord]) -> None:
    record = exercise.record
    module = record.module
    if not module:
        return
    paths = [*(record.files or []), record.test_file or ""]
    hint = "Choose another name, here and in the test file."
    if not record.test_file:
        message = "'module' does nothing without 'testFile'."
        exercise.warn(Code.UNKNOWN_KEY, message, "Remove it, or add 'testFile'.", "module")
    elif not module.isidentifier() or keyword.iskeyword(module):
        message = f"Python cannot import a module called '{module}'."
        hint = "Write the name as it follows 'import' in the test file, with no '.py'."
        exercise.error(Code.BAD_EXERCISE, message, hint, "module")
    elif module in sys.stdlib_module_names:
        message = f"'{module}' is one of Python's own modules."
        exercise.error(Code.BAD_EXERCISE, message, hint, "module")
    elif f"{module}.py" in (path.rpartition("/")[2] for path in paths):
        message = f"The learner's code would replace the file '{module}.py'."
        exercise.error(Code.BAD_EXERCISE, message, hint, "module")


def _with_test_file(
    workspace: Workspace, exercise: Resolved[PythonRecord], compiled: ProgramExercise, name: str
) -> ProgramExercise:
    path = find_file(workspace, name, exercise.place_of("testFile"))
    if path is None:
        return compiled
    tests = _read_tests(workspace, exercise, name)
    checks.check_labels(exercise, [test.id for test in tests])
    origin = exercise.place_of("testFile").origin
    from_file = []
    for test in tests:
        label = checks.label(workspace, exercise, test.id, Rich(test.label, origin, ()))
        from_file.append(Check(test.id, "", label, case=test.case))
    for repeat in repeated(check.id for check in compiled.checks + from_file):
        message = f"A check and a test are both called '{repeat}'."
        exercise.place_of("checks").error(Code.DUPLICATE_ID, message, "Rename the check.")
    asset = workspace.publish(path)
    return replace(
        compiled,
        checks=from_file + compiled.checks,
        files=[asset, *(file for file in compiled.files if file.name != asset.name)],
        test_file=asset.name,
        module=exercise.record.module or "",
    )


def _read_tests(
    workspace: Workspace, exercise: Resolved[PythonRecord], name: str
) -> list[SuiteTest]:
    place = exercise.place_of("testFile")
    if not name.endswith(".py"):
        place.error(Code.BAD_EXERCISE, f"'{name}' is not a Python file.", "End its name in .py.")
        return []
    source = read_file(workspace, name, place)
    if source is None:
        return []
    try:
        tests = find_tests(ast.parse(source))
    except (SyntaxError, ValueError) as error:
        message = f"'{name}' is not valid Python: {error}.".replace("<unknown>, ", "")
        place.error(Code.BAD_EXERCISE, message, "Fix the file.")
        return []
    if not tests:
        hint = "Write functions, or methods of a unittest.TestCase, whose names start with 'test'."
        place.error(Code.BAD_EXERCISE, f"'{name}' has no tests.", hint)
    for test in tests:
        if test.needs_pytest:
            message = f"In '{name}', {test.case} takes arguments, which only pytest could give it."
            hint = "Call the fixture, or loop over the parameters, inside the test."
            place.error(Code.BAD_EXERCISE, message, hint)
    return tests


KIND = Python()
