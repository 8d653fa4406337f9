"""Finds text that Markdown's own rules drop: surplus table cells, and footnotes that nothing cites."""

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from coursegen.model.codes import Code


def losses_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("footnote_tail", "losses", _report_losses)


def _report_losses(state: StateCore) -> None:
    if "problems" not in state.env or not ("|" in state.src or "[^" in state.src):
        return
    lines, columns = state.src.split("\n"), 0
    for token in state.tokens:
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and columns and token.map:
            cells = escapedSplit(lines[token.map[0]].lstrip("> \t").removeprefix("|"))
            if any(cell.strip() for cell in cells[columns:]):
                message = f"The row has more cells than the table's {columns} columns, and the rest were removed."
                state.env["problems"].append(
                    (token.map[0], Code.REMOVED_MARKUP, message, "Write \\| for a bar in a cell.")
                )
        elif token.type == "footnote_reference_open" and token.map:
            label = token.meta["label"]
            if state.env["footnotes"]["refs"].get(f":{label}") == -1:
                message = f"Nothing cites the footnote '{label}', so it was removed."
                state.env["problems"].append(
                    (token.map[0], Code.REMOVED_MARKUP, message, f"Cite it with [^{label}].")
                )
