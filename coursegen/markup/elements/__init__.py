"""What each special element becomes. Every other permitted element is written as it is."""

from coursegen.markup.elements import (
    blocks,
    code,
    containers,
    headings,
    images,
    links,
    math,
    media,
    svg,
    tables,
)
from coursegen.markup.nodes import HEADING_TAGS, Node, classes_of, is_annotation
from coursegen.markup.writer import Handler, Writer


def _span(writer: Writer, node: Node) -> None:
    if "data-math" in node.attributes:
        math.formula(writer, node)
    else:
        writer.element(node, "span")


def _wrapper(writer: Writer, node: Node) -> None:
    """`div` and `aside` mean what their classes and data attributes say."""
    classes = classes_of(node)
    if "data-math" in node.attributes:
        math.formula(writer, node)
    elif containers.write_container(writer, node):
        return
    elif "code-block" in classes and node.css_first("pre"):
        code.foreign_code_block(writer, node)
    elif "table-wrap" in classes:
        writer.children(node)
    elif node.tag == "aside":
        writer.element(node, "aside", {"role": "note"} | writer.permitted(node, "aside"))
    else:
        writer.element(node, "div")


def _raised(writer: Writer, node: Node) -> None:
    """A footnote's number or a ruby reading stays out of the toc's text and of search."""
    before = len(writer.prose)
    writer.element(node, node.tag or "")
    if is_annotation(node):
        del writer.prose[before:]


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("div", "aside"), _wrapper),
    **dict.fromkeys(HEADING_TAGS, headings.heading),
    **dict.fromkeys(("code", "kbd", "samp", "var", "tt"), code.inline_code),
    **dict.fromkeys(("video", "audio", "source", "track"), media.player),
    **dict.fromkeys(("sup", "rt", "rp"), _raised),
    "a": links.link,
    "details": blocks.details,
    "figure": blocks.figure,
    "iframe": media.embed,
    "img": images.image,
    "input": blocks.checkbox,
    "math": math.mathml,
    "pre": code.code_block,
    "span": _span,
    "svg": svg.inline_svg,
    "table": tables.table,
}
