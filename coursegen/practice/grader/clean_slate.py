"""Undoes what a program did to the interpreter, which the browser keeps for the next run."""

import builtins
import importlib
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

# Libraries with settings or a random seed of their own, and the call that resets each.
_RESETS = {
    "random": lambda module: module.seed(),
    "decimal": lambda module: module.setcontext(module.DefaultContext.copy()),
    "logging": lambda module: (module.root.handlers.clear(), module.root.setLevel("WARNING")),
    "numpy.random": lambda module: module.seed(),
    "matplotlib.pyplot": lambda module: (module.close("all"), module.rcdefaults()),
}


@contextmanager
def clean_slate() -> Iterator[dict[str, Any]]:
    """Yields the names of a new `__main__`."""
    main, folder, real_import = ModuleType("__main__"), os.getcwd(), builtins.__import__
    builtin_names = vars(builtins)
    builtins_before, main_before = dict(builtin_names), sys.modules["__main__"]
    path, environment, depth = list(sys.path), dict(os.environ), sys.getrecursionlimit()
    originals = {sys: dict(vars(sys))}

    def remembering_import(name: str, globals: Any = None, *rest: Any, **named: Any) -> ModuleType:
        module = real_import(name, globals, *rest, **named)
        if globals is main.__dict__ and isinstance(module, ModuleType) and module not in originals:
            originals[module] = dict(vars(module))
        return module

    builtin_names["__import__"] = remembering_import
    sys.modules["__main__"], sys.argv, sys.dont_write_bytecode = main, ["main.py"], True
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        with warnings.catch_warnings():
            yield main.__dict__
    finally:
        for module, names in originals.items():
            module.__dict__.update(
                {name: value for name, value in names.items() if not name.startswith("_")}
            )
        builtin_names.update(builtins_before)
        for name in builtin_names.keys() - builtins_before.keys():
            del builtin_names[name]
        sys.setrecursionlimit(depth)
        sys.settrace(None)
        sys.modules["__main__"], sys.path[:] = main_before, path
        os.environ.clear()
        os.environ.update(environment)
        for name, module in list(sys.modules.items()):
            with suppress(Exception):
                if name in _RESETS:
                    _RESETS[name](module)  # type: ignore[no-untyped-call]
                elif module.__dict__.get("__file__", "").startswith(folder):
                    del sys.modules[name]
