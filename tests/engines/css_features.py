"""Finds what a stylesheet uses that the oldest browsers lack, outside `@supports`."""

import re
from functools import cache

import tinycss2
from engines.compatibility import features, is_too_new

UNITS = {
    r"d(v[whib]|vmin|vmax)": "viewport_percentage_units_dynamic",
    r"s(v[whib]|vmin|vmax)": "viewport_percentage_units_small",
    r"l(v[whib]|vmin|vmax)": "viewport_percentage_units_large",
    r"cq\w+": "container_query_length_units",
}
# `:is()` and `:where()` drop an alternative that they cannot read, and keep the others.
FORGIVEN = re.compile(r"(:(?:is|where)\([^()]+), ?:has\([^()]*\)")
MEDIA_SYNTAX = {r"[<>]": "range_syntax", r"\bnot \(|\bor \(": "or_syntax"}


def too_new_in_css(css):
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    return set(in_block(rules))


def in_selector(selector):
    selector = FORGIVEN.sub(r"\1", selector)
    keys = [f"css.selectors.{name}" for name in re.findall(r":([a-z][a-z-]+)", selector)]
    return filter(is_too_new, keys)


def in_block(nodes):
    declared = [node.lower_name for node in nodes if node.type == "declaration"]
    for node in nodes:
        if node.type == "declaration":
            yield from in_declaration(node, declared)
        elif node.type == "qualified-rule":
            yield from in_selector(tinycss2.serialize(node.prelude))
            inner = contents(node)
            if any(each.type != "declaration" for each in inner):
                yield "css.selectors.nesting"
            yield from in_block(inner)
        elif node.lower_at_keyword != "supports":
            yield from filter(is_too_new, at_rule_keys(node))
            yield from in_block(contents(node))


def contents(rule):
    return tinycss2.parse_blocks_contents(
        rule.content or [], skip_comments=True, skip_whitespace=True
    )


def at_rule_keys(rule):
    key, prelude = f"css.at-rules.{rule.lower_at_keyword}", tinycss2.serialize(rule.prelude)
    yield key
    if rule.lower_at_keyword == "media":
        yield from (f"{key}.{name}" for name in re.findall(r"\(([\w-]+)", prelude))
        yield from (
            f"{key}.{name}" for form, name in MEDIA_SYNTAX.items() if re.search(form, prelude)
        )


def in_declaration(declaration, siblings):
    name = declaration.lower_name
    prefixes = [prefix for prefix in ("", "-webkit-", "-moz-") if prefix + name in siblings]
    if is_too_new(f"css.properties.{name}", prefixes):
        yield f"css.properties.{name}"
        return
    for key in value_keys(name, declaration.value):
        if is_too_new(key, prefixes):
            yield key


def value_keys(name, tokens):
    for token in tokens:
        if token.type == "ident":
            yield f"css.properties.{name}.{token.lower_value}"
        elif token.type == "dimension":
            groups = [
                group for form, group in UNITS.items() if re.fullmatch(form, token.lower_unit)
            ]
            yield from (f"css.types.length.{unit}" for unit in (token.lower_unit, *groups))
        elif token.type == "function":
            yield function_keys().get(token.lower_name, "")
            yield from value_keys(name, token.arguments)
        elif token.type == "() block":
            yield from value_keys(name, token.content)


@cache
def function_keys():
    """MDN files some functions under their type. The shortest key of a name is the function's."""
    keys = [key for key in features() if key.startswith("css.types.")]
    return {key.rpartition(".")[2]: key for key in sorted(keys, key=len, reverse=True)}
