"""`:::tabs`: a tab for each of the highest headings inside."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.elements.headings import heading_id
from coursegen.markup.folds import own_passage
from coursegen.markup.nodes import HEADING_TAGS, Node, classes_of
from coursegen.markup.sealing import sealed
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Component
from coursegen.model.references import ID_PREFIX

_TEMPLATE = "directives/tabs.html"


class Tabs(ContainerDirective):
    name = "tabs"
    names = ("tabs",)
    scripts = ("tabs",)

    def recognise(self, node: Node) -> str | None:
        if "tabs" in classes_of(node):
            return "tabs"
        return None

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        before, *tabs = _split_at_headings(container.content)
        with writer.outside_toc():
            title = writer.line_fragment(container.title)
            if title:
                writer.prose.append("\n")
            body = writer.fragment(before)
            parts = [_tab(writer, heading, content) for heading, *content in tabs]
        return [Component(_TEMPLATE, title, body, parts=parts)]


def _split_at_headings(content: list[Node]) -> list[list[Node]]:
    """What precedes the first tab, and then each tab with its heading first."""
    highest = min((node.tag or "" for node in content if node.tag in HEADING_TAGS), default=None)
    groups: list[list[Node]] = [[]]
    for node in content:
        if node.tag == highest:
            groups.append([])
        groups[-1].append(node)
    return groups


def _tab(writer: Writer, heading: Node, content: list[Node]) -> Component:
    anchor = heading_id(writer, heading)
    with own_passage(writer, anchor, heading):
        title = writer.line_fragment(heading)
        writer.prose.append("\n")
        body = writer.fragment(content)
    attributes = writer.attribute_fragment({"id": sealed(ID_PREFIX) + anchor})
    return Component(_TEMPLATE, title, body, attributes=attributes)


DIRECTIVE = Tabs()
