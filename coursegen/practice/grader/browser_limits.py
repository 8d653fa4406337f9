"""Under CPython, refuses a program what the browser would not give it."""

import builtins
import inspect
import os
import sys
import threading
from typing import Any

from .errors import MAIN

# By the start of the name of Python's audit event.
_LACKING = {
    "subprocess.Popen": "subprocesses",
    "os.fork": "subprocesses",
    "os.system": "subprocesses",
    "os.posix_spawn": "subprocesses",
    "socket.connect": "network",
    "socket.bind": "network",
    "socket.sendto": "network",
    "socket.getaddrinfo": "network",
    "socket.gethostby": "network",
}
_GRADER = os.path.dirname(__file__)


class BrowserLimits:
    """They last as long as the process. `modules` are those that the browser has."""

    def __init__(self, modules: list[str], scratch: str) -> None:
        self._modules = set(modules)
        self._scratch = scratch
        self._real_import = builtins.__import__
        vars(builtins)["__import__"] = self._import
        sys.addaudithook(self._audit)
        self._refuse_threads()

    def _refuse_threads(self) -> None:
        """Not every version of Python has an audit event for them."""
        real_start = threading.Thread.start

        def start(thread: threading.Thread) -> None:
            if self._is_asked_by_program():
                raise RuntimeError("The browser has no threads")
            real_start(thread)

        threading.Thread.start = start  # type: ignore[method-assign,assignment]

    def is_programs(self, file: str) -> bool:
        """Its files, unlike the grader's, are in a folder of their own within `scratch`."""
        is_in_scratch = file.startswith(self._scratch) and not file.startswith(_GRADER)
        return is_in_scratch or file in (MAIN, "check") or file.startswith("block-")

    def _import(self, name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        if name and self.is_programs((globals or {}).get("__file__") or ""):
            package = name.partition(".")[0]
            is_own = os.path.exists(f"{package}.py") or os.path.isdir(package)
            if package not in self._modules and not is_own:
                raise ModuleNotFoundError(f"No module named '{package}'", name=package)
        return self._real_import(name, globals, *rest, **named)

    def _audit(self, event: str, _: object) -> None:
        for start, lacking in _LACKING.items():
            if event.startswith(start) and (lacking == "network" or self._is_asked_by_program()):
                raise RuntimeError(f"The browser has no {lacking}")

    def _is_asked_by_program(self) -> bool:
        """A library's browser build does without the threads and processes that it starts here."""
        frame = inspect.currentframe()
        while frame is not None:
            file = frame.f_code.co_filename
            if "site-packages" in file or "dist-packages" in file:
                return False
            if self.is_programs(file):
                return True
            frame = frame.f_back
        return False
