"""Formulas, as MathML."""

import re
from functools import lru_cache
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.allowlist import MATH_ATTRIBUTES, MATH_TAGS
from coursegen.markup.bidi import escape_text
from coursegen.markup.lines import LINE_ATTRIBUTE, offset_of
from coursegen.markup.nodes import Node, start_tag
from coursegen.markup.tags import TooDeep
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.limits import MAX_FORMULA_CHARACTERS, MAX_MARKUP_DEPTH


def formula(writer: Writer, node: Node) -> None:
    """An element whose text is TeX. What cannot be read is shown as code."""
    tex = node.text()
    display = "block" if node.attributes.get("data-math") == "block" else "inline"
    converted = _convert(tex, display) if len(tex) <= MAX_FORMULA_CHARACTERS else None
    if converted is None:
        message = f"The formula '{tex[:60]}' cannot be read, so it is shown as code."
        hint = "Check its braces and commands, or write \\$ for a dollar sign."
        writer.warn(node, Code.BAD_MATH, message, hint)
        writer.out.append(f'<code dir="ltr">{escape_text(tex)}</code>')
        return
    root = LexborHTMLParser(converted).css_first("math")
    assert root
    root.attrs[LINE_ATTRIBUTE] = str(offset_of(node))
    for leaf in root.css("mi"):
        command = leaf.text()
        if command.startswith("\\") and len(command) > 1:
            message = f"The command '{command}' is unknown."
            writer.warn(node, Code.BAD_MATH, message, "Check its spelling.", command)
    mathml(writer, root)


@lru_cache(maxsize=1024)
def _convert(tex: str, display: str) -> str | None:
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    known = re.sub(r"(\\(?:begin|end))\{(aligned|gathered|gather\*?)\}", _known_environment, tex)
    if "\\\\" in known and "\\begin" not in known and "\\substack" not in known:
        known = (
            f"\\begin{{align*}}{known}\\end{{align*}}"
            if "&" in known
            else f"\\begin{{matrix}}{known}\\end{{matrix}}"
        )
    try:
        root = convert_to_element(known, display=display)
        # The converter keeps characters as entities and escapes nothing, so its own string is not safe to parse.
        for element in root.iter():
            element.text = element.text and unescape(element.text)
        root.set("alttext", tex)
        return tostring(root, encoding="unicode")
    except Exception:  # its errors share no base class
        return None


def _known_environment(match: re.Match[str]) -> str:
    """The converter lacks these, but has their equivalents."""
    return f"{match[1]}{{{'align*' if match[2] == 'aligned' else 'matrix'}}}"


def mathml(writer: Writer, node: Node) -> None:
    writer.workspace.has_math = True
    is_block = node.attributes.get("display") == "block"
    # A formula too wide for a phone scrolls by itself, so the keyboard must be able to reach it.
    focusable = ' tabindex="0"' if is_block or len(node.text()) > 18 else ""
    writer.out.append(f'<span class="{"math-block" if is_block else "math"}" dir="ltr"{focusable}>')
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
        writer.out.append(
            start_tag(
                tag, {name: value for name, value in attributes.items() if name in MATH_ATTRIBUTES}
            )
        )
        for child in node.iter(include_text=True):
            _write(writer, child, depth + 1)
        writer.out.append(f"</{tag}>")
    elif not node.is_comment_node:
        writer.removed(node, f"<{tag}> in a formula")
