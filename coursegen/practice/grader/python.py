"""Runs a Python program, and then its checks."""

import ast
import builtins
import io
import linecache
import operator
import os
import sys
import traceback
from contextlib import suppress
from textwrap import dedent
from typing import Any, NamedTuple

from .clean_slate import clean_slate
from .output import Output, open_stream
from .protocol import Check, Request, Result, Verdict

_MAIN = "main.py"
_MESSAGE_LIMIT = 4000
_NO_INPUT = "EOF when reading a line"


class _CheckOutcome(NamedTuple):
    passed: bool
    error: BaseException | None = None


def imported_modules(request: Request) -> list[str]:
    """Full names, from the code and the checks. Code that does not parse imports nothing."""
    names: set[str] = set()
    tests = [dedent(check["test"]) for check in request["checks"]]
    for source in (request["code"], *request["replays"], *request["helpers"], *tests):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
    return sorted(names)


def run_python(request: Request, output: Output) -> Result:
    """The checks see the names that the program left, even if it stopped with an error."""
    os.environ["MPLBACKEND"] = f"module://{__package__}.figures"
    folder = os.getcwd()
    streams = (open_stream("stdout"), open_stream("stderr"))
    programs = {f"block-{number}.py": code for number, code in enumerate(request["replays"], 1)}
    programs[_MAIN] = request["code"]
    failure: BaseException | None = None
    with clean_slate() as names:
        sys.stdin = io.StringIO(request["stdin"])
        sys.stdout, sys.stderr = streams
        vars(builtins).update(input=_input, exit=sys.exit, quit=sys.exit)
        try:
            for name, code in programs.items():
                output.is_muted = name != _MAIN
                _execute(name, code, names, streams)
        except BaseException as error:
            failure = error
        output.is_muted = True
        if isinstance(failure, SyntaxError) and failure.filename == _MAIN:
            outcomes = [_CheckOutcome(passed=False) for _ in request["checks"]]
        else:
            outcomes = [_evaluate(check["test"], names) for check in request["checks"]]
        _flush(streams)

    checked = zip(request["checks"], outcomes, strict=True)
    result: Result = {"checks": [_verdict(check, outcome) for check, outcome in checked]}
    if failure is not None:
        report = _own_traceback(failure, set(programs), folder)
        result["error"] = _traceback_text(report, folder)
        result["line"] = _last_line(failure, report)
        result["needsInput"] = isinstance(failure, EOFError) and failure.args == (_NO_INPUT,)
    errors = [failure, *(outcome.error for outcome in outcomes)]
    result["missing"] = next(filter(None, map(_missing_module, errors)), "")
    return result


def _execute(
    name: str, code: str, names: dict[str, Any], streams: tuple[io.TextIOWrapper, ...]
) -> None:
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    names["__file__"] = name
    try:
        exec(compile(code, name, "exec", dont_inherit=True), names)
    except SystemExit as leaving:
        if leaving.code not in (None, 0):
            raise
    finally:
        _flush(streams)
        figures = sys.modules.get(f"{__package__}.figures")
        if figures:
            figures.show()


def _flush(streams: tuple[io.TextIOWrapper, ...]) -> None:
    for stream in streams:
        with suppress(ValueError):  # the program closed it
            stream.flush()


def _input(prompt: object = "") -> str:
    """Echoes the line, as a terminal would."""
    line = sys.stdin.readline()
    answer = line.removesuffix("\n")
    sys.stdout.write(f"{prompt}{answer}\n")
    if not line:
        raise EOFError(_NO_INPUT)
    return answer


def _evaluate(test: str, names: dict[str, Any]) -> _CheckOutcome:
    """A test with no `assert` is decided by its last expression."""
    try:
        tree = ast.parse(dedent(test).strip(), "check")
        last = tree.body[-1]
        if not isinstance(last, ast.Expr) or _has_assert(tree):
            exec(compile(tree, "check", "exec", optimize=0), names)
            return _CheckOutcome(passed=True)
        tree.body.pop()
        exec(compile(tree, "check", "exec"), names)
        value = eval(compile(ast.Expression(last.value), "check", "eval"), names)
        # Not `bool`, which the learner's code may have replaced.
        return _CheckOutcome(passed=operator.truth(value))
    except BaseException as error:
        return _CheckOutcome(passed=False, error=error)


def _has_assert(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.walk(tree))


def _verdict(check: Check, outcome: _CheckOutcome) -> Verdict:
    message = ""
    if outcome.error is not None:
        message = "".join(traceback.format_exception_only(outcome.error)).strip()
    if isinstance(outcome.error, AssertionError):
        message = message.removeprefix("AssertionError").removeprefix(": ")
    message = message[:_MESSAGE_LIMIT]
    return {"id": check["id"], "passed": outcome.passed, "message": message, "reason": ""}


def _own_traceback(
    error: BaseException, programs: set[str], folder: str
) -> traceback.TracebackException:
    """With only the learner's own frames, in the error and in those that led to it."""
    report = traceback.TracebackException.from_exception(error)
    due = [report]
    while due:
        part = due.pop()
        part.stack[:] = [
            frame
            for frame in part.stack
            if frame.filename in programs or frame.filename.startswith(folder)
        ]
        grouped = getattr(part, "exceptions", None) or []
        due += filter(None, [part.__cause__, part.__context__, *grouped])
    return report


def _traceback_text(report: traceback.TracebackException, folder: str) -> str:
    text = "".join(part[:_MESSAGE_LIMIT] for part in report.format())
    text = text.replace(folder + os.sep, "").rstrip()
    return text[-2 * _MESSAGE_LIMIT :]


def _last_line(error: BaseException, report: traceback.TracebackException) -> int:
    """The line of the learner's code that was reached last, or 0."""
    if isinstance(error, SyntaxError) and error.filename == _MAIN:
        return error.lineno or 0
    for frame in reversed(report.stack):
        if frame.filename == _MAIN:
            return frame.lineno or 0
    return 0


def _missing_module(error: BaseException | None) -> str:
    """A library may wrap the failed import of an optional dependency in an error of its own."""
    if error is not None and isinstance(error.__context__, ModuleNotFoundError):
        error = error.__context__
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return error.name
    return ""
