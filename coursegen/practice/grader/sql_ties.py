"""Finds the rows that a query's ORDER BY leaves tied, and which may therefore change places."""

import json
import sqlite3
from collections import Counter
from typing import NamedTuple

from .sql_numbers import Row
from .sql_text import tokens


class Ties(NamedTuple):
    """Of a query's rows."""

    ranks: list[int]  # a number for each row, which tied rows share
    left_out: dict[int, list[Row]]  # by rank: those that its LIMIT could as well have kept


class _Sorted(NamedTuple):
    query: str  # up to the end of its ORDER BY
    limit: str  # its LIMIT and OFFSET, if it has any


def ties_of(
    database: sqlite3.Connection, query: str, rows: list[Row], most_rows: int
) -> Ties | None:
    """`query` has given `rows`, at least one. None if it is not sorted."""
    parts = _split(query)
    if parts is None:
        return None
    ranked = _ranked(database, parts.query, len(rows[0]), most_rows)
    limited = f"SELECT value FROM json_each(?) {parts.limit}"
    all_ranks = json.dumps([rank for rank, _ in ranked])
    ranks = [rank for (rank,) in database.execute(limited, [all_ranks])]
    if len(ranks) != len(rows):
        return None
    left_out: dict[int, list[Row]] = {ranks[0]: [], ranks[-1]: []}
    for rank, row in (Counter(ranked) - Counter(zip(ranks, rows, strict=True))).elements():
        if rank in left_out:
            left_out[rank].append(row)
    return Ties(ranks, left_out)


def with_ties_as_in(found: list[Row], expected: list[Row], ties: Ties) -> list[Row]:
    """`expected`, as it would be had its LIMIT kept the tied rows that `found` has."""
    absent = Counter(expected) - Counter(found)
    extra = Counter(found) - Counter(expected)
    rows = list(expected)
    for rank, left_out in ties.left_out.items():
        stand_ins = list((Counter(left_out) & extra).elements())
        for index, row in enumerate(expected):
            if stand_ins and absent[row] and ties.ranks[index] == rank:
                rows[index] = stand_ins.pop()
                absent[row] -= 1
                extra[rows[index]] -= 1
    return rows


def _ranked(
    database: sqlite3.Connection, query: str, width: int, most_rows: int
) -> list[tuple[int, Row]]:
    """Each row after its rank. Empty if the ranks cannot be told.

    The query is run twice, with ties broken upwards and downwards. Wherever both have given the
    same rows so far, a group of ties has ended.
    """
    both: list[list[Row]] = []
    for direction in ("ASC", "DESC"):
        breakers = "".join(f", {n} COLLATE BINARY {direction}" for n in range(1, width + 1))
        both.append(database.execute(query + breakers).fetchmany(most_rows))
    found = []
    rank = 0
    unmatched: Counter[Row] = Counter()
    for upwards, downwards in zip(*both, strict=False):
        found.append((rank, upwards))
        for row, change in ((upwards, 1), (downwards, -1)):
            unmatched[row] += change
            if not unmatched[row]:
                del unmatched[row]
        if not unmatched:
            rank += 1
    if unmatched:
        return []
    return found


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
