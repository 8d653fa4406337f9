"""A `mermaid` fence: a figure that is drawn from its text."""

from coursegen.content.directives.listing import code_of, listing
from coursegen.markup.bidi import isolate_line
from coursegen.markup.directives import Fence, FenceDirective
from coursegen.markup.drawn import Drawn
from coursegen.markup.elements.svg import drawn_html
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Component, Recipe
from coursegen.model.document import Unreadable


class Diagram(FenceDirective):
    name = "diagram"
    languages = ("mermaid",)

    def compile(self, writer: Writer, fence: Fence) -> list[Component]:
        language = writer.origin.language
        recipe = Recipe("diagram", {"isolate_signs": language.isolate_signs})
        caption = fence.options.get("title", "")
        code = code_of(writer, fence)
        try:
            product = writer.workspace.files.product_of_text(code, recipe)
        except Unreadable as fault:
            _report(writer, fence, fault)
            return [listing(code, fence.language, caption)]
        for what in product.removed:
            writer.removed(fence.node, f"{what} in a diagram", "Put links in the text around it.")
        drawn = Drawn.of(product)
        body = writer.finish(drawn_html(writer, fence.node, drawn, drawn.title or caption))
        writer.prose.append(f"{caption}\n")
        attributes = {}
        if fence.element_id:
            attributes["id"] = fence.element_id
        diagram = Component(
            "directives/diagram.html",
            title=isolate_line(caption, language.dir, language.isolate_signs),
            body=body,
            options={"is_in_figure": writer.caption is not None},
            attributes=writer.attribute_fragment(attributes),
        )
        return [diagram]


def _report(writer: Writer, fence: Fence, fault: Unreadable) -> None:
    document = writer.origin.document
    line = writer.line_of(fence.node)
    if fault.line and "file" not in fence.options:
        last = fence.code.rstrip().count("\n")
        line = document.line_in(writer.at, fence.offset + min(fault.line - 1, last))
    message = f"The diagram is shown as code. {fault.message}"
    document.warn(Code.BAD_DIAGRAM, message, writer.at, fault.hint, line)


DIRECTIVE = Diagram()
