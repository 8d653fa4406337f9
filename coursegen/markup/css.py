"""Filters the styles that content brings, and keeps a figure's stylesheet to that figure."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tinycss2
from tinycss2.serializer import serialize_identifier

Refuse = Callable[[str], None]

_EMBEDDED = re.compile(
    r"data:(image/(png|jpeg|gif|webp|avif)|font/[\w-]+|application/[\w-]*font[\w-]*)[;,][\w+/=;,\s-]*"
)
_FETCHING_FUNCTIONS = frozenset(
    {"image-set", "-webkit-image-set", "image", "src", "expression", "attr", "element"}
)
_SCRIPTING_PROPERTIES = frozenset({"behavior", "-moz-binding"})


class StyleFilter:
    """`prefix` goes before every id and animation name; `refuse` hears of whatever is removed."""

    def __init__(self, prefix: str, refuse: Refuse) -> None:
        self.prefix, self.refuse = prefix, refuse

    def declarations(self, css: str | list[Any]) -> str:
        kept = []
        for node in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
            if node.type != "declaration":
                if node.type != "error":
                    self.refuse("a nested rule")
            elif (
                node.lower_name in _SCRIPTING_PROPERTIES
                or _covers_page(node)
                or not self._localise(node.value)
            ):
                self.refuse(f"the style '{node.name}'")
            else:
                kept.append(node.serialize())
        return ";".join(kept)

    def value(self, css: str) -> str | None:
        """An SVG attribute's value that holds `url()`."""
        tokens = tinycss2.parse_component_value_list(css)
        return str(tinycss2.serialize(tokens)) if self._localise(tokens) else None

    def stylesheet(self, css: str, scope: str) -> str:
        """With every rule limited to the element whose id is `scope`, if there is one."""
        rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        text = "".join(self._rules(rules, scope))
        for name in set(re.findall(r"@keyframes ([\w-]+)", text)) if self.prefix else ():
            uses = (
                rf"(@keyframes |animation(?:-name)?:[^;}}]*?)(?<![\w-]){re.escape(name)}(?![\w-])"
            )
            text = re.sub(uses, rf"\g<1>{self.prefix}{name}", text)
        return text.replace("<", "\\3c ")

    def _rules(self, rules: list[Any], scope: str) -> Iterator[str]:
        for rule in rules:
            if rule.type == "qualified-rule":
                if selector := self._selector(rule.prelude, scope):
                    yield f"{selector}{{{self.declarations(rule.content)}}}"
            elif rule.type != "at-rule":
                continue
            elif (
                rule.lower_at_keyword in ("media", "supports", "keyframes")
                and rule.content is not None
            ):
                inner = tinycss2.parse_rule_list(
                    rule.content, skip_comments=True, skip_whitespace=True
                )
                body = "".join(
                    self._rules(inner, "" if rule.lower_at_keyword == "keyframes" else scope)
                )
                yield f"@{rule.lower_at_keyword} {tinycss2.serialize(rule.prelude).strip()}{{{body}}}"
            elif (
                rule.lower_at_keyword == "font-face"
                and rule.content is not None
                and not self.prefix
            ):
                yield f"@font-face{{{self.declarations(rule.content)}}}"
            elif rule.lower_at_keyword != "charset":
                self.refuse(f"the rule '@{rule.at_keyword}'")

    def _selector(self, tokens: list[Any], scope: str) -> str:
        for token in _descend(tokens):
            if token.type == "error":
                self.refuse("a malformed selector")
                return ""
            if token.type == "hash":
                token.value = self.prefix + token.value
        selector: str = tinycss2.serialize(tokens).strip()
        if not scope:
            return selector
        root = f"#{serialize_identifier(scope)}"
        return f":is({root},{root} *):is({selector.replace(':root', root)})"

    def _localise(self, tokens: list[Any]) -> bool:
        """Renames local references in place. False if the value would fetch anything."""
        for token in _descend(tokens):
            if token.type == "error" or (
                token.type == "function" and token.lower_name in _FETCHING_FUNCTIONS
            ):
                return False
            if token.type == "function" and token.lower_name == "url":
                targets = [
                    argument for argument in token.arguments if argument.type != "whitespace"
                ]
                if len(targets) != 1 or targets[0].type != "string":
                    return False
                token, spelling = targets[0], '"{}"'
            elif token.type == "url":
                spelling = "url({})"
            else:
                continue
            if token.value.startswith("#"):
                token.representation = spelling.format(
                    "#" + serialize_identifier(self.prefix + token.value[1:])
                )
            elif not _EMBEDDED.fullmatch(token.value):
                return False
        return True


def _descend(tokens: list[Any]) -> Iterator[Any]:
    for token in tokens:
        yield token
        yield from _descend(
            getattr(token, "arguments", None) or getattr(token, "content", None) or []
        )


def _covers_page(declaration: Any) -> bool:
    position = tinycss2.serialize(declaration.value).strip().lower()
    return declaration.lower_name == "position" and position not in (
        "static",
        "relative",
        "absolute",
    )
