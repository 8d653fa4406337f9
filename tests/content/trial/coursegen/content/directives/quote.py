"""`:::quote Who said it`."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Component


class Quote(ContainerDirective):
    name = "quote"
    names = ("quote",)

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        speaker = writer.line_fragment(container.title)
        return [Component("directives/quote.html", speaker, writer.fragment(container.content))]


DIRECTIVE = Quote()
