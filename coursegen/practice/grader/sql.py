"""Runs SQL on a new database, and compares its rows with the solution's."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from .database import open_database, quoted
from .protocol import Request, Result, Table

_ROW_LIMIT = 200_000
_ROWS_SHOWN = 200
_CELL_SHOWN = 500


class _Outcome(NamedTuple):
    columns: list[str]  # of the last statement that returned any
    rows: list[tuple[Any, ...]]
    contents: dict[str, Counter[tuple[Any, ...]]]  # every table's rows, if asked for


class _Failure(Exception):
    """Holds a message and a line."""


def run_sql(request: Request, files: list[str]) -> Result:
    result: Result = {
        "checks": [
            {"id": check["id"], "passed": False, "message": "", "reason": ""}
            for check in request["checks"]
        ]
    }
    try:
        wanted = [_run(check["test"], [], files, None) for check in request["checks"]]
        found = _run(
            request["code"], request["replays"], files, any(not each.columns for each in wanted)
        )
    except _Failure as failure:
        result["error"], result["line"] = failure.args
        return result
    if found.columns:
        result["table"] = _table(found)
    for verdict, expected in zip(result["checks"], wanted, strict=True):
        verdict["reason"] = _difference(found, expected, request["orderMatters"])
        verdict["passed"] = not verdict["reason"]
    return result


def _statements(script: str) -> Iterator[tuple[int, str]]:
    """Each with the line on which it starts."""
    start = 0
    for end in [index + 1 for index, character in enumerate(script) if character == ";"] + [
        len(script)
    ]:
        text = script[start:end]
        if text.strip() and (end == len(script) or sqlite3.complete_statement(text)):
            yield script.count("\n", 0, end - len(text.lstrip())) + 1, text
            start = end


def _run(script: str, replays: list[str], files: list[str], reads_tables: bool | None) -> _Outcome:
    """`reads_tables` is None for a solution, whose tables count only if it returns no rows."""
    line, columns, rows = 0, [], []
    try:
        with closing(open_database(files)) as database:
            for replay in replays:
                database.executescript(replay)
            for line, statement in _statements(script):  # noqa: B007
                cursor = database.execute(statement)
                if cursor.description:
                    columns, rows = (
                        [column[0] for column in cursor.description],
                        cursor.fetchmany(_ROW_LIMIT + 1),
                    )
                if len(rows) > _ROW_LIMIT:
                    raise ValueError(f"more than {_ROW_LIMIT} rows")
            is_needed = not columns if reads_tables is None else reads_tables
            return _Outcome(columns, rows, _contents(database) if is_needed else {})
    except (sqlite3.Error, ValueError, MemoryError) as error:
        is_solution = reads_tables is None
        raise _Failure(
            f"{'Solution: ' * (is_solution and line > 0)}{error}", 0 if is_solution else line
        ) from None


def _contents(database: sqlite3.Connection) -> dict[str, Counter[tuple[Any, ...]]]:
    query = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
    return {
        name.lower(): Counter(map(_rounded, database.execute(f"SELECT * FROM {quoted(name)}")))
        for (name,) in database.execute(query).fetchall()
    }


def _rounded(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """Halves go up, as in SQL's ROUND, so that an answer may round for itself."""
    return tuple(
        Decimal(f"{cell:.15g}").quantize(Decimal("0.01"), ROUND_HALF_UP)
        if isinstance(cell, float) and abs(cell) < 1e15
        else cell
        for cell in row
    )


def _difference(found: _Outcome, expected: _Outcome, order_matters: bool) -> str:
    if not expected.columns:
        return "" if found.contents == expected.contents else "values"
    if len(found.columns) != len(expected.columns):
        return "columns"
    if len(found.rows) != len(expected.rows):
        return "count"
    ours, theirs = list(map(_rounded, found.rows)), list(map(_rounded, expected.rows))
    if Counter(ours) != Counter(theirs):
        return "values"
    return "order" if order_matters and ours != theirs else ""


def _table(outcome: _Outcome) -> Table:
    rows = [
        [None if cell is None else str(cell)[:_CELL_SHOWN] for cell in row]
        for row in outcome.rows[:_ROWS_SHOWN]
    ]
    return {"columns": outcome.columns, "rows": rows, "total": len(outcome.rows)}
