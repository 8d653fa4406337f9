"""Finds what a program imports, without running it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent

from .protocol import Request

# A computer has these data of its own, but the browser needs a package for them.
_ALSO_NEEDED = {"zoneinfo": "tzdata"}
# What pandas imports only once one of these features is used.
_NEEDED_BY_PANDAS = {
    "plot": "matplotlib",
    "plotting": "matplotlib",
    "scatter_matrix": "matplotlib",
    "hist": "matplotlib",
    "boxplot": "matplotlib",
    "kde": "scipy",
    "kendall": "scipy",
    "spearman": "scipy",
    "style": "jinja2",
    "to_latex": "jinja2",
}


def imported_modules(request: Request) -> list[str]:
    """Full names, from the code and the checks, other than those of the program's own files."""
    nodes = nodes_of(request)
    names = set(_imports_in(nodes))
    names -= {request["module"], *(name.removesuffix(".py") for name in request["helpers"])}
    names |= {needed for name, needed in _ALSO_NEEDED.items() if name in names}
    if any(name.partition(".")[0] == "pandas" for name in names):
        used = set(_features_in(nodes))
        names |= {needed for feature, needed in _NEEDED_BY_PANDAS.items() if feature in used}
    return sorted(names)


def nodes_of(request: Request) -> list[ast.AST]:
    """Of all the code that it may run. Code that does not parse has none."""
    sources = [request["code"], *request["helpers"].values()]
    sources += [replay["code"] for replay in request["replays"]]
    sources += [dedent(check["test"]) for check in request["checks"]]
    nodes: list[ast.AST] = []
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            nodes += ast.walk(ast.parse(source))
    return nodes


def _imports_in(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _features_in(nodes: list[ast.AST]) -> Iterator[str]:
    """As in `.plot`, `import scatter_matrix` and `kind="kde"`."""
    for node in nodes:
        match node:
            case ast.Attribute(attr=name) | ast.alias(name=name):
                yield name
            case ast.keyword(arg="kind" | "method", value=ast.Constant(value=str(name))):
                yield name
