"""Runs SQL on a new database, and compares its rows with the solution's."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

from .database import open_database, quoted
from .protocol import Replay, Request, Result, Table, Verdict
from .sql_numbers import Row, places_by_column, rounded
from .sql_text import Statement, error_line, statements
from .sql_ties import Ties, ties_of, with_ties_as_in

_ROW_LIMIT = 200_000
_ROWS_SHOWN = 200
_CELL_SHOWN = 500
_FAULTS = (sqlite3.Error, ValueError, MemoryError)
_TABLE_NAMES = (
    "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
)


class _Outcome(NamedTuple):
    columns: list[str]  # of the last statement that returned any
    rows: list[Row]
    ties: Ties
    contents: dict[str, list[Row]]  # every table's rows, if asked for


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


def _run_solution(script: str, files: list[str]) -> _Outcome:
    try:
        return _run(script, [], files, lambda columns: not columns, is_ranked=True)
    except _Failure as failure:
        if not failure.line:
            raise
        # The line is not one of the learner's.
        raise _Failure(f"Solution: {failure.message}", 0) from None


def _run(
    script: str,
    replays: list[Replay],
    files: list[str],
    needs_tables: Callable[[list[str]], bool],
    *,
    is_ranked: bool = False,
) -> _Outcome:
    """`needs_tables` is given the columns that the script returned."""
    outcome = _Outcome([], [], Ties([], {}), {})
    try:
        with closing(open_database(files)) as database:
            for replay in replays:
                _replay(database, replay)
            for statement in statements(script):
                outcome = _execute(database, statement, is_ranked) or outcome
            if needs_tables(outcome.columns):
                outcome.contents.update(_contents(database))
    except _FAULTS as error:
        raise _Failure(str(error), 0) from None
    return outcome


def _replay(database: sqlite3.Connection, replay: Replay) -> None:
    try:
        database.executescript(replay["code"])
    except sqlite3.Error:
        if not replay["fails"]:
            raise


def _execute(
    database: sqlite3.Connection, statement: Statement, is_ranked: bool
) -> _Outcome | None:
    """None for a statement that is not one to return rows."""
    try:
        cursor = database.execute(statement.text)
        rows = cursor.fetchmany(_ROW_LIMIT + 1)
    except _FAULTS as error:
        raise _Failure(str(error), error_line(database, statement)) from None
    if len(rows) > _ROW_LIMIT:
        raise _Failure(f"more than {_ROW_LIMIT} rows", statement.line)
    if not cursor.description:
        return None
    columns = [column[0] for column in cursor.description]
    ties = None
    if is_ranked and rows:
        ties = ties_of(database, statement.text, rows, _ROW_LIMIT)
    return _Outcome(columns, rows, ties or Ties(list(range(len(rows))), {}), {})


def _contents(database: sqlite3.Connection) -> dict[str, list[Row]]:
    return {
        name.lower(): database.execute(f"SELECT * FROM {quoted(name)}").fetchall()
        for (name,) in database.execute(_TABLE_NAMES).fetchall()
    }


def _difference(found: _Outcome, expected: _Outcome, order_matters: bool) -> str:
    """A verdict's `reason`. Empty if the two agree."""
    if expected.columns:
        return _rows_difference(found, expected, order_matters)
    if found.contents.keys() != expected.contents.keys():
        return "values"
    if not all(_are_same(found.contents[name], rows) for name, rows in expected.contents.items()):
        return "values"
    return ""


def _are_same(found: list[Row], expected: list[Row]) -> bool:
    if list(map(len, found)) != list(map(len, expected)):
        return False
    places = places_by_column(found, expected)
    return Counter(rounded(found, places)) == Counter(rounded(expected, places))


def _rows_difference(found: _Outcome, expected: _Outcome, order_matters: bool) -> str:
    if len(found.columns) != len(expected.columns):
        return "columns"
    if len(found.rows) != len(expected.rows):
        return "count"
    ranks, left_out = expected.ties
    places = places_by_column(found.rows, expected.rows)
    found_rows = rounded(found.rows, places)
    ties = Ties(ranks, {rank: rounded(rows, places) for rank, rows in left_out.items()})
    expected_rows = with_ties_as_in(found_rows, rounded(expected.rows, places), ties)
    if Counter(found_rows) != Counter(expected_rows):
        if _are_columns_swapped(found_rows, expected_rows):
            return "column-order"
        return "values"
    found_ranked = Counter(zip(ranks, found_rows, strict=True))
    if order_matters and found_ranked != Counter(zip(ranks, expected_rows, strict=True)):
        return "order"
    return ""


def _are_columns_swapped(found: list[Row], expected: list[Row]) -> bool:
    unused = list(zip(*found, strict=True))
    rearranged = []
    for wanted in map(Counter, zip(*expected, strict=True)):
        column = next((column for column in unused if Counter(column) == wanted), None)
        if column is None:
            return False
        unused.remove(column)
        rearranged.append(column)
    return Counter(zip(*rearranged, strict=True)) == Counter(expected)


def _table(outcome: _Outcome) -> Table:
    rows = [list(map(_shown, row)) for row in outcome.rows[:_ROWS_SHOWN]]
    return {"columns": outcome.columns, "rows": rows, "total": len(outcome.rows)}


def _shown(cell: Any) -> str | None:
    if cell is None:
        return None
    return str(cell)[:_CELL_SHOWN]
