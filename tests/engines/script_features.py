"""Finds what scripts use that the oldest browsers lack.

It goes by names, with no types: a member is too new if no old interface has one of that name.
"""

import json
import re
import subprocess
from collections import defaultdict
from functools import cache

from engines.compatibility import features, is_too_new
from engines.css_features import in_selector
from harness import REPOSITORY

PARSE = """
const sources = JSON.parse(require("fs").readFileSync(0, "utf8"));
const options = {ecmaVersion: "latest", sourceType: "module"};
console.log(JSON.stringify(sources.map((source) => require("acorn").parse(source, options))));"""
# Interfaces that the theme has to do with. Others' members share too many names with its own.
INTERFACE = re.compile(
    r"javascript\.builtins\.(?!Temporal)|api\.(HTML\w*Element|Element|Node|Document|Window|Navigator"
    r"|URL\w*|Request|Response|Headers|Blob|Abort\w+|Cache\w*|ServiceWorker\w*|Storage\w*|Selection)\."
)
GLOBALS = ("api.", "api.Window.", "javascript.builtins.")
SYNTAX = {
    "StaticBlock": "javascript.classes.static.initialization_blocks",
    "ImportAttribute": "javascript.statements.import.import_attributes",
}
PATTERNS = {
    r"\(\?<[=!]": "javascript.regular_expressions.lookbehind_assertion",
    r"\(\?-?[ims]+:": "javascript.regular_expressions.modifier",
}
MAKES_ITERATOR = {"keys", "values", "entries", "matchAll"}
# MDN counts it as partly supported. See coursegen/render/required_tags.py.
TOP_LEVEL_AWAIT = "javascript.operators.await.top_level"


def too_new_in_scripts(sources):
    """A set of features for each source."""
    parsed = subprocess.run(
        ["node", "-e", PARSE, "--input-type=commonjs"],
        input=json.dumps(sources).encode(),
        cwd=REPOSITORY,
        stdout=subprocess.PIPE,
        check=True,
    )
    return [too_new_in(tree) for tree in json.loads(parsed.stdout)]


def too_new_in(tree):
    nodes = list(walk(tree))
    own = {node["id"].get("name") for node in nodes if node.get("id")}
    own |= {node["local"]["name"] for node in nodes if "local" in node}
    own |= {each.get("name") for node in nodes for each in node.get("params", [])}
    own |= {node["key"].get("name") for node in nodes if node["type"] == "MethodDefinition"}
    found = {key for node in nodes for key in keys_of(node, own) if is_too_new(key)}
    outermost = walk(tree, enters=lambda node: "Function" not in node["type"])
    if any(node["type"] == "AwaitExpression" or node.get("await") for node in outermost):
        found.add(TOP_LEVEL_AWAIT)
    return found


def walk(node, enters=lambda node: True):
    yield node
    if not enters(node):
        return
    for field, value in node.items():
        if field in ("property", "key") and not node.get("computed"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, dict) and "type" in child:
                yield from walk(child, enters)


def keys_of(node, own_names):
    yield SYNTAX.get(node["type"], "")
    if node["type"] == "Identifier" and node["name"] not in own_names:
        yield from (prefix + node["name"] for prefix in GLOBALS)
    elif node["type"] == "MemberExpression" and not node["computed"]:
        if node["property"]["name"] not in own_names:
            yield new_members().get(node["property"]["name"], "")
        yield from static_keys(node["object"], node["property"]["name"])
    elif node["type"] == "Property" and node["key"].get("name", "").startswith("aria"):
        yield f"api.Element.{node['key']['name']}"
    elif "regex" in node:
        yield from pattern_keys(node["regex"]["pattern"])
        if "v" in node["regex"]["flags"]:
            yield "javascript.builtins.RegExp.unicodeSets"
    elif node["type"] == "TemplateElement":
        yield from text_keys(node["value"]["raw"])
    elif node["type"] == "Literal":
        yield from text_keys(node["raw"])


def text_keys(text):
    """A string may be a selector or a regular expression."""
    return [*in_selector(text), *pattern_keys(text)]


def pattern_keys(pattern):
    return [key for form, key in PATTERNS.items() if re.search(form, pattern)]


def static_keys(owner, name):
    """For a member whose owner is plain to see."""
    yield f"api.{owner.get('name')}.{name}_static"
    yield f"javascript.builtins.{owner.get('name')}.{name}"
    called = owner.get("callee", {})
    is_on_object = called.get("object", {}).get("name") == "Object"
    if called.get("property", {}).get("name") in MAKES_ITERATOR and not is_on_object:
        yield f"javascript.builtins.Iterator.{name}"


@cache
def new_members():
    keys = defaultdict(list)
    for key in features():
        if re.fullmatch(r"(api|javascript\.builtins)\.\w+\.\w+", key):
            keys[key.rpartition(".")[2].removesuffix("_static")].append(key)
    return {
        name: key
        for name, alike in keys.items()
        if all(map(is_too_new, alike))
        for key in filter(INTERFACE.match, reversed(alike))
    }
