"""Finds what a program imports, without running it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent

from .protocol import Request

# A computer has these data of its own, but the browser needs a package for them.
_ALSO_NEEDED = {"zoneinfo": "tzdata"}


def imported_modules(request: Request) -> list[str]:
    """Full names, from the code and the checks, other than those of the program's own files."""
    sources = [request["code"], *request["helpers"].values()]
    sources += [replay["code"] for replay in request["replays"]]
    sources += [dedent(check["test"]) for check in request["checks"]]
    names = {name for source in sources for name in _imports_of(source)}
    names -= {request["module"], *(name.removesuffix(".py") for name in request["helpers"])}
    names |= {needed for name, needed in _ALSO_NEEDED.items() if name in names}
    return sorted(names)


def _imports_of(source: str) -> Iterator[str]:
    """Code that does not parse imports nothing."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module
