"""Runs a Python program, and then its checks."""

import ast
import builtins
import importlib
import linecache
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any

from . import drawings
from .checks import CheckOutcome, as_compared, evaluate
from .clean_slate import clean_slate, working_folder
from .display import display
from .errors import (
    MAIN,
    MESSAGE_LIMIT,
    ErrorReader,
    is_out_of_input,
    missing_module,
    replay_name,
)
from .imports import imported_modules
from .output import Output
from .patches import patches_a_library
from .protocol import Check, Request, Result, Verdict
from .terminal import Terminal
from .watch import Watch, watched_tree


def run_python(request: Request, files: Mapping[str, bytes], output: Output) -> Result:
    """One run is shown, and serves most checks. Each that has its own input gets its own run."""
    os.environ["MPLBACKEND"] = f"module://{__package__}.figures"
    checks = request["checks"]
    with_input = [check for check in checks if "stdin" in check]
    shared = [check for check in checks if "stdin" not in check]
    stdin = request["stdin"]
    if with_input:
        stdin = with_input[0]["stdin"]
    with working_folder(files):
        result = _Run(request, output, stdin, shared).result()
    if with_input:
        # The input is not the learner's to add to.
        result["needsInput"] = False
    for check in with_input:
        with working_folder(files):
            own = _Run(request, output, check["stdin"], [check], is_shown=False).result()
        result["checks"] += own["checks"]
        result["missing"] = result["missing"] or own["missing"]
        result["isSpent"] |= own["isSpent"]
    order = [check["id"] for check in checks]
    result["checks"].sort(key=lambda verdict: order.index(verdict["id"]))
    result["isSpent"] |= patches_a_library(request)
    return result


class _Run:
    """The program, once, in the present folder, and then some of its checks."""

    def __init__(
        self,
        request: Request,
        output: Output,
        stdin: str,
        checks: list[Check],
        *,
        is_shown: bool = True,
    ) -> None:
        self._request = request
        self._output = output
        self._stdin = stdin
        self._checks = checks
        self._is_shown = is_shown
        self._is_imported = any("case" in check for check in checks)
        self._file = MAIN
        if self._is_imported:
            self._file = os.path.abspath(f"{request['module']}.py")
        self._errors = ErrorReader(os.getcwd(), self._file)
        self._draws = sys.platform == "emscripten" and "turtle" in imported_modules(request)
        self._failure: BaseException | None = None
        self._printed = ""

    def result(self) -> Result:
        """In a context of its own, since numpy and decimal keep their settings there."""
        return copy_context().run(self._result)

    def _result(self) -> Result:
        """The checks see the names that the program left, even if it stopped with an error."""
        watch = Watch()
        with clean_slate() as names:
            terminal = Terminal(self._stdin)
            self._output.is_muted = True
            try:
                if self._draws:
                    drawings.start()
                self._replay(names, terminal)
                with self._shown(terminal):
                    self._start(names)
            except BaseException as error:
                self._failure = error
            outcomes = self._decide(names)
            terminal.flush()
        # Only now, since the program may have replaced any built-in.
        is_undone = watch.undo()
        checked = zip(self._checks, outcomes, strict=True)
        result: Result = {"checks": [self._verdict(check, outcome) for check, outcome in checked]}
        if self._failure is not None:
            result["error"] = self._errors.traceback(self._failure)
            result["line"] = self._errors.line(self._failure)
        errors = [self._failure, *(outcome.error for outcome in outcomes)]
        result["isSpent"] = not is_undone
        result["needsInput"] = is_out_of_input(self._failure)
        result["missing"] = next(filter(None, map(missing_module, errors)), "")
        return result

    def _replay(self, names: dict[str, Any], terminal: Terminal) -> None:
        if self._request["isBlock"]:
            vars(builtins)["display"] = display
        for number, replay in enumerate(self._request["replays"], 1):
            try:
                with _until_exit(terminal):
                    _execute(replay_name(number), replay["code"], names, shows_last=False)
            except BaseException:
                if not replay["fails"]:
                    raise

    @contextmanager
    def _shown(self, terminal: Terminal) -> Iterator[None]:
        self._output.is_muted = not self._is_shown
        self._output.take_printed()
        try:
            with _until_exit(terminal):
                yield
        finally:
            if self._draws:
                drawings.show()
            self._printed = self._output.take_printed()
            self._output.is_muted = True

    def _start(self, names: dict[str, Any]) -> None:
        request = self._request
        if self._is_imported:
            Path(self._file).write_text(request["code"], "utf-8", "replace")
            importlib.invalidate_caches()
            names.update(vars(importlib.import_module(request["module"])))
        else:
            _execute(MAIN, request["code"], names, shows_last=request["isBlock"])

    def _decide(self, names: dict[str, Any]) -> list[CheckOutcome]:
        cases = self._run_test_file()
        outcomes = []
        for check in self._checks:
            if "case" in check:
                outcomes.append(cases.get(check["case"], CheckOutcome(passed=False)))
            elif self._errors.is_syntax_error(self._failure):
                outcomes.append(CheckOutcome(passed=False))
            elif self._failure is not None and ("stdin" in check or "prints" in check):
                outcomes.append(CheckOutcome(passed=False, error=self._failure))
            else:
                outcomes.append(evaluate(check["test"], names))
        return outcomes

    def _run_test_file(self) -> dict[str, CheckOutcome]:
        if not self._is_imported or self._failure is not None:
            return {}
        from .suites import run_test_file

        name = self._request["testFile"]
        try:
            cases = run_test_file(name, self._request["helpers"][name], self._errors)
        except BaseException as error:
            self._failure = error
            return {}
        # A test that the file makes as it runs has no row in the page, but it counts.
        listed = {check.get("case") for check in self._checks}
        for case, outcome in cases.items():
            if case not in listed and not outcome.passed:
                self._failure = outcome.error or AssertionError(outcome.note)
                self._failure.add_note(case)
                break
        return cases

    def _verdict(self, check: Check, outcome: CheckOutcome) -> Verdict:
        verdict = Verdict(id=check["id"], passed=outcome.passed, message=outcome.note, reason="")
        if outcome.error is not None:
            verdict["message"] = f"{self._errors.message(outcome.error)}\n{outcome.note}".strip()
            verdict["line"] = self._errors.line(outcome.error)
        if "stdin" in check and is_out_of_input(outcome.error):
            verdict["reason"] = "input"
        if "prints" in check and self._failure is None:
            expected = as_compared(check["prints"])
            printed = as_compared(self._printed)
            if printed != expected:
                verdict["passed"] = False
                verdict["expected"] = expected[:MESSAGE_LIMIT]
                verdict["printed"] = printed[:MESSAGE_LIMIT]
        if "stdin" in check and not verdict["passed"]:
            verdict["stdin"] = check["stdin"][:MESSAGE_LIMIT]
        return verdict


@contextmanager
def _until_exit(terminal: Terminal) -> Iterator[None]:
    """`sys.exit()` is a normal end. However it ends, what is left to show is shown."""
    try:
        yield
    except SystemExit as leaving:
        if leaving.code not in (None, 0):
            raise
    finally:
        terminal.flush()
        figures = sys.modules.get(f"{__package__}.figures")
        if figures:
            figures.show()


def _execute(name: str, code: str, names: dict[str, Any], *, shows_last: bool) -> None:
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    names["__file__"] = name
    tree = watched_tree(code, name)
    whole = compile(tree, name, "exec", dont_inherit=True)
    last = None
    if shows_last:
        last = _take_last_expression(tree, code)
    if last is None:
        exec(whole, names)
        return
    exec(compile(tree, name, "exec", dont_inherit=True), names)
    value = eval(compile(last, name, "eval", dont_inherit=True), names)
    if value is not None:
        display(value)


def _take_last_expression(tree: ast.Module, code: str) -> ast.Expression | None:
    """As in a notebook, a semicolon after it keeps it from being shown."""
    if not tree.body or not isinstance(last := tree.body[-1], ast.Expr):
        return None
    last_line = code.encode().splitlines()[(last.end_lineno or 1) - 1]
    if last_line[last.end_col_offset :].lstrip().startswith(b";"):
        return None
    tree.body.pop()
    return ast.Expression(last.value)
