"""Imports point one way, and only the command line prints."""

import ast
import re

from harness import REPOSITORY

PACKAGE = REPOSITORY / "coursegen"
LAYERS = [
    {"cli"},
    {"importing"},
    {"scaffold"},
    {"serve", "translation", "check", "classroom"},
    {"targets"},
    {"practice"},
    {"pipeline"},
    {"render"},
    {"content", "recipes"},
    {"revisions"},
    {"markup", "publish"},
    {"assets", "validate"},
    {"load"},
    {"model"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
NODES = [
    (path.relative_to(PACKAGE), node)
    for path in sorted(PACKAGE.glob("*/**/*.py"))
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def test_a_layer_imports_only_those_below_it():
    edges = {
        (path, name.split(".")[1])
        for path, node in NODES
        for name in imported(node)
        if name.startswith("coursegen.")
    }
    assert len(edges) > 100
    upward = [
        (path, target)
        for path, target in edges
        if target != path.parts[0] and DEPTH[target] <= DEPTH[path.parts[0]]
    ]
    assert upward == []


def test_only_the_command_line_prints():
    printing = {
        path.parts[0]
        for path, node in NODES
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
    }
    assert printing == {"cli"}


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, `(?:…)*+` can match too much. Write `(?>(?:…)*)`."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+(?!,;=)")
    found = [
        (path, node.lineno)
        for path, node in NODES
        if isinstance(node, ast.Constant) and possessive.search(str(node.value))
    ]
    assert found == []
