"""HTML as a tree of elements, which can be rearranged and then written as XML.

A tag has no namespace. The root of each vocabulary states its own, as a plain attribute.
"""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, tostring

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.nodes import Node

Content = str | Element

ANY = ".*"  # as the pattern of an attribute's value
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(html: str) -> Element:
    """The `body` that a browser would make of it."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body
    return _from_node(body)


def _from_node(node: Node) -> Element:
    """Without its comments."""
    contents: list[Content] = []
    for child in node.iter(include_text=True):
        if child.is_text_node:
            contents.append(child.text_content or "")
        elif child.is_element_node:
            contents.append(_from_node(child))
    attributes = {name: value or "" for name, value in node.attributes.items()}
    return make(node.tag or "", attributes, contents)


def make(tag: str, attributes: Mapping[str, str], contents: Iterable[Content] = ()) -> Element:
    """An element that holds texts and other elements, in that order."""
    element = Element(tag, dict(attributes))
    fill(element, contents)
    return element


def contents_of(element: Element) -> list[Content]:
    """Its texts and elements, in order."""
    contents: list[Content] = [element.text or ""]
    for child in element:
        contents += [child, child.tail or ""]
    return [each for each in contents if each != ""]


def fill(element: Element, contents: Iterable[Content]) -> None:
    """Replaces all that an element holds."""
    contents = list(contents)
    element.text = None
    del element[:]
    for each in contents:
        append(element, each)


def append(element: Element, content: Content) -> None:
    if not isinstance(content, str):
        content.tail = None
        element.append(content)
    elif len(element):
        element[-1].tail = (element[-1].tail or "") + content
    else:
        element.text = (element.text or "") + content


def is_blank(content: Content) -> bool:
    return isinstance(content, str) and not content.strip(" \t\r\n")


def text_of(element: Element) -> str:
    """On one line."""
    return " ".join("".join(element.itertext()).split())


def has_math(element: Element) -> bool:
    return element.find(".//math") is not None


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def add_class(element: Element, name: str) -> None:
    element.set("class", " ".join([*classes_of(element), name]))


def matching(attributes: Mapping[str, str], patterns: Mapping[str, str]) -> dict[str, str]:
    """The attributes that have a pattern, and whose value fits it."""
    return {
        name: value
        for name, value in attributes.items()
        if name in patterns and re.fullmatch(patterns[name], value, re.ASCII | re.DOTALL)
    }


def as_xml(root: Element, doctype: str = "") -> bytes:
    """A whole file, without the control characters that XML cannot hold."""
    xml = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}{xml}\n'.encode()
