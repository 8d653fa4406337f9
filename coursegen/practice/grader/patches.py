"""Finds whether a program changes a library more deeply than `clean_slate` can undo.

Beginners do so by mistake, as in `plt.title = "Sales"`, and their mended code would still fail.
"""

import ast
from collections.abc import Iterator

from .imports import nodes_of
from .protocol import Request


def patches_a_library(request: Request) -> bool:
    """Whether it sets or deletes an attribute of something that it imports."""
    nodes = nodes_of(request)
    imported = set()
    restored = set()  # modules whose own names are put back after each run
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                imported.add(name)
                if isinstance(node, ast.Import) and "." not in alias.name:
                    restored.add(name)
    for node in nodes:
        match node:
            # Another name for a part of a library, as in `mode = pd.options.mode`.
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Attribute() as part):
                if ast.unparse(part).partition(".")[0] in imported:
                    imported.add(name)
    owners = {ast.unparse(owner) for owner in _changed_objects(nodes)} - restored
    return any(owner.partition(".")[0] in imported for owner in owners)


def _changed_objects(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        match node:
            case ast.Attribute(value=owner, ctx=ast.Store() | ast.Del()):
                yield owner
            case ast.Call(func=ast.Name(id="setattr" | "delattr"), args=[owner, *_]):
                yield owner
