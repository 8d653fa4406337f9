"""Finds the tests in an exercise's `testFile`, without running it."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef


class SuiteTest(NamedTuple):
    """One test of the file."""

    id: str  # its name, with its class's only if another test has the same
    case: str  # always with its class's
    label: str
    needs_pytest: bool  # for a fixture or for parameters


def find_tests(tree: ast.Module) -> list[SuiteTest]:
    """In the file's order, without those that are always skipped."""
    functions = dict(_functions(tree.body))
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    for name, node in classes.items():
        lineage = list(_lineage(node, classes, set()))
        if not _is_test_class(lineage) or any(map(_is_skipped, lineage)):
            continue
        for ancestor in reversed(lineage):
            functions |= {f"{name}.{key}": method for key, method in _functions(ancestor.body)}
    functions = {case: node for case, node in functions.items() if not _is_skipped(node)}
    uses = Counter(node.name for node in functions.values())
    tests = []
    for case, function in functions.items():
        name = function.name
        if uses[name] > 1:
            name = case
        needs_pytest = _needs_arguments(function, classes.get(case.rpartition(".")[0]))
        tests.append(SuiteTest(name, case, _label(function), needs_pytest))
    return tests


def _functions(body: list[ast.stmt]) -> Iterator[tuple[str, Function]]:
    for node in body:
        if isinstance(node, Function) and node.name.startswith("test"):
            yield node.name, node


def _lineage(
    node: ast.ClassDef, classes: dict[str, ast.ClassDef], seen: set[str]
) -> Iterator[ast.ClassDef]:
    """A class, and then those in the file that it inherits from."""
    seen.add(node.name)
    yield node
    for base in map(ast.unparse, node.bases):
        if base in classes and base not in seen:
            yield from _lineage(classes[base], classes, seen)


def _is_test_class(lineage: list[ast.ClassDef]) -> bool:
    bases = [ast.unparse(base) for node in lineage for base in node.bases]
    return lineage[0].name.startswith("Test") or any(base.endswith("TestCase") for base in bases)


def _decorators(node: Function | ast.ClassDef) -> list[str]:
    """Their names, without any arguments."""
    return [ast.unparse(decorator).partition("(")[0] for decorator in node.decorator_list]


def _is_skipped(node: Function | ast.ClassDef) -> bool:
    return any(name.rpartition(".")[2] == "skip" for name in _decorators(node))


def _needs_arguments(node: Function, owner: ast.ClassDef | None) -> bool:
    """Other than those that `mock.patch` gives it, on itself or on its class."""
    required = len(node.args.args) - len(node.args.defaults)
    decorators = _decorators(node)
    if owner is not None:
        required -= 1
        decorators += _decorators(owner)
    patches = sum("patch" in name for name in decorators)
    return required > patches


def _label(node: Function) -> str:
    """The first line of its docstring, or else its name in words."""
    docstring = ast.get_docstring(node)
    if docstring:
        return docstring.splitlines()[0]
    words = node.name.removeprefix("test").replace("_", " ").strip() or node.name
    return words[0].upper() + words[1:]
