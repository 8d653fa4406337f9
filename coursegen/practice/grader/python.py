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
from typing import Any

from .clean_slate import clean_slate
from .output import Output, open_stream
from .protocol import Check, Request, Result, Verdict

_MAIN = "main.py"
_MESSAGE_LIMIT = 4000
_NO_INPUT = "EOF when reading a line"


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
    os.environ["MPLBACKEND"] = f"module://{__package__}.figures"
    folder, streams = os.getcwd(), (open_stream("stdout"), open_stream("stderr"))
    programs = {f"block-{number}.py": code for number, code in enumerate(request["replays"], 1)}
    programs[_MAIN] = request["code"]
    failure: BaseException | None = None
    with clean_slate() as names:
        sys.stdin, (sys.stdout, sys.stderr) = io.StringIO(request["stdin"]), streams
        vars(builtins).update(input=_input, exit=sys.exit, quit=sys.exit)
        try:
            for name, code in programs.items():
                output.is_muted = name != _MAIN
                _execute(name, code, names, streams)
        except BaseException as error:
            failure = error
        output.is_muted = True
        is_unreadable = isinstance(failure, SyntaxError) and failure.filename == _MAIN
        outcomes = [
            (False, None) if is_unreadable else _evaluate(check["test"], names)
            for check in request["checks"]
        ]
        _flush(streams)

    result: Result = {
        "checks": [_verdict(*pair) for pair in zip(request["checks"], outcomes, strict=True)]
    }
    if failure is not None:
        result["error"], result["line"] = _describe(failure, {*programs}, folder)
        result["needsInput"] = isinstance(failure, EOFError) and failure.args == (_NO_INPUT,)
    result["missing"] = next(
        filter(None, map(_missing_module, [failure, *(error for _, error in outcomes)])), ""
    )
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
        if figures := sys.modules.get(f"{__package__}.figures"):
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


def _evaluate(test: str, names: dict[str, Any]) -> tuple[bool, BaseException | None]:
    """A test with no `assert` is decided by its last expression."""
    try:
        tree = ast.parse(dedent(test).strip(), "check")
        last = tree.body[-1]
        if isinstance(last, ast.Expr) and not any(
            isinstance(node, ast.Assert) for node in ast.walk(tree)
        ):
            tree.body.pop()
            exec(compile(tree, "check", "exec"), names)
            value = eval(compile(ast.Expression(last.value), "check", "eval"), names)
            # Not `bool`, which the learner's code may have replaced.
            return operator.truth(value), None
        exec(compile(tree, "check", "exec", optimize=0), names)
    except BaseException as error:
        return False, error
    return True, None


def _verdict(check: Check, outcome: tuple[bool, BaseException | None]) -> Verdict:
    passed, error = outcome
    message = "" if error is None else "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, AssertionError):
        message = message.removeprefix("AssertionError").removeprefix(": ")
    return {"id": check["id"], "passed": passed, "message": message[:_MESSAGE_LIMIT], "reason": ""}


def _describe(error: BaseException, programs: set[str], folder: str) -> tuple[str, int]:
    """A traceback of the learner's own frames, and the last line of their code in it."""
    report = traceback.TracebackException.from_exception(error)
    due = [report]
    while due:
        part = due.pop()
        part.stack[:] = [
            each
            for each in part.stack
            if each.filename in programs or each.filename.startswith(folder)
        ]
        due += filter(
            None, [part.__cause__, part.__context__, *(getattr(part, "exceptions", None) or [])]
        )
    lines = [frame.lineno for frame in report.stack if frame.filename == _MAIN]
    if isinstance(error, SyntaxError) and error.filename == _MAIN:
        lines.append(error.lineno)
    text = (
        "".join(part[:_MESSAGE_LIMIT] for part in report.format())
        .replace(folder + os.sep, "")
        .rstrip()
    )
    return text[-2 * _MESSAGE_LIMIT :], (lines[-1] or 0) if lines else 0


def _missing_module(error: BaseException | None) -> str:
    """A library may wrap the failed import of an optional dependency in an error of its own."""
    if error is not None and isinstance(error.__context__, ModuleNotFoundError):
        error = error.__context__
    name = (error.name or "") if isinstance(error, ModuleNotFoundError) else ""
    return "" if "." in name else name
