"""What a piece of Python binds, needs, imports and reads, as far as its text tells."""

import ast
import re
import warnings
from copy import copy
from typing import NamedTuple, TypeGuard

_FILE_NAME = re.compile(
    r"[^\n*?]{1,200}\.(csv|tsv|txt|json|xlsx?|np[yz]|pkl|dat|data|png|jpe?g|h5|nc|db|zip|gz)"
)
_READS = re.compile(r"read\w*|load\w*|genfromtxt|imread|open\w*")


class Names(NamedTuple):
    """Of global variables."""

    bound: set[str]
    needed: set[str]  # from earlier cells


def parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def names_of(tree: ast.Module) -> Names:
    """A name is needed unless the cell has bound it by then."""
    bound: set[str] = set()
    needed: set[str] = set()
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        loaded = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        loaded |= {ast.unparse(n.target) for n in nodes if _is_update(n)}
        own = {name for node in nodes for name in _bound_by(node)}
        if "*" not in bound:
            needed |= loaded - bound - (own - _read_first(statement))
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            own = {statement.name}
        bound |= own
    return Names(bound, needed)


def _read_first(statement: ast.stmt) -> set[str]:
    """The names that it may read before it binds them, as `x = x + 1` does."""
    nodes = list(ast.walk(statement))
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in nodes:
        if isinstance(node, ast.comprehension):
            local |= _names_in(node.target)
    return _loaded_before_stored(statement, set()) - local


def _loaded_before_stored(node: ast.AST, stored: set[str]) -> set[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return {node.id} - stored
    loaded = set()
    if isinstance(node, ast.AugAssign):
        loaded = _names_in(node.target) - stored
    stored.update(_bound_by(node))
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign):
        children.reverse()
    for child in children:
        loaded |= _loaded_before_stored(child, stored)
    return loaded


def _is_update(node: ast.AST) -> TypeGuard[ast.AugAssign]:
    return isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)


def _names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return [name]
        case ast.alias():
            return [node.asname or node.name.partition(".")[0]]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            return [name]
    return []


def names_changed(tree: ast.Module) -> set[str]:
    """Names whose values it may alter, as `a[0] = 1` and `a.sort()` do."""
    changed = set()
    for node in ast.walk(tree):
        match node:
            case (
                ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            ):
                changed |= _names_in(owner)
    return changed


def names_imported(tree: ast.Module) -> set[str]:
    aliases = [node for node in ast.walk(tree) if isinstance(node, ast.alias)]
    return {name for alias in aliases for name in _bound_by(alias)} - {"*"}


def single_imports(tree: ast.Module) -> dict[str, str]:
    """For each name that it imports at its top level, a statement that imports only that."""
    imports = {}
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = copy(node)
                single.names = [alias]
                imports[_bound_by(alias)[0]] = ast.unparse(single)
    imports.pop("*", None)
    return imports


def modules_imported(tree: ast.Module) -> set[str]:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or ".")
    return {module.partition(".")[0] for module in modules}


def _strings(node: ast.AST) -> list[str]:
    constants = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]


def file_names(tree: ast.Module) -> set[str]:
    return set(filter(_FILE_NAME.fullmatch, _strings(tree)))


def files_read(tree: ast.Module) -> list[str]:
    """What it reads by name. One whose name is computed is given as that expression."""
    files = []
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        function = ast.unparse(node.func).rpartition(".")[2]
        if function.startswith("fetch_"):
            files.append("from the network")
        elif _READS.fullmatch(function) and node.args and not _is_for_writing(node):
            files += _file_named(node.args[0], function)
    return files


def _file_named(argument: ast.expr, function: str) -> list[str]:
    if function in ("loads", "read", "readline", "readlines"):
        return []
    if isinstance(argument, ast.Constant):
        return _strings(argument)
    if function == "load" or "StringIO" in ast.unparse(argument):
        return []  # from a file that is open already
    return [ast.unparse(argument)]


def _is_for_writing(call: ast.Call) -> bool:
    settings = [text for node in [*call.args[1:], *call.keywords] for text in _strings(node)]
    return any(re.fullmatch(r"[wx][bt+]*", text) for text in settings)
