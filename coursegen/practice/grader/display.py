"""Shows a value as a notebook would, but only ever as text: a table, or else its `repr`."""

import json
import sys
from html.parser import HTMLParser

from .output import Output
from .protocol import Table

# A data frame says its size beside its table. With more text than this, the table is only a detail.
_NOTE_LIMIT = 100
_CELL_LIMIT = 500


def display(*values: object) -> None:
    """A built-in of run blocks, which is also given their last expression."""
    for value in values:
        table = _table_of(value)
        if table is None:
            sys.stdout.write(f"{value!r}\n")
        else:
            sys.stdout.flush()
            Output.current.send("table", json.dumps(table))


def _table_of(value: object) -> Table | None:
    """pandas, Polars and others offer notebooks their tables as HTML."""
    if not hasattr(type(value), "_repr_html_"):
        return None
    reader = _TableReader()
    reader.feed(value._repr_html_() or "")  # type: ignore[attr-defined]
    note = " ".join(reader.outside.split())
    if reader.tables != 1 or len(note) > _NOTE_LIMIT:
        return None
    width = max(map(len, reader.head + reader.body), default=0)
    # Levels of column names, and the name of the index, each have a row of their own.
    columns = [
        " ".join(row.get(column, "") for row in reader.head).strip() for column in range(width)
    ]
    rows: list[list[str | None]] = [
        [row.get(column, "").strip()[:_CELL_LIMIT] for column in range(width)]
        for row in reader.body
    ]
    return {"columns": columns, "rows": rows, "note": note}


class _TableReader(HTMLParser):
    """Collects the text of each cell by its column. A cell that spans others leaves them empty."""

    def __init__(self) -> None:
        super().__init__()
        self.tables = 0
        self.head: list[dict[int, str]] = []
        self.body: list[dict[int, str]] = []
        self.outside = ""
        self._section = self.body
        self._row: dict[int, str] = {}
        self._column: int | None = None
        self._rows_covered: dict[int, int] = {}  # by column, from cells above
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("style", "script"):
            self._is_hidden = True
        elif tag == "table":
            self.tables += 1
        elif tag == "thead":
            self._section = self.head
        elif tag == "tr":
            self._start_row()
        elif tag in ("td", "th"):
            self._start_cell(dict(attrs))

    def _start_row(self) -> None:
        covered = self._rows_covered
        self._rows_covered = {column: count - 1 for column, count in covered.items() if count > 1}
        self._row = dict.fromkeys(self._rows_covered, "")
        self._section.append(self._row)

    def _start_cell(self, attributes: dict[str, str | None]) -> None:
        first = 0
        while first in self._row:
            first += 1
        for column in range(first, first + int(attributes.get("colspan") or 1)):
            self._row[column] = ""
            self._rows_covered[column] = int(attributes.get("rowspan") or 1)
        self._column = first

    def handle_endtag(self, tag: str) -> None:
        if tag in ("style", "script"):
            self._is_hidden = False
        elif tag == "thead":
            self._section = self.body
        elif tag in ("td", "th"):
            self._column = None

    def handle_data(self, data: str) -> None:
        if self._is_hidden:
            return
        if self._column is None:
            self.outside += data
        else:
            self._row[self._column] += data
