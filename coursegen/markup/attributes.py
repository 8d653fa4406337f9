"""Which of an element's attributes stay, and as what."""

from typing import TYPE_CHECKING
from unicodedata import normalize

from coursegen.markup import allowlist
from coursegen.markup.lines import LINE_ATTRIBUTE
from coursegen.markup.nodes import Attributes, Node
from coursegen.markup.sealing import sealed
from coursegen.markup.workspace import outside_theme_ids
from coursegen.model.references import ID_PREFIX

if TYPE_CHECKING:
    from coursegen.markup.writer import Writer

_ID_LISTS = ("for", "headers", "aria-labelledby", "aria-describedby")
# `left` and Markdown's `:--` mean the side on which lines start.
_ALIGNMENTS = {"left": "start", "right": "end", "center": "center", "justify": "justify"}
_PASSED_OVER = allowlist.SPENT_ATTRIBUTES | {LINE_ATTRIBUTE}


def permitted_attributes(
    writer: "Writer", node: Node, tag: str, taken: tuple[str, ...]
) -> Attributes:
    """Warns of each that is removed. Those in `taken` are neither kept nor warned of."""
    kept: Attributes = {}
    for name, typed in node.attributes.items():
        value = typed or ""
        if name in taken or name in _PASSED_OVER:
            continue
        if name == "align" and value.lower() in _ALIGNMENTS:
            kept["style"] = f"text-align:{_ALIGNMENTS[value.lower()]};{kept.get('style', '')}"
        elif not _is_allowed(tag, name, value):
            writer.removed(node, f"the attribute '{name}' of <{node.tag}>")
        elif name == "style":
            kept[name] = kept.get(name, "") + _style(writer, node, value)
        elif name != "id" or value.strip():
            kept[name] = _value(writer, node, name, value)
    return kept


def is_understood(tag: str, name: str, value: str) -> bool:
    """Whether an element may be given this attribute without a warning."""
    is_alignment = name == "align" and value.lower() in _ALIGNMENTS
    return is_alignment or name in _PASSED_OVER or _is_allowed(tag, name, value)


def _is_allowed(tag: str, name: str, value: str) -> bool:
    if name not in allowlist.ATTRIBUTES[tag]:
        return False
    if name == "role":
        return value in allowlist.ROLES
    if name == "cite":
        return value.startswith(("https://", "http://"))
    return name != "dir" or value.lower() in ("ltr", "rtl", "auto")


def _value(writer: "Writer", node: Node, name: str, value: str) -> str:
    if name == "id":
        return writer.identify(node, value)
    if name in _ID_LISTS:
        return " ".join(_id_in_page(writer, word) for word in value.split())
    if name == "dir":
        return value.lower()
    return value


def _id_in_page(writer: "Writer", typed: str) -> str:
    typed = normalize("NFC", typed)
    return sealed(ID_PREFIX) + (writer.workspace.ids.get(typed) or outside_theme_ids(typed))


def _style(writer: "Writer", node: Node, css: str) -> str:
    name, _, side = css.partition(":")
    if name == "text-align" and side in _ALIGNMENTS:
        return f"text-align:{_ALIGNMENTS[side]}"
    from coursegen.markup.css import StyleFilter

    return StyleFilter("", lambda what: writer.removed(node, what)).declarations(css)
