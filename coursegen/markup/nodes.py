"""Small things to know of a parsed element, and to write one."""

import re
from collections.abc import Mapping
from html import escape

from selectolax.lexbor import LexborNode

Node = LexborNode
Attributes = dict[str, str]

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_has_sign = re.compile("""[&<>"']""").search


def classes_of(node: Node) -> list[str]:
    """The words of its `class`."""
    return (node.attributes.get("class") or "").split()


def start_tag(tag: str, attributes: Mapping[str, str]) -> str:
    """With each value escaped."""
    if _has_sign("".join(attributes.values())):
        attributes = {name: escape(value) for name, value in attributes.items()}
    spelt = [f' {name}="{value}"' for name, value in attributes.items()]
    return f"<{tag}{''.join(spelt)}>"


def shown_children(node: Node) -> list[Node]:
    """A node's children, from the first that shows anything."""
    children = list(node.iter(include_text=True))
    for index, child in enumerate(children):
        if child.is_element_node or (child.is_text_node and child.text().strip()):
            return children[index:]
    return []


def is_annotation(node: Node) -> bool:
    """A footnote's number, or a reading in ruby. Neither is part of the word that it is set by."""
    if node.tag == "sup":
        return "footnote-ref" in classes_of(node)
    return node.tag in ("rt", "rp")


def plain_text(node: Node) -> str:
    """Its words on one line, without annotations."""
    return " ".join(_unannotated_text(node).split())


def _unannotated_text(node: Node) -> str:
    if node.is_text_node:
        return node.text()
    children = node.iter(include_text=True)
    return "".join([_unannotated_text(child) for child in children if not is_annotation(child)])
