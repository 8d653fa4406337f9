"""Keeps a table's cell whole when a formula in it holds bars, as in `$|x|$` or `$P(A|B)$`.

While the library's rule reads a table, such bars are swapped for a character that no text holds.
"""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from coursegen.markup.markdown.formulas import INLINE_FORMULA, is_formula

_HIDDEN_BAR = "\0"
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_RULING = re.compile(r"[>\s]*+\|?(?>(?:\s*+:?-++:?\s*+(?:\||$))+)\s*+")


def cell_bars_plugin(parser: MarkdownIt) -> None:
    """Takes the place of the library's rule for tables."""
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def has_surplus_cells(row: str, columns: int) -> bool:
    """Whether any cell past that many holds something. The row may be in a quotation."""
    cells = _BETWEEN_CELLS.split(row.lstrip("> \t").removeprefix("|"))
    return any(cell.strip() for cell in cells[columns:])


def has_bare_bar(text: str) -> bool:
    """Whether any of its bars has no backslash."""
    return bool(_BETWEEN_CELLS.search(text))


@lru_cache(maxsize=2)
def with_hidden_bars(text: str) -> str:
    """Only rows with too many cells are changed, so `|US$|CA$|` stays two cells."""
    if "|" not in text or ("$" not in text and "\\(" not in text):
        return text
    lines = text.split("\n")
    columns = 0
    for index, line in enumerate(lines):
        if index and "|" in line and _RULING.fullmatch(line):
            columns = len(re.findall("-+", line))
            lines[index - 1] = _mended(lines[index - 1], columns)
        elif not line.strip("> \t"):
            columns = 0
        elif columns:
            lines[index] = _mended(line, columns)
    return "\n".join(lines)


def _mended(row: str, columns: int) -> str:
    if has_surplus_cells(row, columns):
        return INLINE_FORMULA.sub(_hide_bars, row)
    return row


def _hide_bars(found: re.Match[str]) -> str:
    if is_formula(found) and has_bare_bar(found[0]):
        return found[0].replace("|", _HIDDEN_BAR)
    return found[0]


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    typed = state.src
    if typed.find("|", state.bMarks[line], state.eMarks[line]) < 0:
        return False
    first_token = len(state.tokens)
    state.src = with_hidden_bars(typed)
    is_table = table(state, line, end, silent)
    state.src = typed
    for token in state.tokens[first_token:]:
        token.content = token.content.replace(_HIDDEN_BAR, "|")
    return is_table
