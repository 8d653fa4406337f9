"""Finds text that Markdown's own rules drop: surplus cells, backslashes and uncited footnotes."""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from coursegen.markup.markdown.cell_bars import has_bare_bar, has_surplus_cells, with_hidden_bars
from coursegen.markup.markdown.reading import Reading, reading_of
from coursegen.markup.markdown.tokens import first_line
from coursegen.model.codes import Code


def losses_plugin(parser: MarkdownIt) -> None:
    """Its rule runs while footnotes are still where they were typed."""
    parser.core.ruler.before("footnote_tail", "losses", _report_losses)


def _report_losses(state: StateCore) -> None:
    reading = reading_of(state.env)
    if reading and "|" in state.src:
        _report_surplus_cells(state, reading)
    if reading and "\\|" in state.src:
        _report_escaped_bars(state, reading)
    if reading and "[^" in state.src:
        _report_uncited_footnotes(state, reading)


def _report_surplus_cells(state: StateCore, reading: Reading) -> None:
    lines = with_hidden_bars(state.src).split("\n")
    columns = 0
    for token in state.tokens:
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and columns:
            line = first_line(token)
            if has_surplus_cells(lines[line], columns):
                message = (
                    f"The row has more cells than the table's {columns} columns, "
                    "and the rest were removed."
                )
                hint = "Write \\| for a bar in a cell."
                reading.warn(line, Code.REMOVED_MARKUP, message, hint)


def _report_escaped_bars(state: StateCore, reading: Reading) -> None:
    """A table drops the backslash of `\\|`, which makes a norm an absolute value."""
    lines = state.src.split("\n")
    for cell, inline in pairwise(state.tokens):
        if cell.type not in ("th_open", "td_open"):
            continue
        line = first_line(inline)
        for child in inline.children or ():
            typed = child.content.replace("|", "\\|")
            if child.type == "math_inline" and has_bare_bar(child.content) and typed in lines[line]:
                message = f"In a table, each '\\|' of '{typed[:60]}' is shown as a single bar."
                hint = "Write \\Vert for a double bar, and | or \\vert for a single one."
                reading.warn(line, Code.BAD_MATH, message, hint)


def _report_uncited_footnotes(state: StateCore, reading: Reading) -> None:
    for token in state.tokens:
        if token.type != "footnote_reference_open":
            continue
        label = token.meta["label"]
        is_uncited = state.env["footnotes"]["refs"].get(f":{label}") == -1
        if is_uncited and label not in reading.cited_in_notes:
            message = f"Nothing cites the footnote '{label}', so it was removed."
            hint = f"Cite it with [^{label}]."
            reading.warn(first_line(token), Code.REMOVED_MARKUP, message, hint)
