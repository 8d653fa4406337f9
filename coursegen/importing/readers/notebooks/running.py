"""Tells which Python cells can run in the browser, by reading them. None is run."""

import ast
import builtins
import posixpath
import re
from typing import NamedTuple

from coursegen.importing.intake import Intake
from coursegen.importing.readers.notebooks.python_code import (
    Names,
    file_names,
    files_read,
    modules_imported,
    names_changed,
    names_imported,
    names_of,
    parsed,
    single_imports,
)
from coursegen.importing.source import joined
from coursegen.practice.packages import browser_modules

_MAGIC = re.compile(
    r"^(?P<before>[ \t]*(?:[\w, ]+= *)?)(?:[%!?](?![ =]|\Z)|!(?= )).*|^[\w.]+\?+ *$", re.M
)
# They only choose how a notebook draws.
_HARMLESS_MAGIC = re.compile(r"^%(matplotlib|config InlineBackend)\b.*\n?", re.MULTILINE)
# Pyodide has these, but what they are for needs a network, processes or a notebook.
_NO_USE = frozenset(
    """IPython ipywidgets requests urllib urllib3 http httpx aiohttp socket ssl subprocess
    multiprocessing threading concurrent webbrowser antigravity""".split()  # noqa: SIM905
)
_ALWAYS_THERE = frozenset({*dir(builtins), "display"}) - {"_"}
_LARGEST_DATA = 5_000_000


class Plan(NamedTuple):
    """How a cell is shown: with the options of a run block, or with why it cannot be one."""

    code: str
    options: dict[str, str] = {}
    obstacle: str = ""


class Session:
    """Follows one notebook's cells in order, as its kernel would."""

    def __init__(self, intake: Intake, path: str) -> None:
        self._intake = intake
        self._folder = posixpath.dirname(path)
        self._defined: set[str] = set()  # by cells that can run
        self._spoiled: set[str] = set()  # made or changed by cells that cannot
        self._modules: set[str] = set()
        # By the name that it binds, each import that would work, but is in a cell that cannot run.
        self._stranded: dict[str, str] = {}
        self._written: set[str] = set()  # files
        self._has_star_import = False

    def plan(self, typed: str, error: str, *, is_shown: bool = True) -> Plan:
        """`error` is the name of the exception that the cell raised, if any."""
        code = _HARMLESS_MAGIC.sub("", typed).strip("\n")
        tree = parsed(code)
        if tree is None:
            self._spoil(parsed(_MAGIC.sub(r"\g<before>None", code)))
            if _MAGIC.search(code):
                return Plan(typed, obstacle="it has a magic or a shell line")
            if error in ("SyntaxError", "IndentationError"):
                return Plan(code, {"run": "", "fails": ""})
            return Plan(typed, obstacle="it is not Python 3")
        lent = sorted(names_of(tree).needed & self._stranded.keys())
        imports = "".join(f"{self._stranded[name]}\n" for name in lent)
        code = imports + code
        tree.body[:0] = ast.parse(imports).body
        names = names_of(tree)
        obstacle = self._obstacle(tree, names, error)
        if obstacle or not is_shown:
            self._spoil(tree)
            return Plan(typed, obstacle=obstacle)
        return self._run_block(code, tree, names, error)

    def _run_block(self, code: str, tree: ast.Module, names: Names, error: str) -> Plan:
        options = {"run": ""}
        files = file_names(tree)
        is_from_star = self._has_star_import and bool(names.needed)
        if names.needed & self._defined or files & self._written or is_from_star:
            options["continue"] = ""
        assets = []
        for file in sorted(filter(self._is_data, files - self._written)):
            path = joined(self._folder, file)
            assets.append(self._intake.add_asset(path, self._intake.source.read(path)))
            # A run block's files all lie in its working folder.
            code = re.sub(
                rf"""(["']){re.escape(file)}\1""", repr(posixpath.basename(assets[-1])), code
            )
        if assets:
            options["files"] = ",".join(assets)
        if error:
            options["fails"] = ""
        self._written |= {file for file in files if not self._is_data(file)}
        self._defined |= names.bound
        self._spoiled -= names.bound
        self._forget_imports(names.bound)
        self._modules |= names_imported(tree)
        self._has_star_import |= "*" in names.bound
        return Plan(code, options)

    def _obstacle(self, tree: ast.Module, names: Names, error: str) -> str:
        if lacking := _lacking_modules(tree):
            return f"the browser cannot use {min(lacking)}"
        if error == "KeyboardInterrupt":
            return "it had to be interrupted"
        unknown = names.needed - self._defined - _ALWAYS_THERE
        if spoiled := names.needed & self._spoiled:
            return f"it needs {min(spoiled)} from a cell that cannot run"
        if unknown and error != "NameError" and not self._may_be_starred():
            return f"no cell above defines {min(unknown)}"
        for file in files_read(tree):
            if not (self._is_data(file) or file in self._written or error):
                return f"it reads {file}"
        return ""

    def _may_be_starred(self) -> bool:
        return self._has_star_import and "*" not in self._spoiled

    def _is_data(self, file: str) -> bool:
        path = joined(self._folder, file)
        source = self._intake.source
        return source.has(path) and len(source.read(path)) <= _LARGEST_DATA

    def _spoil(self, tree: ast.Module | None) -> None:
        if tree is None:
            return
        changed = (names_changed(tree) - self._modules - self._stranded.keys()) | names_of(
            tree
        ).bound
        # A module that is imported again is the same module.
        changed -= names_imported(tree) & self._modules
        self._spoiled |= changed
        self._forget_imports(changed)
        for name, statement in single_imports(tree).items():
            if name in changed and not _lacking_modules(ast.parse(statement)):
                self._stranded[name] = statement

    def _forget_imports(self, names: set[str]) -> None:
        for name in names:
            self._stranded.pop(name, None)


def _lacking_modules(tree: ast.Module) -> set[str]:
    modules = modules_imported(tree)
    return (modules - browser_modules()) | (modules & _NO_USE)
