"""`:::NAME Title {key=value}`, where the site has the template components/NAME.html."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.options import parse_options
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Component


class SiteComponent(ContainerDirective):
    name = "site-component"
    takes_options = True

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        # Its template may fold its body away, or show it twice.
        with writer.outside_toc():
            title = writer.line_fragment(container.title)
            writer.prose.append("\n")
            body = writer.fragment(container.content)
        options = parse_options(container.argument)
        return [Component(f"components/{container.name}.html", title, body, options)]
