"""Reads a CSV or TSV file, as spreadsheets save it, into typed columns."""

import csv
import io
import re
from typing import NamedTuple

# A number with a leading zero, or too many digits to keep, is an identifier and stays text.
_WHOLE = r"-?(0|[1-9][0-9]{0,17})"
_TYPES = {
    "INTEGER": re.compile(_WHOLE),
    "REAL": re.compile(rf"({_WHOLE}(\.[0-9]*)?|-?\.[0-9]+)([eE][-+]?[0-9]+)?"),
}
_DECIMAL_COMMA = re.compile(rf"({_WHOLE}(,[0-9]+)?)?")
_GROUPED = {
    ",": r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?",
    ";": r"-?[1-9][0-9]{0,2}([.\s][0-9]{3})+,[0-9]+",
}
_HEADER_HINT = "the first row must name each column once"


class Column(NamedTuple):
    """A column, with the SQLite type that fits all of its cells."""

    name: str
    type: str
    cells: list[str]


def read_columns(text: str, separators: str) -> list[Column]:
    """Of `separators`, the one that cuts the first row into most pieces is the file's."""
    stated = re.match(r"sep=(.)(?=\n)", text)
    if stated:
        separators = stated[1]
        text = text[stated.end() :]
    first_row = text.lstrip().partition("\n")[0]
    separator = max(separators, key=lambda each: _count_cells(first_row, each))
    columns = []
    for name, *cells in zip(*_rows(text, separator), strict=True):
        if name or any(cells):
            columns.append(_typed(name, cells, separator))
    names = {column.name.lower() for column in columns}
    if not columns or len(names) < len(columns):
        raise ValueError(_HEADER_HINT)
    return columns


def _count_cells(row: str, separator: str) -> int:
    return len(next(csv.reader([row], delimiter=separator)))


def _rows(text: str, separator: str) -> list[list[str]]:
    """Those that are not blank."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    for row in reader:
        cells = [cell.strip() for cell in row]
        if not any(cells):
            continue
        if rows and len(cells) != len(rows[0]):
            raise ValueError(
                f"line {reader.line_num} has {len(cells)} values for {len(rows[0])} columns; "
                + _HEADER_HINT
            )
        rows.append(cells)
    return rows


def _typed(name: str, cells: list[str], separator: str) -> Column:
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    if separator == ";" and all(map(_DECIMAL_COMMA.fullmatch, cells)):
        cells = [cell.replace(",", ".") for cell in cells]
    values = set(cells) - {""}
    grouped = re.compile(_GROUPED.get(separator, _GROUPED[","]))
    has_grouped_number = any(map(grouped.fullmatch, values))
    if has_grouped_number and not any(re.search(r"[^-0-9.,\s]", value) for value in values):
        raise ValueError(
            f"the column '{name}' has numbers with thousands separators; save them as plain numbers"
        )
    for kind, pattern in _TYPES.items():
        if all(map(pattern.fullmatch, values)):
            return Column(name, kind, cells)
    return Column(name, "TEXT", cells)
