"""What each special element becomes. Every other permitted element is written as it is."""

from coursegen.markup.elements import blocks, code, headings, links, math, media, svg
from coursegen.markup.writer import Handler, Node, Writer, classes_of


def _generic(writer: Writer, node: Node) -> None:
    """`div`, `span` and `aside` mean what their classes and data attributes say."""
    attributes, tag = node.attributes, node.tag or ""
    classes = classes_of(node)
    if "data-math" in attributes:
        math.formula(writer, node)
    elif tag == "span":
        writer.element(node, tag)
    elif "callout" in classes:
        blocks.callout(writer, node)
    elif "code-block" in classes and node.css_first("pre"):
        code.foreign_code_block(writer, node)
    elif "table-wrap" in classes:
        writer.children(node)
    elif "tabs" in classes:
        blocks.tabs(writer, node)
    elif "data-questions" in attributes:
        blocks.questions(writer, node)
    elif tag == "aside":
        writer.element(node, tag, {"role": "note"} | writer.permitted(node, tag))
    else:
        writer.element(node, tag)


def _superscript(writer: Writer, node: Node) -> None:
    """A footnote's number is no part of the word before it, for the toc or for search."""
    before = len(writer.prose)
    writer.element(node, "sup")
    if headings.is_footnote_mark(node):
        del writer.prose[before:]


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("div", "span", "aside"), _generic),
    **dict.fromkeys(headings.TAGS, headings.heading),
    **dict.fromkeys(("code", "kbd", "samp", "var", "tt"), code.inline_code),
    **dict.fromkeys(("video", "audio", "source", "track"), media.player),
    "a": links.link,
    "details": blocks.details,
    "figure": blocks.figure,
    "iframe": media.embed,
    "img": media.image,
    "input": blocks.checkbox,
    "math": math.mathml,
    "pre": code.code_block,
    "sup": _superscript,
    "svg": svg.inline_svg,
    "table": blocks.table,
}
