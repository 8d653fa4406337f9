"""Under CPython, notices numpy integers that need more than the browser's default 32 bits.

Each operation and call in the program hands its result over, so it need not be kept in a variable.
"""

import ast
import builtins
import sys
from collections.abc import Callable
from copy import deepcopy
from typing import Any

_SEE = "__see_result__"
_RANGES = {"i": range(-(2**31), 2**31), "u": range(2**32)}


class OverflowWatch:
    """It lasts as long as the process. `is_programs` tells the program's files by their names."""

    def __init__(self, is_programs: Callable[[str], bool]) -> None:
        self.has_seen_wide = False
        self._harmless: set[type] = set()
        self._is_programs = is_programs
        self._real_compile = builtins.compile

    def start(self) -> None:
        vars(builtins).update({"compile": self._compile, _SEE: self._see})

    def _compile(self, source: Any, filename: Any, *rest: Any, **named: Any) -> Any:
        if isinstance(source, ast.AST) and self._is_programs(str(filename)):
            source = ast.fix_missing_locations(_ShowingResults().visit(deepcopy(source)))
        return self._real_compile(source, filename, *rest, **named)

    def _see(self, value: Any) -> Any:
        """Kept quick for single numbers, or a long loop would run out of time."""
        if type(value) in self._harmless or self.has_seen_wide:
            return value
        numpy = sys.modules.get("numpy")
        if numpy and isinstance(value, numpy.integer) and value.dtype.kind in _RANGES:
            self._compare(value.dtype.kind, int(value), int(value))
        elif numpy and isinstance(value, numpy.ndarray):
            if value.dtype.kind in _RANGES and value.size:
                plain = numpy.asarray(value)
                self._compare(plain.dtype.kind, int(plain.min()), int(plain.max()))
        else:
            self._harmless.add(type(value))
        return value

    def _compare(self, kind: str, least: int, most: int) -> None:
        fitting = _RANGES[kind]
        self.has_seen_wide = least not in fitting or most not in fitting


class _ShowingResults(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _shown(node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return _shown(node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        """A pattern such as `1+2j` cannot hold a call."""
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`total += x` has no result, so its target is read again, unless that calls something."""
        target = deepcopy(node.target)
        target.ctx = ast.Load()
        self.generic_visit(node)
        if any(isinstance(each, ast.Call) for each in ast.walk(target)):
            return [node]
        return [node, ast.copy_location(ast.Expr(_shown(target)), node)]


def _shown(node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(_SEE, ast.Load()), [node], []), node)
