"""Hands a `:::` block, or the HTML that stands for one, to its directive."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.markdown.instructor_notes import is_instructor_note
from coursegen.markup.nodes import Node, shown_children
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.diagnostic import one_slip_from

OWN_ATTRIBUTES = ("data-directive", "data-argument")


def write_container(writer: Writer, node: Node) -> bool:
    """False if the element is no directive's."""
    directives = writer.workspace.directives
    if name := node.attributes.get("data-directive"):
        _check_name(writer, node, name)
        _write(writer, node, name, directives.container(name))
        return True
    for directive in directives.built_in:
        if name := directive.recognise(node):
            _write(writer, node, name, directive)
            return True
    return False


def _write(writer: Writer, node: Node, name: str, directive: ContainerDirective) -> None:
    was_in_note = writer.in_instructor_note
    if is_instructor_note(name):
        writer.workspace.has_instructor_notes = True
        if not was_in_note:
            _refuse_placements(writer, node)
        if not writer.workspace.settings.shows_instructor_notes:
            return
        writer.in_instructor_note = True
    content = shown_children(node)
    title = None
    if content and content[0].is_element_node and "data-title" in content[0].attributes:
        title = content.pop(0)
    container = Container(name, node, node.attributes.get("data-argument") or "", title, content)
    writer.place(directive.compile(writer, container), directive.scripts)
    writer.in_instructor_note = was_in_note


def _refuse_placements(writer: Writer, note: Node) -> None:
    """A question is in the lesson's header, so it is published wherever the text puts it."""
    for node in note.css("[data-directive=quiz], [data-directive=exercise]"):
        name = node.attributes["data-directive"] or ""
        if not writer.workspace.directives.container(name).has_content:
            message = f"':::{name}' is in an instructor's note, but learners would still get it."
            hint = "Move it out of the note. To keep it from learners, put it in a draft lesson."
            writer.report(node, "error", Code.PLACED_IN_NOTE, message, hint)


def _check_name(writer: Writer, node: Node, name: str) -> None:
    """Any name gives a block, so only one that looks like a slip is warned of."""
    directives = writer.workspace.directives
    if name in directives.containers or name.lower() in directives.for_other_names.names:
        return
    if meant := one_slip_from(name, directives.containers):
        message = f"':::{name}' is shown as a plain callout with that label."
        hint = f"Did you mean ':::{meant}'? For a label of your own, write ':::note {name}'."
        writer.warn(node, Code.UNKNOWN_DIRECTIVE, message, hint, name)
