"""CSS as a book may have it, and as older reading systems understand it."""

import re
from collections.abc import Mapping
from typing import Any

import tinycss2

Declarations = dict[str, str]

# A book states direction in its markup, and an e-reader's page has nothing to be placed against.
_LEFT_OUT = re.compile("direction|unicode-bidi|position|--.*")
_NAME = re.compile("-?[a-z][a-z-]*")
# Words, numbers, functions and whole strings. A checker's parser stumbles over much else.
_PLAIN_VALUE = re.compile(r"""(?:[\w\s#%.,/()+*-]|"[^"\\\n]*"|'[^'\\\n]*')+""")
_DEEPEST_VARIABLE = 8


def declared(css: str | list[Any]) -> list[Any]:
    """The declarations of a `style` attribute or of a rule's block."""
    nodes = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    return [node for node in nodes if node.type == "declaration"]


def inline_style(css: str) -> str:
    """What a book can keep of a `style` attribute."""
    if not css:
        return ""
    values = {each.lower_name: resolved(each.value, {}) for each in declared(css)}
    if "--on-light" in values:  # a formula's colour, which the site picks for each scheme
        values["color"] = values["--on-light"]
    return written({name: value for name, value in values.items() if referred(value) is None})


def referred(value: str) -> str | None:
    """The address in a value's first `url()`, if it has one."""
    if "url(" not in value.lower():
        return None
    for token in tinycss2.parse_component_value_list(value):
        if token.type == "url":
            return str(token.value)
        if token.type == "function" and token.lower_name == "url":
            return "".join(each.value for each in token.arguments if each.type == "string")
    return ""


def written(values: Declarations) -> str:
    """As a `style` attribute, without what a book may not have."""
    return ";".join(
        f"{name}:{value}"
        for name, value in values.items()
        if _NAME.fullmatch(name) and not _LEFT_OUT.fullmatch(name) and _PLAIN_VALUE.fullmatch(value)
    )


def resolved(tokens: list[Any], variables: Mapping[str, list[Any]], depth: int = 0) -> str:
    """A value with each `var()` filled in, and each `light-dark()` as on white paper."""
    if depth > _DEEPEST_VARIABLE:
        return ""
    return "".join(_resolved_token(token, variables, depth) for token in tokens).strip()


def _resolved_token(token: Any, variables: Mapping[str, list[Any]], depth: int) -> str:
    if token.type != "function":
        return str(token.serialize())
    arguments = token.arguments
    comma = next((index for index, each in enumerate(arguments) if each == ","), len(arguments))
    if token.lower_name == "var":
        name = tinycss2.serialize(arguments[:comma]).strip()
        return resolved(variables.get(name, arguments[comma + 1 :]), variables, depth + 1)
    if token.lower_name == "light-dark":
        return resolved(arguments[:comma], variables, depth + 1)
    return f"{token.name}({resolved(arguments, variables, depth + 1)})"


def plain_stylesheet(css: str | list[Any]) -> str:
    """Without `@layer` and `:is()`. An older reading system would skip each rule that has them."""
    rules = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            selectors = ",".join(_selectors(rule.prelude))
            rules.append(f"{selectors}{{{tinycss2.serialize(rule.content)}}}\n")
        elif rule.lower_at_keyword == "layer":
            rules.append(plain_stylesheet(rule.content or []))
        elif rule.lower_at_keyword == "supports":
            condition = tinycss2.serialize(rule.prelude)
            rules.append(f"@supports{condition}{{{plain_stylesheet(rule.content)}}}\n")
    return "".join(rules)


def _selectors(tokens: list[Any]) -> list[str]:
    """Those of a list, with one for each alternative in an `:is()`."""
    finished: list[str] = []
    growing = [""]
    for token in tokens:
        if token == ",":
            finished += growing
            growing = [""]
        elif token.type == "function" and token.lower_name == "is":
            ends = _selectors(token.arguments)
            growing = [start.removesuffix(":") + end for start in growing for end in ends]
        else:
            growing = [start + token.serialize() for start in growing]
    return [selector.strip() for selector in finished + growing]
