"""`:::tip Title` and its like. Any name that no directive has gives a plain callout."""

from contextlib import ExitStack

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.elements.containers import OWN_ATTRIBUTES
from coursegen.markup.elements.headings import title_id
from coursegen.markup.folds import name_details, own_passage
from coursegen.markup.nodes import HEADING_TAGS, Node, classes_of
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Component


def _(message: str) -> str:
    """Marks an interface string for extraction; it is translated when a page is rendered."""
    return message


_TITLES = {
    "note": _("Note"),
    "tip": _("Tip"),
    "mistake": _("Common mistake"),
    "why": _("Why it matters"),
    "warning": _("Warning"),
    "important": _("Important"),
    "caution": _("Caution"),
    "solution": _("Solution"),
    "instructor": _("For instructors"),
}
_FOLDED = ("solution", "instructor")


class Callout(ContainerDirective):
    name = "callout"
    names = tuple(_TITLES)

    def recognise(self, node: Node) -> str | None:
        classes = classes_of(node)
        if "callout" not in classes:
            return None
        names = (name.removeprefix("callout-") for name in classes if name.startswith("callout-"))
        return next(names, "") or "note"

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        kind = container.name.lower()
        if kind not in _TITLES:
            kind = "plain"
        title, content = _title_and_content(container)
        taken = ("class", "role", *OWN_ATTRIBUTES)
        permitted = writer.permitted(container.node, "aside", taken)
        options = {
            "kind": kind,
            "label": container.name,
            "is_folded": kind in _FOLDED,
            "default_title": _TITLES.get(kind, ""),
            "lang": writer.origin.language.code,
            "title_id": title_id(writer, title),
        }
        note = _note_number(writer, kind)
        was_in_note = writer.in_note
        writer.in_note = was_in_note or bool(note)
        with writer.outside_toc(), ExitStack() as stack:
            if kind in _FOLDED:
                stack.enter_context(own_passage(writer, name_details(writer, permitted), title))
            title_html = writer.line_fragment(title)
            writer.prose.append("\n")
            body = writer.fragment(content)
        writer.in_note = was_in_note
        attributes = writer.attribute_fragment(permitted)
        callout = Component(
            "directives/callout.html",
            title_html,
            body,
            options,
            attributes,
            note=note,
            is_self_contained=not note and not options["title_id"],
        )
        return [callout]


def _title_and_content(container: Container) -> tuple[Node | None, list[Node]]:
    """A title follows the name, or is the first thing inside."""
    if container.title or not container.content:
        return container.title, container.content
    first, *rest = container.content
    if first.tag in HEADING_TAGS or (
        first.is_element_node and "callout-title" in classes_of(first)
    ):
        return first, rest
    return None, container.content


def _note_number(writer: Writer, kind: str) -> int:
    """Paper cannot fold, so a book moves what the body folds away to its answers."""
    if kind not in _FOLDED or not writer.is_body or writer.in_note:
        return 0
    writer.workspace.notes += 1
    return writer.workspace.notes


DIRECTIVE = Callout()
