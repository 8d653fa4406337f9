"""`:::figure Caption`, around an image or an SVG."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Component


class Figure(ContainerDirective):
    name = "figure"
    names = ("figure",)

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        typed_caption = container.title or container.node.css_first("figcaption")
        with writer.in_figure(typed_caption):
            body = writer.fragment(container.content)
            caption = writer.line_fragment(container.title)
        writer.prose.append("\n")
        return [Component("directives/figure.html", caption, body, is_self_contained=True)]


DIRECTIVE = Figure()
