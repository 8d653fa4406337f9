"""Filters the styles that content brings, and keeps a figure's stylesheet to that figure."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tinycss2
from tinycss2.serializer import serialize_identifier

from coursegen.markup.allowlist import SVG_DATA
from coursegen.markup.embedded import without_places

Refuse = Callable[[str], None]

_EMBEDDED_TYPE = r"image/(png|jpeg|gif|webp|avif)|font/[\w-]+|application/[\w-]*font[\w-]*"
_EMBEDDED = re.compile(rf"data:({_EMBEDDED_TYPE})[;,][\w+/=;,\s-]*")
# With what must follow it, it can start no function, comment or declaration, wherever it stands.
_BASE64 = re.compile(r""";base64,[A-Za-z0-9+/]++(?=[="')])""")
_FETCHING_FUNCTIONS = frozenset(
    {"image-set", "-webkit-image-set", "image", "src", "expression", "attr", "element"}
)
_BEFORE_ANIMATION_NAME = r"@keyframes |animation(?:-name)?:[^;}]*?"
_SCRIPTING_PROPERTIES = frozenset({"behavior", "-moz-binding"})


class StyleFilter:
    """`prefix` goes before every id and animation name; `refuse` hears of whatever is removed."""

    def __init__(self, prefix: str, refuse: Refuse) -> None:
        self.prefix = prefix
        self.refuse = refuse

    def declarations(self, css: str | list[Any]) -> str:
        """The safe declarations of a `style` attribute or of a rule's block."""
        kept = []
        for node in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
            if node.type == "error":
                continue
            if node.type != "declaration":
                self.refuse("a nested rule")
            elif _is_forbidden(node) or not self._localise(node.value):
                self.refuse(f"the style '{node.name}'")
            else:
                kept.append(node.serialize())
        return without_places(";".join(kept))

    def value(self, css: str) -> str | None:
        """An SVG attribute's value that holds `url()`. None if it would fetch anything."""
        tokens = tinycss2.parse_component_value_list(css)
        if not self._localise(tokens):
            return None
        return without_places(tinycss2.serialize(tokens))

    def stylesheet(self, css: str, scope: str) -> str:
        """With every rule limited to the element whose id is `scope`, if there is one."""
        # Embedded fonts run to megabytes, which the parser would read a character at a time.
        payloads: dict[str, str] = {}

        def set_aside(payload: re.Match[str]) -> str:
            stand_in = f";base64,x{len(payloads)}"
            payloads[stand_in] = payload[0]
            return stand_in

        css = _BASE64.sub(set_aside, without_places(css))
        rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        text = "".join(self._rules(rules, scope))
        if self.prefix:
            text = self._prefix_animations(text)
        text = text.replace("<", "\\3c ")
        return _BASE64.sub(lambda stand_in: payloads.get(stand_in[0], stand_in[0]), text)

    def _prefix_animations(self, css: str) -> str:
        for name in set(re.findall(r"@keyframes ([\w-]+)", css)):
            uses = rf"({_BEFORE_ANIMATION_NAME})(?<![\w-]){re.escape(name)}(?![\w-])"
            css = re.sub(uses, rf"\g<1>{self.prefix}{name}", css)
        return css

    def _rules(self, rules: list[Any], scope: str) -> Iterator[str]:
        for rule in rules:
            if rule.type == "at-rule":
                yield self._at_rule(rule, scope)
            elif rule.type == "qualified-rule":
                selector = self._selector(rule.prelude, scope)
                if selector:
                    yield f"{selector}{{{self.declarations(rule.content)}}}"

    def _at_rule(self, rule: Any, scope: str) -> str:
        keyword = rule.lower_at_keyword
        has_block = rule.content is not None
        if has_block and keyword in ("media", "supports", "keyframes"):
            if keyword == "keyframes":
                scope = ""  # its selectors are times, not elements
            inner = tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)
            body = "".join(self._rules(inner, scope))
            prelude = tinycss2.serialize(rule.prelude).strip()
            return f"@{keyword} {prelude}{{{body}}}"
        if has_block and keyword == "font-face" and not self.prefix:
            return f"@font-face{{{self.declarations(rule.content)}}}"
        # A file is shown as an image, for which no browser would have fetched the import.
        if keyword != "charset" and (self.prefix or keyword != "import"):
            self.refuse(f"the rule '@{rule.at_keyword}'")
        return ""

    def _selector(self, tokens: list[Any], scope: str) -> str:
        for token in _descend(tokens):
            if token.type == "error":
                self.refuse("a malformed selector")
                return ""
            if token.type == "hash":
                token.value = self.prefix + token.value
        selector: str = tinycss2.serialize(tokens).strip().replace("[data-", f"[{SVG_DATA}")
        if not scope:
            return selector
        root = f"#{serialize_identifier(scope)}"
        return f":is({root},{root} *):is({selector.replace(':root', root)})"

    def _localise(self, tokens: list[Any]) -> bool:
        """Renames local references in place. False if the value would fetch anything."""
        return all(self._localise_token(token) for token in _descend(tokens))

    def _localise_token(self, token: Any) -> bool:
        if token.type == "url":
            return self._localise_address(token, "url({})")
        if token.type != "function":
            return bool(token.type != "error")
        if token.lower_name != "url":
            return token.lower_name not in _FETCHING_FUNCTIONS
        arguments = [argument for argument in token.arguments if argument.type != "whitespace"]
        if len(arguments) != 1 or arguments[0].type != "string":
            return False
        return self._localise_address(arguments[0], '"{}"')

    def _localise_address(self, token: Any, spelling: str) -> bool:
        if not token.value.startswith("#"):
            return bool(_EMBEDDED.fullmatch(token.value))
        name = serialize_identifier(self.prefix + token.value[1:])
        token.representation = spelling.format(f"#{name}")
        return True


def _descend(tokens: list[Any]) -> Iterator[Any]:
    for token in tokens:
        yield token
        children = getattr(token, "arguments", None) or getattr(token, "content", None)
        if children:
            yield from _descend(children)


def _is_forbidden(declaration: Any) -> bool:
    """Whether it could run a script, or lay an element over the rest of the page."""
    if declaration.lower_name == "position":
        position = tinycss2.serialize(declaration.value).strip().lower()
        return position not in ("static", "relative", "absolute")
    return declaration.lower_name in _SCRIPTING_PROPERTIES
