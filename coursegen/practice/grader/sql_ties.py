"""Finds the rows that a query's ORDER BY leaves tied, and which may therefore come in any order."""

import json
import sqlite3
from collections import Counter
from typing import Any, NamedTuple

from .sql_text import tokens


class _Sorted(NamedTuple):
    query: str  # up to the end of its ORDER BY
    limit: str  # its LIMIT and OFFSET, if it has any


def ranks(database: sqlite3.Connection, query: str, width: int, most_rows: int) -> list[int]:
    """A number for each row that `query` gives, which tied rows share. Empty if it is not sorted.

    The query is run twice more, with ties broken upwards and downwards. Wherever both have given
    the same rows so far, a group of ties has ended.
    """
    parts = _split(query)
    if parts is None:
        return []
    both: list[list[Any]] = []
    for direction in ("ASC", "DESC"):
        breakers = "".join(f", {n} COLLATE BINARY {direction}" for n in range(1, width + 1))
        both.append(database.execute(parts.query + breakers).fetchmany(most_rows))
    found = []
    rank = 0
    unmatched: Counter[Any] = Counter()
    for upwards, downwards in zip(*both, strict=False):
        found.append(rank)
        for row, change in ((upwards, 1), (downwards, -1)):
            unmatched[row] += change
            if not unmatched[row]:
                del unmatched[row]
        if not unmatched:
            rank += 1
    if unmatched:
        return []
    limited = f"SELECT value FROM json_each(?) {parts.limit}"
    return [rank for (rank,) in database.execute(limited, [json.dumps(found)])]


def _split(query: str) -> _Sorted | None:
    """None unless it is a plain query with an ORDER BY of its own, outside any brackets."""
    found = [token for token in tokens(query) if token[0] != ";"]
    starts = {}
    depth = 0
    for token in found:
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        elif depth == 0:
            starts[token[0].upper()] = token.start()
    if "ORDER" not in starts or "RETURNING" in starts:
        return None
    end = found[-1].end()
    limit = starts.get("LIMIT", end)
    # The line break ends any comment.
    return _Sorted(query[:limit] + "\n", query[limit:end])
