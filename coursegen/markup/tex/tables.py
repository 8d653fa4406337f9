"""Environments: matrices, cases, aligned lines, and the numbers of equations."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from coursegen.markup.tex.draft import Draft, Number, add_style, element, option_text
from coursegen.markup.tex.lengths import LENGTH, css_length
from coursegen.markup.tex.reading import SPACE, Item, Items, Reader, TexError, is_blank, spelt

_RULES = (r"\hline", r"\hdashline")
_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_JUSTIFICATIONS = {"left": "start", "center": "center", "right": "end"}


class _Kind(NamedTuple):
    """How an environment is set."""

    known_as: str  # to the converter
    is_numbered: bool = False  # unless its name ends in a star
    style: str = ""  # a class for its table
    takes_count: bool = False  # of columns, which is not needed


_KINDS = {
    "align": _Kind("aligned", is_numbered=True, style="math-pairs"),
    "flalign": _Kind("aligned", is_numbered=True, style="math-pairs"),
    "aligned": _Kind("aligned", style="math-pairs"),
    "split": _Kind("aligned", style="math-pairs"),
    "alignat": _Kind("aligned", is_numbered=True, takes_count=True),
    "alignedat": _Kind("aligned", takes_count=True),
    "eqnarray": _Kind("darray", is_numbered=True),
    "gather": _Kind("gathered", is_numbered=True),
    "equation": _Kind("gathered", is_numbered=True),
    "multline": _Kind("gathered", is_numbered=True),
    "displaymath": _Kind("gathered"),
    "array": _Kind("array", style="math-array"),
    "smallmatrix": _Kind("matrix", style="math-small"),
    "subarray": _Kind("subarray", style="math-stack"),
}
_NUMBERED_ONCE = ("equation", "multline")


@dataclass
class _Row:
    cells: list[Items] = field(default_factory=lambda: [[]])
    rule: str = ""  # above it
    gap: str = ""  # below it, as a CSS length
    tag: str | None = None
    is_tag_bare: bool = False
    is_counted: bool = True
    labels: list[str] = field(default_factory=list)
    number: Number | None = None

    @property
    def is_empty(self) -> bool:
        return len(self.cells) == 1 and is_blank(self.cells[0]) and self.tag is None


def whole_formula(draft: Draft, items: Items) -> tuple[str, Number | None]:
    """TeX for the converter, and the number of an equation that has one for all its lines."""
    reader = Reader(items)
    reader.skip_spaces()
    is_numbered = False
    if reader.takes(r"\begin") and (name := reader.word(r"\begin")).rstrip("*") in _NUMBERED_ONCE:
        body = _body(name, reader)
        items = body + reader.rest()
        is_numbered = not name.endswith("*")
    whole = _Row()
    rows = _rows(_without_marks(items, whole, reaches_in=is_numbered))
    number = _number(draft, whole, is_numbered=is_numbered)
    if len(rows) == 1 and len(rows[0].cells) == 1:
        return draft.tex(rows[0].cells[0]), number
    if any(len(row.cells) > 1 for row in rows):
        return _table(draft, _KINDS["aligned"], "", rows), number
    return _table(draft, _KINDS["gather"], "", rows), number


def _without_marks(items: Items, whole: _Row, *, reaches_in: bool) -> Items:
    """Gives tags and labels to the whole. `reaches_in` takes those of inner environments too."""
    reader = Reader(items)
    kept: Items = []
    depth = 0
    while reader:
        item = reader.next()
        depth += (item == r"\begin") - (item == r"\end")
        is_own = reaches_in or depth == 0
        if not (is_own and _takes_mark(whole, item, reader)):
            kept.append(item)
    return kept


def environment(draft: Draft, command: str, reader: Reader) -> str:
    r"""From `\begin` to its `\end`."""
    name = reader.word(command)
    bare = name.removesuffix("*")
    if not re.fullmatch("[a-zA-Z]+", bare):
        raise TexError(f"Unknown environment '{name}'.")
    kind = _KINDS.get(bare, _Kind(bare))
    body = Reader(_body(name, reader))
    columns = _columns(name, kind, body)
    rows = _rows(body.rest())
    for row in rows:
        row.number = _number(draft, row, is_numbered=kind.is_numbered and name == bare)
    return _table(draft, kind, columns, rows)


def _body(name: str, reader: Reader) -> Items:
    items: Items = []
    depth = 0
    while reader:
        item = reader.next()
        if item == r"\end" and depth == 0:
            closed = reader.word(r"\end")
            if closed != name:
                raise TexError(f"The environment '{name}' is ended as '{closed}'.")
            return items
        depth += (item == r"\begin") - (item == r"\end")
        items.append(item)
    raise TexError(f"The environment '{name}' is never ended.")


def _columns(name: str, kind: _Kind, body: Reader) -> str:
    """Takes what precedes the first cell, and returns how the columns are aligned."""
    if name.endswith("matrix*"):
        return option_text(body)
    if name.startswith("eqnarray"):
        return "rcl"
    if name.endswith(("ed", "edat", "array")):
        body.takes_pattern(r"\[[tbc]\]")  # where it sits beside other things
    if kind.takes_count:
        body.argument(name)
    if not name.endswith("array"):
        return ""
    columns = body.word(name).replace("@{}", "").replace(SPACE, "")
    return re.sub(r"\*\{(\d\d?)\}\{([lcr|:]+)\}", lambda found: found[2] * int(found[1]), columns)


def _rows(items: Items) -> list[_Row]:
    """Those of inner environments stay in their cell."""
    reader = Reader(items)
    rows = [_Row()]
    while reader:
        item = reader.next()
        row = rows[-1]
        if item == r"\begin":
            name = reader.argument(item)
            row.cells[-1] += [item, name, *_body(spelt(name).strip(), reader), r"\end", name]
        elif item == "\\\\":
            row.gap = _gap(reader)
            rows.append(_Row())
        elif item == "&":
            row.cells.append([])
        elif item in _RULES and row.is_empty:
            row.rule = str(item)
        elif not _takes_mark(row, item, reader):
            row.cells[-1].append(item)
    last = rows[-1]
    if len(rows) > 1 and last.is_empty and not last.rule:
        rows.pop()
        rows[-1].labels += last.labels
    return rows


def _gap(reader: Reader) -> str:
    """Of `\\\\[2ex]`. Other brackets there start the next line."""
    if found := reader.takes_pattern(rf"\[ ?({LENGTH}) ?\]"):
        return css_length(found[1])
    return ""


def _takes_mark(row: _Row, command: Item, reader: Reader) -> bool:
    """Notes what is said of a whole row. False if the command says nothing of it."""
    if command == r"\tag":
        if row.tag is not None:
            raise TexError("A line has two tags. For several lines, use 'align' or 'gather'.")
        row.is_tag_bare = reader.takes("*")
        row.tag = _tag_text(reader.argument(r"\tag"))
    elif command == r"\label":
        row.labels.append(reader.word(r"\label"))
    elif command in (r"\nonumber", r"\notag"):
        row.is_counted = False
    else:
        return False
    return True


def _tag_text(items: Items) -> str:
    """A tag is plain text, since references repeat it."""
    signs = {r"\ast": "∗", r"\star": "⋆", r"\dagger": "†", r"\ddagger": "‡", r"\prime": "′"}
    text = re.sub(r"\\text(?:rm)?\b|[{}$]", "", spelt(items))
    text = re.sub(r"\\[a-z]+ ?", lambda found: signs.get(found[0].strip(), found[0]), text)
    if "\\" in text or "^" in text or "_" in text:
        raise TexError(f"A tag must be plain text, and not '{spelt(items)}'.")
    return text.strip()


def _number(draft: Draft, row: _Row, *, is_numbered: bool) -> Number | None:
    """A label asks for a number, wherever it is."""
    if row.tag is not None:
        text = row.tag
    elif row.labels or (is_numbered and row.is_counted):
        draft.count += 1
        text = str(draft.count)
    else:
        return None
    number = Number(text, text if row.is_tag_bare else f"({text})", row.labels)
    draft.numbers.append(number)
    return number


def _table(draft: Draft, kind: _Kind, columns: str, rows: list[_Row]) -> str:
    closing_rule = ""
    if len(rows) > 1 and rows[-1].is_empty and rows[-1].rule:
        closing_rule = rows.pop().rule
    # Rules and numbers need every row to be of full length.
    width = max(len(row.cells) for row in rows)
    lines = []
    for row in rows:
        cells = [draft.tex(cell) for cell in row.cells] + [""] * (width - len(row.cells))
        lines.append(f"{row.rule} {'&'.join(cells)}")
    opening = rf"\begin{{{kind.known_as}}}"
    if kind.known_as.endswith("array"):
        opening += f"{{{columns}}}"
        columns = ""
    tex = opening + "\\\\".join(lines) + rf"\end{{{kind.known_as}}}"
    return draft.around(tex, partial(_finished, kind, rows, columns, closing_rule))


def _finished(
    kind: _Kind, rows: list[_Row], alignment: str, closing_rule: str, made: list[Element]
) -> Element:
    """The converter's table, with what it leaves out."""
    whole = element("mrow", {}, made)
    table = next(whole.iter("mtable"))
    if kind.style:
        table.set("class", kind.style)
    if kind.style == "math-small":
        table.set("scriptlevel", "1")
    if closing_rule:
        add_style(table, f"border-bottom:0.05em {'dashed' if 'dash' in closing_rule else 'solid'}")
    for row, line in zip(rows, table, strict=False):
        for cell in line:
            if row.gap:
                add_style(cell, f"padding-bottom:calc(0.5ex + {row.gap})")
            if side := _ALIGNMENTS.get(alignment):
                add_style(cell, f"text-align:{side};justify-items:{_JUSTIFICATIONS[side]}")
    if any(row.number for row in rows):
        _add_numbers(table, rows)
    return whole


def _add_numbers(table: Element, rows: list[_Row]) -> None:
    """An empty column balances that of the numbers, so that the equations stay in the middle."""
    table.set("class", f"{table.get('class', '')} math-numbered".strip())
    for row, line in zip(rows, table, strict=False):
        last = element("mtd", {"class": "math-number"})
        if row.number:
            last.append(element("mtext", {}, row.number.shown))
        line.insert(0, element("mtd", {"class": "math-balance"}))
        line.append(last)
