"""Undoes what a program did to the interpreter, which the browser keeps for the next run."""

import builtins
import importlib
import os
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

# Libraries with settings or a random seed of their own, and the call that resets each.
_RESETS = {
    "random": lambda module: module.seed(),
    "decimal": lambda module: module.setcontext(module.DefaultContext.copy()),
    "logging": lambda module: (module.root.handlers.clear(), module.root.setLevel("WARNING")),
    "unittest.mock": lambda module: module.patch.stopall(),
    "numpy.random": lambda module: module.seed(),
    "pandas": lambda module: module.reset_option(r"^display\."),
    "matplotlib.pyplot": lambda module: (module.close("all"), module.rcdefaults()),
}


@contextmanager
def working_folder(files: Mapping[str, bytes]) -> Iterator[None]:
    """Moves into a new folder that holds `files`."""
    home = os.getcwd()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            for name, content in files.items():
                Path(name).write_bytes(content)
            yield
        finally:
            os.chdir(home)


@contextmanager
def clean_slate() -> Iterator[dict[str, Any]]:
    """Yields the names of a new `__main__`."""
    if sys.platform == "emscripten":
        from .event_loop import use_blocking_loop

        use_blocking_loop()
    main = ModuleType("__main__")
    before = _InterpreterState()
    real_import = builtins.__import__

    def remembering_import(name: str, globals: Any = None, *rest: Any, **named: Any) -> ModuleType:
        module = real_import(name, globals, *rest, **named)
        importer = (globals or {}).get("__file__") or ""
        is_own = globals is main.__dict__ or importer.startswith(before.folder)
        if is_own and isinstance(module, ModuleType):
            before.remember(module)
        return module

    vars(builtins)["__import__"] = remembering_import
    sys.modules["__main__"] = main
    sys.argv = ["main.py"]
    sys.dont_write_bytecode = True
    sys.path.insert(0, before.folder)
    importlib.invalidate_caches()
    try:
        with warnings.catch_warnings():
            yield main.__dict__
    finally:
        before.restore()


class _InterpreterState:
    """What a program could change, as it was beforehand."""

    def __init__(self) -> None:
        self.folder = os.getcwd()
        self._builtins = dict(vars(builtins))
        self._main = sys.modules["__main__"]
        self._path = list(sys.path)
        self._environment = dict(os.environ)
        self._recursion_limit = sys.getrecursionlimit()
        self._module_names = {sys: dict(vars(sys))}

    def remember(self, module: ModuleType) -> None:
        """Notes the names of a module that the program has imported, and may now replace."""
        if module not in self._module_names:
            self._module_names[module] = dict(vars(module))

    def restore(self) -> None:
        # The program may have replaced any builtin, so none is called until they are back.
        for module, names in self._module_names.items():
            public = {name: value for name, value in names.items() if not name.startswith("_")}
            module.__dict__.update(public)
        builtins.__dict__.update(self._builtins)
        for name in vars(builtins).keys() - self._builtins.keys():
            delattr(builtins, name)
        sys.setrecursionlimit(self._recursion_limit)
        sys.settrace(None)
        sys.modules["__main__"] = self._main
        sys.path[:] = self._path
        os.environ.clear()
        os.environ.update(self._environment)
        self._reset_modules()

    def _reset_modules(self) -> None:
        """Resets the libraries' settings, and forgets the modules that were the program's files."""
        for name, module in list(sys.modules.items()):
            with suppress(Exception):
                if name in _RESETS:
                    _RESETS[name](module)  # type: ignore[no-untyped-call]
                elif module.__dict__.get("__file__", "").startswith(self.folder):
                    del sys.modules[name]
