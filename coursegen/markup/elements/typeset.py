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
    is_only_reference = len(formula.math) == 1 and "refers" in formula.math[0].attrib
    if is_only_reference and not is_block:
        _FormulaWriter(writer, node).link(formula.math[0])
    elif len(formula.math) or formula.number:
        workspace.needs_math_font()
        _FormulaWriter(writer, node).write(formula, is_block=is_block)


class _FormulaWriter:
    def __init__(self, writer: Writer, node: Node) -> None:
        self._writer = writer
        self._node = node
        self._out = writer.out

    def write(self, formula: Formula, *, is_block: bool) -> None:
        for number in formula.numbers:
            self._anchor(number)
        is_block = is_block or bool(formula.numbers)
        if formula.number:
            self._out.append('<span class="math-equation" dir="ltr">')
        self._parts(formula.math, formula.tex, is_block=is_block)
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
        if self._is_whole_field():
            # Or an option that is only a formula would leave its radio button with no name.
            parts[0].set("aria-label", tex)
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
        text = escape_text(part.text or "")
        if "refers" in part.attrib:
            text = text.format(self._number(_label_of(part)))
            del part.attrib["refers"]
        self._out.append(start_tag(part.tag, part.attrib) + text)
        for child in part:
            self._element(child)
        self._out.append(f"</{part.tag}>")

    def link(self, reference: Element) -> None:
        """A reference that stands alone. Screen readers cannot follow a link within a formula."""
        label = _label_of(reference)
        opening = start_tag("a", {"href": f"#{sealed(ID_PREFIX)}{label}"})
        self._out.append(f"{opening}{(reference.text or '').format(self._number(label))}</a>")

    def _number(self, label: str) -> str:
        writer = self._writer
        citation = Citation(label, writer.origin.document, writer.at, writer.line_of(self._node))
        return sealed(EQUATION, writer.workspace.equations.cite(citation))

    def _is_whole_field(self) -> bool:
        parent = self._node.parent
        if self._writer.is_body or parent is None:
            return False
        return parent.text().strip() == self._node.text()


def _label_of(reference: Element) -> str:
    return outside_theme_ids(as_id(reference.attrib["refers"]))
