"""Folded blocks, figures and checklists."""

from coursegen.markup.folds import name_details, own_passage
from coursegen.markup.nodes import Node
from coursegen.markup.writer import Writer

_LONGEST_NAME = 120


def details(writer: Writer, node: Node) -> None:
    """What is folded away is in no toc."""
    attributes = writer.permitted(node, "details")
    anchor = name_details(writer, attributes)
    summary = next((child for child in node.iter() if child.tag == "summary"), None)
    with writer.outside_toc(), own_passage(writer, anchor, summary):
        writer.element(node, "details", attributes)


def figure(writer: Writer, node: Node) -> None:
    """Other tools' class `diagram` means nothing here."""
    attributes = writer.permitted(node, "figure")
    classes = [name for name in attributes.pop("class", "").split() if name != "diagram"]
    if classes:
        attributes["class"] = " ".join(classes)
    with writer.in_figure(node.css_first("figcaption")):
        writer.element(node, "figure", attributes)


def checkbox(writer: Writer, node: Node) -> None:
    """The only input that content may have. One with no label is named by the words after it."""
    if (node.attributes.get("type") or "").lower() != "checkbox":
        writer.removed(node, "<input>", "Only checkboxes stay. Use a quiz to ask for an answer.")
        return
    attributes = writer.permitted(node, "input", taken=("name",))
    has_label = "id" in attributes or (node.parent and node.parent.tag == "label")
    if not has_label and (words := _words_after(node)):
        attributes.setdefault("aria-label", words)
    writer.element(node, "input", attributes)


def _words_after(node: Node) -> str:
    words = ""
    sibling = node.next
    while sibling and sibling.tag not in ("input", "br", "ul", "ol") and len(words) < _LONGEST_NAME:
        words += sibling.text()
        sibling = sibling.next
    return " ".join(words.split())[:_LONGEST_NAME]
