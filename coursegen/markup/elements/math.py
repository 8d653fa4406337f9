"""Formulas, as MathML: those typed in TeX, and those typed as MathML."""

from coursegen.markup.allowlist import MATH_ATTRIBUTES, MATH_TAGS
from coursegen.markup.bidi import escape_text
from coursegen.markup.lines import LINE_ATTRIBUTE
from coursegen.markup.nodes import Node, start_tag
from coursegen.markup.tags import TooDeep
from coursegen.markup.writer import Writer
from coursegen.model.limits import MAX_MARKUP_DEPTH

_CHARACTERS_ON_A_PHONE = 18


def formula(writer: Writer, node: Node) -> None:
    """An element whose text is TeX."""
    # Imported only now, so that a site with no formulas does not load the converter.
    from coursegen.markup.elements.typeset import write_formula

    write_formula(writer, node)


def mathml(writer: Writer, node: Node) -> None:
    """MathML that an author typed."""
    writer.workspace.needs_math_font()
    is_block = node.attributes.get("display") == "block"
    attributes = {"class": "math-block" if is_block else "math", "dir": "ltr"}
    if "alttext" in node.attributes:
        attributes["class"] += " math-described"  # in any other formula, `alttext` is its TeX
    # A formula too wide for a phone scrolls by itself, so the keyboard must be able to reach it.
    if is_block or len(node.text()) > _CHARACTERS_ON_A_PHONE:
        attributes["tabindex"] = "0"
    writer.out.append(start_tag("span", attributes))
    _write(writer, node, 0)
    writer.out.append("</span>")


def _write(writer: Writer, node: Node, depth: int) -> None:
    tag = node.tag or ""
    if depth > MAX_MARKUP_DEPTH:
        raise TooDeep
    if node.is_text_node:
        writer.out.append(escape_text(node.text()))
    elif tag in MATH_TAGS:
        attributes = {name: value or "" for name, value in node.attributes.items()}
        for name in sorted(attributes.keys() - MATH_ATTRIBUTES - {"xmlns", LINE_ATTRIBUTE}):
            writer.removed(node, f"the attribute '{name}' in a formula")
        kept = {name: value for name, value in attributes.items() if name in MATH_ATTRIBUTES}
        writer.out.append(start_tag(tag, kept))
        for child in node.iter(include_text=True):
            _write(writer, child, depth + 1)
        writer.out.append(f"</{tag}>")
    elif not node.is_comment_node:
        writer.removed(node, f"<{tag}> in a formula")
