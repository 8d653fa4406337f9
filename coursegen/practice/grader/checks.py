"""Decides a check that the teacher wrote in the lesson: its `test`, and what it `prints`."""

import ast
import operator
from textwrap import dedent
from typing import Any, NamedTuple
from unicodedata import normalize


class CheckOutcome(NamedTuple):
    """How a check went, before that is put in words."""

    passed: bool
    error: BaseException | None = None
    note: str = ""  # which of a test's cases it was, or why it was skipped


def evaluate(test: str, names: dict[str, Any]) -> CheckOutcome:
    """A test that asserts nothing is decided by its last expression."""
    if not test.strip():
        return CheckOutcome(passed=True)
    try:
        tree = ast.parse(dedent(test).strip(), "check")
        last = tree.body[-1]
        if not isinstance(last, ast.Expr) or _has_assert(tree) or _is_assertion(last.value):
            exec(compile(tree, "check", "exec", optimize=0), names)
            return CheckOutcome(passed=True)
        tree.body.pop()
        exec(compile(tree, "check", "exec"), names)
        value = eval(compile(ast.Expression(last.value), "check", "eval"), names)
        # Not `bool`, which the learner's code may have replaced.
        return CheckOutcome(passed=operator.truth(value))
    except BaseException as error:
        return CheckOutcome(passed=False, error=error)


def _has_assert(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.walk(tree))


def _is_assertion(node: ast.expr) -> bool:
    """Such as `assertEqual(…)` or `assert_allclose(…)`, which return None when all is well."""
    if not isinstance(node, ast.Call):
        return False
    called = ast.unparse(node.func).rpartition(".")[2]
    return called.startswith("assert")


def as_compared(printed: str) -> str:
    """Without what nobody can see: spaces at the ends of lines, and blank lines at the end."""
    lines = normalize("NFC", printed).rstrip().split("\n")
    return "\n".join(line.rstrip() for line in lines)
