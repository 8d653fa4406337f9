"""Runs a teacher's test file: unittest's classes, plain `test_` functions and `Test` classes."""

import ast
import inspect
import os
import sys
import unittest
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from .checks import CheckOutcome
from .errors import ErrorReader

_SIGNS = {
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.Is: "is not",
    ast.IsNot: "is",
    ast.In: "not in",
    ast.NotIn: "in",
    ast.Lt: "is not <",
    ast.LtE: "is not <=",
    ast.Gt: "is not >",
    ast.GtE: "is not >=",
}


def run_test_file(name: str, source: str, errors: ErrorReader) -> dict[str, CheckOutcome]:
    """By each test's name within the file. Raises what the file raises as it is imported."""
    module = _import(name, source)
    tests = dict(_plain_tests(module))
    for case in _flattened(unittest.defaultTestLoader.loadTestsFromModule(module)):
        tests[case.id().removeprefix(f"{module.__name__}.")] = case
    collector = _Collector(errors)
    unittest.TestSuite(tests.values()).run(collector)
    return {name: collector.outcome_of(case) for name, case in tests.items()}


def _import(name: str, source: str) -> ModuleType:
    module = ModuleType(Path(name).stem)
    module.__file__ = os.path.abspath(name)
    sys.modules[module.__name__] = module
    tree = _ExplainAsserts().visit(ast.parse(source, module.__file__))
    code = compile(ast.fix_missing_locations(tree), module.__file__, "exec", optimize=0)
    # The file may end in a bare `unittest.main()`.
    with suppress(SystemExit):
        exec(code, vars(module))
    return module


class _ExplainAsserts(ast.NodeTransformer):
    """Gives a bare `assert` a message: its own text, and the values that it compared."""

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        if node.msg is not None:
            return node
        text = f"assert {ast.unparse(node.test)}"
        node.msg = ast.Constant(text)
        test = node.test
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            test.left = ast.NamedExpr(ast.Name("_left_", ast.Store()), test.left)
            test.comparators = [ast.NamedExpr(ast.Name("_right_", ast.Store()), *test.comparators)]
            values = f"f'\\n{{_left_!r}} {_SIGNS[type(test.ops[0])]} {{_right_!r}}'"
            node.msg = ast.BinOp(node.msg, ast.Add(), ast.parse(values, mode="eval").body)
        return node


def _flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from _flattened(test)
        else:
            yield test


def _plain_tests(module: ModuleType) -> Iterator[tuple[str, unittest.TestCase]]:
    """Those written for pytest. What the file imports is not its test, whatever its name."""
    for name, value in list(vars(module).items()):
        if not name.startswith(("test", "Test")):
            continue
        if getattr(value, "__module__", "") != module.__name__:
            continue
        if inspect.isfunction(value) and name.startswith("test"):
            yield name, _as_case(value, module, "function")
        elif inspect.isclass(value) and not issubclass(value, unittest.TestCase):
            for method in _test_methods(value):
                instance = value()
                yield f"{name}.{method}", _as_case(getattr(instance, method), instance, "method")


def _test_methods(holder: type) -> list[str]:
    return [name for name, _ in inspect.getmembers(holder, callable) if name.startswith("test")]


def _as_case(test: Callable[[], Any], owner: object, kind: str) -> unittest.TestCase:
    """`owner` may have pytest's `setup_function` or `setup_method`, and their `teardown_`."""

    def call_hook(name: str) -> None:
        hook = getattr(owner, name, None)
        if hook and inspect.signature(hook).parameters:
            hook(test)
        elif hook:
            hook()

    def run() -> None:
        returned = test()
        if inspect.iscoroutine(returned):
            import asyncio

            asyncio.run(returned)

    return unittest.FunctionTestCase(
        run, lambda: call_hook(f"setup_{kind}"), lambda: call_hook(f"teardown_{kind}")
    )


class _Collector(unittest.TestResult):
    """Keeps the first thing that is said of each test."""

    def __init__(self, errors: ErrorReader) -> None:
        super().__init__()
        self._errors = errors
        self._outcomes: dict[int, CheckOutcome] = {}
        # A fault in `setUpClass` is reported of no test, and its tests are never started.
        self._unstarted = CheckOutcome(passed=False)

    def outcome_of(self, test: unittest.TestCase) -> CheckOutcome:
        return self._outcomes.get(id(test), self._unstarted)

    def _keep(self, test: object, outcome: CheckOutcome) -> None:
        if isinstance(test, unittest.TestCase):
            self._outcomes.setdefault(id(test), outcome)
        elif self._unstarted.error is None:
            self._unstarted = outcome

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._keep(test, CheckOutcome(passed=True))

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._keep(test, CheckOutcome(passed=False, error=err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            which = subtest.id().removeprefix(test.id()).strip()
            self._keep(test, CheckOutcome(passed=False, error=err[1], note=which))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        """Only the teacher may skip a test. unittest calls this while it handles the exception."""
        error = sys.exception()
        if error is not None and self._errors.line(error):
            # A subtest stands for its test.
            self._keep(getattr(test, "test_case", test), CheckOutcome(passed=False, error=error))
        else:
            self._keep(test, CheckOutcome(passed=True, note=f"SkipTest: {reason}"))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSuccess(test)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._keep(test, CheckOutcome(passed=False, note="unexpected success"))
