"""Runs SQL on a new database, and compares its rows with the solution's."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from .database import open_database, quoted
from .protocol import Request, Result, Table, Verdict

_ROW_LIMIT = 200_000
_ROWS_SHOWN = 200
_CELL_SHOWN = 500
_TABLE_NAMES = (
    "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
)


class _Outcome(NamedTuple):
    columns: list[str]  # of the last statement that returned any
    rows: list[tuple[Any, ...]]
    contents: dict[str, Counter[tuple[Any, ...]]]  # every table's rows, if asked for


class _Failure(Exception):
    """A script has stopped. `line` is 0 if the fault came before its first statement."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


def run_sql(request: Request, files: list[str]) -> Result:
    """Each check's test is a solution. One that returns no rows is compared by its tables."""
    verdicts = [
        Verdict(id=check["id"], passed=False, message="", reason="") for check in request["checks"]
    ]
    result: Result = {"checks": verdicts}
    try:
        solutions = [_run_solution(check["test"], files) for check in request["checks"]]
        compares_tables = any(not solution.columns for solution in solutions)
        found = _run(request["code"], request["replays"], files, lambda _: compares_tables)
    except _Failure as failure:
        result["error"] = failure.message
        result["line"] = failure.line
        return result
    if found.columns:
        result["table"] = _table(found)
    for verdict, solution in zip(verdicts, solutions, strict=True):
        verdict["reason"] = _difference(found, solution, request["orderMatters"])
        verdict["passed"] = not verdict["reason"]
    return result


def _statements(script: str) -> Iterator[tuple[int, str]]:
    """Each with the line on which it starts."""
    start = 0
    for possible_end in re.finditer(r";|\Z", script):
        end = possible_end.end()
        text = script[start:end]
        if text.strip() and (end == len(script) or sqlite3.complete_statement(text)):
            first_word = end - len(text.lstrip())
            yield script.count("\n", 0, first_word) + 1, text
            start = end


def _run_solution(script: str, files: list[str]) -> _Outcome:
    try:
        return _run(script, [], files, lambda columns: not columns)
    except _Failure as failure:
        if not failure.line:
            raise
        # The line is not one of the learner's.
        raise _Failure(f"Solution: {failure.message}", 0) from None


def _run(
    script: str, replays: list[str], files: list[str], needs_tables: Callable[[list[str]], bool]
) -> _Outcome:
    """`needs_tables` is given the columns that the script returned."""
    line = 0
    columns = []
    rows = []
    try:
        with closing(open_database(files)) as database:
            for replay in replays:
                database.executescript(replay)
            for line, statement in _statements(script):  # noqa: B007
                cursor = database.execute(statement)
                if cursor.description:
                    columns = [column[0] for column in cursor.description]
                    rows = cursor.fetchmany(_ROW_LIMIT + 1)
                if len(rows) > _ROW_LIMIT:
                    raise ValueError(f"more than {_ROW_LIMIT} rows")
            if needs_tables(columns):
                return _Outcome(columns, rows, _contents(database))
            return _Outcome(columns, rows, {})
    except (sqlite3.Error, ValueError, MemoryError) as error:
        raise _Failure(str(error), line) from None


def _contents(database: sqlite3.Connection) -> dict[str, Counter[tuple[Any, ...]]]:
    contents = {}
    for (name,) in database.execute(_TABLE_NAMES).fetchall():
        rows = database.execute(f"SELECT * FROM {quoted(name)}")
        contents[name.lower()] = Counter(map(_rounded, rows))
    return contents


def _rounded(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """Halves go up, as in SQL's ROUND, so that an answer may round for itself."""
    cells = []
    for cell in row:
        if isinstance(cell, float) and abs(cell) < 1e15:
            cell = Decimal(f"{cell:.15g}").quantize(Decimal("0.01"), ROUND_HALF_UP)
        cells.append(cell)
    return tuple(cells)


def _difference(found: _Outcome, expected: _Outcome, order_matters: bool) -> str:
    """A verdict's `reason`. Empty if the two agree."""
    if expected.columns:
        return _rows_difference(found, expected, order_matters)
    if found.contents != expected.contents:
        return "values"
    return ""


def _rows_difference(found: _Outcome, expected: _Outcome, order_matters: bool) -> str:
    if len(found.columns) != len(expected.columns):
        return "columns"
    if len(found.rows) != len(expected.rows):
        return "count"
    found_rows = list(map(_rounded, found.rows))
    expected_rows = list(map(_rounded, expected.rows))
    if Counter(found_rows) != Counter(expected_rows):
        return "values"
    if order_matters and found_rows != expected_rows:
        return "order"
    return ""


def _table(outcome: _Outcome) -> Table:
    rows = [list(map(_shown, row)) for row in outcome.rows[:_ROWS_SHOWN]]
    return {"columns": outcome.columns, "rows": rows, "total": len(outcome.rows)}


def _shown(cell: Any) -> str | None:
    if cell is None:
        return None
    return str(cell)[:_CELL_SHOWN]
