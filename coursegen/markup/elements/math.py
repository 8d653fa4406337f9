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

# The converter lacks these environments, but has their equivalents.
_EQUIVALENTS = {"aligned": "align*", "gathered": "matrix", "gather": "matrix", "gather*": "matrix"}
_LACKING = re.compile(r"(\\(?:begin|end))\{(aligned|gathered|gather\*?)\}")
_CHARACTERS_THAT_FIT_A_PHONE = 18


def formula(writer: Writer, node: Node) -> None:
    """An element whose text is TeX. What cannot be read is shown as code."""
    tex = node.text()
    display = "block" if node.attributes.get("data-math") == "block" else "inline"
    converted = None
    if len(tex) <= MAX_FORMULA_CHARACTERS:
        converted = _convert(tex, display)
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

    try:
        root = convert_to_element(_in_known_environments(tex), display=display)
        # The converter keeps characters as entities and escapes nothing, so its own string is not
        # safe to parse.
        for element in root.iter():
            element.text = element.text and unescape(element.text)
        root.set("alttext", tex)
        return tostring(root, encoding="unicode")
    except Exception:  # its errors share no base class
        return None


def _in_known_environments(tex: str) -> str:
    """The formula as the converter can read it. Bare line breaks need an environment too."""
    tex = _LACKING.sub(lambda match: f"{match[1]}{{{_EQUIVALENTS[match[2]]}}}", tex)
    if "\\\\" not in tex or "\\begin" in tex or "\\substack" in tex:
        return tex
    environment = "align*" if "&" in tex else "matrix"
    return f"\\begin{{{environment}}}{tex}\\end{{{environment}}}"


def mathml(writer: Writer, node: Node) -> None:
    """A `<math>` element, with only what is allowed in one."""
    writer.workspace.has_math = True
    is_block = node.attributes.get("display") == "block"
    attributes = {"class": "math-block" if is_block else "math", "dir": "ltr"}
    if is_block or len(node.text()) > _CHARACTERS_THAT_FIT_A_PHONE:
        # A wide formula scrolls by itself, so the keyboard must be able to reach it.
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
        allowed = {name: value for name, value in attributes.items() if name in MATH_ATTRIBUTES}
        writer.out.append(start_tag(tag, allowed))
        for child in node.iter(include_text=True):
            _write(writer, child, depth + 1)
        writer.out.append(f"</{tag}>")
    elif not node.is_comment_node:
        writer.removed(node, f"<{tag}> in a formula")
