"""Reads the values that JavaScript, TypeScript and JSX spell out. Nothing is run."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Scope = dict[str, Any]

SPREAD = "..."  # the key of an object or a tag that has further keys, which cannot be known

_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "b": "", "f": "", "v": "", "0": "", "\n": ""}
# These give an address or a setting back much as they got it.
_PASSING_ON = ("require.resolve", "useBaseUrl", "defineConfig")
# Constants that each double the one before would otherwise fill the memory.
_LONGEST_VALUE = 1_000_000


@dataclass(frozen=True)
class Unknown:
    """What only running the code would tell."""


@dataclass(frozen=True)
class Imported:
    """What another file exports."""

    path: str


class Markup(str):
    """JSX that is given as a value, as it was typed."""


class Tag(NamedTuple):
    """An opening tag."""

    name: str
    attributes: dict[str, Any]
    is_closed: bool  # by itself


def read_module(code: str, scope: Scope) -> bool:
    """Adds its imports and constants to `scope`, and its export as `default`. False if invalid."""
    root = _parse(code)
    _Values(scope).statements(root)
    return not root.has_error


def read_expression(code: str, scope: Scope) -> Any:
    node = _sole_expression(f"({code})")
    if node is None:
        return Unknown()
    return _Values(scope).of(node)


def read_tag(typed: str, scope: Scope) -> Tag | None:
    """None unless all of `typed` is one opening tag."""
    is_closed = typed.endswith("/>")
    node = _sole_expression(typed.removesuffix(">").removesuffix("/") + "/>")
    if node is None or node.type != "jsx_self_closing_element":
        return None
    name, *attributes = _parts(node)
    return Tag(_text(name), dict(map(_Values(scope).attribute, attributes)), is_closed)


@cache
def _parser() -> "Parser":
    from tree_sitter import Language, Parser
    from tree_sitter_typescript import language_tsx

    return Parser(Language(language_tsx()))


def _parse(code: str) -> "Node":
    return _parser().parse(code.encode()).root_node


def _sole_expression(code: str) -> "Node | None":
    root = _parse(code)
    statements = _parts(root)
    if root.has_error or [node.type for node in statements] != ["expression_statement"]:
        return None
    return _parts(statements[0])[0]


def _parts(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _text(node: "Node | None") -> str:
    if node is None or node.text is None:
        return ""
    return node.text.decode()


def _unescaped(sequence: str) -> str:
    if number := re.fullmatch(r"\\[ux]\{?([0-9a-fA-F]+)\}?", sequence):
        return chr(min(int(number[1], 16), 0x10FFFF))
    return _ESCAPES.get(sequence[1:], sequence[1:])


class _Values:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._readers: dict[str, Callable[[Node], Any]] = {
            "string": self._string,
            "template_string": self._string,
            "number": self._number,
            "unary_expression": self._number,
            "array": self._array,
            "object": self._object,
            "identifier": self._name,
            "shorthand_property_identifier": self._name,
            "member_expression": self._member,
            "call_expression": self._call,
            "binary_expression": self._sum,
            "parenthesized_expression": self._first_part,
            "as_expression": self._first_part,
            "satisfies_expression": self._first_part,
            "template_substitution": self._first_part,
            "jsx_expression": self._first_part,
            "spread_element": self._first_part,
            "jsx_element": self._markup,
            "jsx_self_closing_element": self._markup,
            "function_declaration": self._returned,
            "function_expression": self._returned,
            "arrow_function": self._returned,
        }

    def of(self, node: "Node | None") -> Any:
        if node is not None and node.type in _CONSTANTS:
            return _CONSTANTS[node.type]
        if node is None or node.type not in self._readers:
            return Unknown()
        value = self._readers[node.type](node)
        if isinstance(value, str | list) and len(value) > _LONGEST_VALUE:
            return Unknown()
        return value

    def attribute(self, node: "Node") -> tuple[str, Any]:
        if node.type != "jsx_attribute":
            return SPREAD, Unknown()
        name, *values = _parts(node)
        if not values:
            return _text(name), True
        if values[0].type == "string":
            return _text(name), unescape(_text(values[0])[1:-1])
        return _text(name), self.of(values[0])

    def statements(self, parent: "Node") -> None:
        for node in _parts(parent):
            field = node.child_by_field_name
            is_default = any(child.type == "default" for child in node.children)
            if node.type == "import_statement":
                self._import(node)
            elif node.type == "return_statement":
                self._scope["default"] = self._first_part(node)
            elif node.type == "export_statement" and is_default:
                self._scope["default"] = self.of(field("value") or field("declaration"))
            elif node.type == "variable_declarator":
                self._scope[_text(field("name"))] = self.of(field("value"))
            elif node.type == "function_declaration":
                self._scope[_text(field("name"))] = self.of(node)
            elif node.type == "assignment_expression" and _text(field("left")) == "module.exports":
                self._scope["default"] = self.of(field("right"))
            elif node.type.endswith(("_declaration", "export_statement", "expression_statement")):
                self.statements(node)

    def _import(self, node: "Node") -> None:
        path = self.of(node.child_by_field_name("source"))
        for name in _parts(_parts(node)[0]):
            if name.type == "identifier" and isinstance(path, str):
                self._scope[_text(name)] = Imported(path)

    def _field(self, node: "Node", name: str) -> Any:
        return self.of(node.child_by_field_name(name))

    def _first_part(self, node: "Node") -> Any:
        return self.of(next(iter(_parts(node)), None))

    def _name(self, node: "Node") -> Any:
        return self._scope.get(_text(node), Unknown())

    def _markup(self, node: "Node") -> Markup:
        return Markup(_text(node).removeprefix("<>").removesuffix("</>"))

    def _number(self, node: "Node") -> Any:
        typed = _text(node)
        if re.fullmatch(r"-?\d{1,15}", typed):
            return int(typed)
        if re.fullmatch(r"-?\d*\.\d+", typed):
            return float(typed)
        return Unknown()

    def _string(self, node: "Node") -> Any:
        pieces = []
        for part in node.named_children:
            if part.type == "escape_sequence":
                pieces.append(_unescaped(_text(part)))
            elif part.type != "template_substitution":
                pieces.append(_text(part))
            elif isinstance(value := self.of(part), str | int):
                pieces.append(str(value))
            else:
                return Unknown()
        # An emoji may be escaped as two halves.
        return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _sum(self, node: "Node") -> Any:
        left, right = self._field(node, "left"), self._field(node, "right")
        is_sum = _text(node.child_by_field_name("operator")) == "+"
        if is_sum and isinstance(left, str) and isinstance(right, str):
            return left + right
        return Unknown()

    def _array(self, node: "Node") -> list[Any]:
        items = []
        for part in _parts(node):
            value = self.of(part)
            if part.type == "spread_element" and isinstance(value, list):
                items += value
            else:
                items.append(value)
        return items

    def _object(self, node: "Node") -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for part in _parts(node):
            if key := part.child_by_field_name("key"):
                name = self.of(key) if key.type == "string" else _text(key)
                entries[name] = self._field(part, "value")
            elif part.type == "shorthand_property_identifier":
                entries[_text(part)] = self.of(part)
            elif isinstance(spread := self.of(part), dict):
                entries |= spread
            else:
                entries[SPREAD] = Unknown()
        return entries

    def _member(self, node: "Node") -> Any:
        owner = self._field(node, "object")
        name = _text(node.child_by_field_name("property"))
        if isinstance(owner, dict):
            return owner.get(name, Unknown())
        if isinstance(owner, Imported) and name == "default":
            return owner
        return Unknown()

    def _call(self, node: "Node") -> Any:
        function = _text(node.child_by_field_name("function"))
        argument = self._first_part(_parts(node)[-1])
        if function in _PASSING_ON:
            return argument
        if function == "require" and isinstance(argument, str):
            return Imported(argument)
        return Unknown()

    def _returned(self, node: "Node") -> Any:
        """A function that only returns an object counts as that, since settings may be one."""
        body = node.child_by_field_name("body")
        inner = self._scope | {"default": self.of(body)}
        if body is not None and body.type == "statement_block":
            _Values(inner).statements(body)
        if isinstance(inner["default"], dict):
            return inner["default"]
        return Unknown()
