"""Writes a formula that was typed in TeX, with its number, its labels and its references."""

from xml.etree.ElementTree import Element

from coursegen.markup.bidi import escape_text
from coursegen.markup.equations import Citation
from coursegen.markup.nodes import Node, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.tex.draft import Number, element
from coursegen.markup.tex.layout import NARROWEST_LINE, in_parts, width_of
from coursegen.markup.tex.reading import TexError
from coursegen.markup.tex.typesetting import Formula, Typesetter
from coursegen.markup.workspace import as_id, outside_theme_ids
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.references import EQUATION, ID_PREFIX

_HINT = "Check its braces and commands, or write \\$ for a dollar sign."


def write_formula(writer: Writer, node: Node) -> None:
    """What cannot be set is shown as code."""
    workspace = writer.workspace
    tex = node.text()
    is_block = node.attributes.get("data-math") == "block"
    if workspace.typesetter is None:
        workspace.typesetter = Typesetter(workspace.unit.macros)
    try:
        formula = workspace.typesetter.set(tex, is_block=is_block)
    except TexError as error:
        beginning = " ".join(tex.split())[:60]
        message = f"The formula '{beginning}' cannot be set, so it is shown as code. {error}"
        writer.warn(node, Code.BAD_MATH, message, _HINT)
        writer.out.append(f'<code dir="ltr">{escape_text(tex)}</code>')
        return
    if len(formula.math) or formula.number:
        workspace.needs_math_font()
        _FormulaWriter(writer, node).write(formula, tex, is_block=is_block)


class _FormulaWriter:
    def __init__(self, writer: Writer, node: Node) -> None:
        self._writer = writer
        self._node = node
        self._out = writer.out

    def write(self, formula: Formula, tex: str, *, is_block: bool) -> None:
        for number in formula.numbers:
            self._anchor(number)
        is_block = is_block or bool(formula.numbers)
        if formula.number:
            self._out.append('<span class="math-equation" dir="ltr">')
        self._parts(formula.math, tex, is_block=is_block)
        if formula.number:
            shown = escape_text(formula.number.shown)
            self._out.append(f'<span class="math-tag" dir="auto">{shown}</span></span>')

    def _anchor(self, number: Number) -> None:
        for label in number.labels:
            name = self._writer.claim(self._node, label)
            self._writer.workspace.equations.numbers[name] = number.text
            self._out.append(start_tag("span", {"id": sealed(ID_PREFIX) + name}) + "</span>")

    def _parts(self, math: Element, tex: str, *, is_block: bool) -> None:
        parts = [element("math", {}, children) for children in in_parts(math)]
        parts[0].set("alttext", tex)
        attributes = {"class": "math-block" if is_block else "math", "dir": "ltr"}
        if len(parts) > 1 and self._writer.direction != "ltr":
            # Among right-to-left words, a formula that ran on to the next line would be misread.
            attributes["class"] += " math-together"
        widest = max(map(width_of, parts))
        if widest > NARROWEST_LINE:
            # It may scroll, so the keyboard must be able to reach it. On paper it shrinks to fit.
            attributes |= {"tabindex": "0", "style": f"--widest:{widest:.0f}"}
        self._out.append(start_tag("span", attributes))
        for part in parts:
            if is_block and len(parts) == 1:
                part.set("display", "block")
            elif is_block:
                part.set("displaystyle", "true")
            self._element(part)
        self._out.append("</span>")

    def _element(self, part: Element) -> None:
        label = part.attrib.pop("refers", None)
        self._out.append(start_tag(part.tag, part.attrib))
        if label is None:
            self._out.append(escape_text(part.text or ""))
        else:
            self._reference(label, part.text or "")
        for child in part:
            self._element(child)
        self._out.append(f"</{part.tag}>")

    def _reference(self, label: str, pattern: str) -> None:
        writer = self._writer
        name = outside_theme_ids(as_id(label))
        citation = Citation(name, writer.origin.document, writer.at, writer.line_of(self._node))
        number = sealed(EQUATION, writer.workspace.equations.cite(citation))
        link = start_tag("a", {"href": f"#{sealed(ID_PREFIX)}{name}"})
        self._out.append(f"{link}{pattern.format(number)}</a>")
