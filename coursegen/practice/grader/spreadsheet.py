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
    name: str
    type: str
    cells: list[str]


def read_columns(text: str, separators: str) -> list[Column]:
    """Of `separators`, the one that cuts the first row into most pieces is the file's."""
    if stated := re.match(r"sep=(.)\n", text):
        separators, text = stated[1], text[stated.end() - 1 :]
    first_row = text.lstrip().partition("\n")[0]
    separator = max(separators, key=lambda each: len(next(csv.reader([first_row], delimiter=each))))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    for row in (row for row in reader if "".join(row).strip()):
        if rows and len(row) != len(rows[0]):
            raise ValueError(
                f"line {reader.line_num} has {len(row)} values for {len(rows[0])} columns; {_HEADER_HINT}"
            )
        rows.append([cell.strip() for cell in row])
    columns = [
        _typed(cells[0], list(cells[1:]), separator)
        for cells in zip(*rows, strict=True)
        if any(cells)
    ]
    if not columns or len({column.name.lower() for column in columns}) < len(columns):
        raise ValueError(_HEADER_HINT)
    return columns


def _typed(name: str, cells: list[str], separator: str) -> Column:
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    if separator == ";" and all(map(_DECIMAL_COMMA.fullmatch, cells)):
        cells = [cell.replace(",", ".") for cell in cells]
    values = set(cells) - {""}
    kind = next(
        (kind for kind, pattern in _TYPES.items() if all(map(pattern.fullmatch, values))), "TEXT"
    )
    grouped = re.compile(_GROUPED.get(separator, _GROUPED[","])).fullmatch
    if any(map(grouped, values)) and not any(re.search(r"[^-0-9.,\s]", value) for value in values):
        raise ValueError(
            f"the column '{name}' has numbers with thousands separators; save them as plain numbers"
        )
    return Column(name, kind, cells)
