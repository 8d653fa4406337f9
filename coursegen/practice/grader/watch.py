"""Undoes what a program assigns to a library's modules, classes and functions, by any name.

Only running `thing.size = 1` shows what `thing` is, so each such line is compiled with a call that
notes it first.
"""

import ast
import builtins
import os
import sys
from contextlib import suppress
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, FunctionType, ModuleType
from typing import Any

_NOTE = "__before_assigning__"
_SHARED = (ModuleType, type, FunctionType)
_ABSENT = object()


def watched_tree(code: str | bytes, file: str) -> ast.Module:
    """The program's tree, with those calls."""
    tree = ast.parse(code, file)
    for node in list(ast.walk(tree)):
        match node:
            case ast.Attribute(value=ast.Name(id="self")):
                pass  # the commonest by far, and the program's own
            case ast.Attribute(value=owner, attr=name, ctx=ast.Store() | ast.Del()):
                noted = ast.Subscript(
                    _noting(owner, ast.Constant(name)), ast.Constant(0), ast.Load()
                )
                node.value = ast.copy_location(noted, owner)
            case ast.Call(func=ast.Name(id="setattr" | "delattr"), args=[owner, key, *rest]):
                if not any(isinstance(each, ast.Starred) for each in (owner, key)):
                    node.args = [ast.Starred(_noting(owner, key), ast.Load()), *rest]
    return ast.fix_missing_locations(tree)


def _noting(owner: ast.expr, name: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(_NOTE, ast.Load()), [owner, name], [])


class _Loader(SourceFileLoader):
    """For the files in the program's folder, as a test file has the learner's code."""

    def get_code(self, fullname: str) -> CodeType:
        tree = watched_tree(self.get_data(self.path), self.path)
        return compile(tree, self.path, "exec", dont_inherit=True)


class Watch:
    """Over one run, in the present folder."""

    def __init__(self) -> None:
        self._folder = os.getcwd()
        self._before: dict[tuple[int, str], tuple[Any, Any]] = {}
        self._loaded: set[str] | None = None  # the modules at the first change
        # It stays, since the program's functions may be called after its end.
        vars(builtins)[_NOTE] = self._note
        sys.path_importer_cache[self._folder] = FileFinder(self._folder, (_Loader, [".py"]))

    def _note(self, owner: Any, name: str) -> tuple[Any, str]:
        if issubclass(type(owner), _SHARED) and self._is_librarys(owner):
            self._before.setdefault((id(owner), name), (owner, vars(owner).get(name, _ABSENT)))
            self._loaded = self._loaded or set(sys.modules)
        return owner, name

    def _is_librarys(self, owner: Any) -> bool:
        """`clean_slate` itself sees to `sys` and `builtins`."""
        module = owner
        if not isinstance(owner, ModuleType):
            module = sys.modules.get(owner.__module__)
        if module in (None, sys, builtins, sys.modules["__main__"]):
            return False
        return not (getattr(module, "__file__", None) or "").startswith(self._folder)

    def undo(self) -> bool:
        """Whether that is enough: a library that was loaded after a change may hold on to it."""
        for (_, name), (owner, value) in self._before.items():
            with suppress(Exception):
                if value is _ABSENT:
                    delattr(owner, name)
                else:
                    setattr(owner, name, value)
        sys.path_importer_cache.pop(self._folder, None)
        return self._loaded is None or sys.modules.keys() <= self._loaded
