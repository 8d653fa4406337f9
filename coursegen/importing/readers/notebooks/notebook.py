"""A notebook's file, in version 4 of its format."""

import re
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line, lines_of, text_of
from coursegen.importing.source import as_list, as_map

Text = str | list[str]


def whole(text: Any) -> str:
    """A text may be stored as a list of its lines."""
    return "".join(map(str, as_list(text))).replace("\r\n", "\n")


class Output(Struct):
    """`data` has a version of it for each media type."""

    output_type: str
    text: Text = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _StoredCell(Struct):
    cell_type: str
    source: Text = ""
    metadata: dict[str, Any] = {}
    outputs: list[Output] = []
    attachments: dict[str, dict[str, Any]] | None = None


class _Stored(Struct):
    cells: list[_StoredCell]
    metadata: dict[str, Any] = {}


class Cell(NamedTuple):
    """Its lines are numbered as in the notebook's file."""

    kind: str
    at: Line
    lines: list[Line]
    tags: set[str]
    outputs: list[Output]
    attachments: dict[str, dict[str, Any]]


class Notebook(NamedTuple):
    """`language` is its kernel's."""

    path: str
    language: str
    cells: list[Cell]


def read_notebook(intake: Intake, path: str) -> Notebook | None:
    """None if it cannot be read, which is reported."""
    lines = intake.lines(path)
    if lines is None:
        return None
    try:
        stored = json.decode(text_of(lines), type=_Stored)
    except DecodeError as error:
        detail = f"Not a notebook of format 4: {error}"
        intake.report.add(report.UNREADABLE, Line("", path, 1), detail)
        return None
    # Jupyter writes each line of a cell on a line of its own.
    starts = [line.number + 1 for line in lines if re.match(r' *"source": ', line.text)]
    starts += [1] * len(stored.cells)
    cells = [_cell(cell, path, start) for cell, start in zip(stored.cells, starts, strict=False)]
    kernel = as_map(stored.metadata.get("kernelspec")).get("language")
    language = kernel or as_map(stored.metadata.get("language_info")).get("name") or "python"
    return Notebook(path, str(language).lower(), cells)


def _cell(stored: _StoredCell, path: str, start: int) -> Cell:
    tags = {str(tag).replace("_", "-") for tag in as_list(stored.metadata.get("tags"))}
    lines = lines_of(whole(stored.source), path, start)
    at = Line("", path, start)
    return Cell(stored.cell_type, at, lines, tags, stored.outputs, stored.attachments or {})
