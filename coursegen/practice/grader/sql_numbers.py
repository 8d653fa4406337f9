"""Rounds two results alike, so that either query may round for itself.

A column keeps as many decimals as both results have, and at least two. Past those two, three digits
of a number are enough: sums differ in their last digits with the order of adding.
"""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

Row = tuple[Any, ...]

_LEAST_PLACES = 2
_MOST_PLACES = 9  # what lies past them is taken for the noise of arithmetic
_DIGITS = 3


def places_by_column(found: list[Row], expected: list[Row]) -> list[int]:
    """How many decimals are compared."""
    columns = zip(zip(*found, strict=True), zip(*expected, strict=True), strict=False)
    return [_places(_decimals(ours), _decimals(theirs)) for ours, theirs in columns]


def rounded(rows: list[Row], places: list[int]) -> list[Row]:
    """Halves go up, as in SQL's ROUND."""
    return [tuple(map(_rounded, row, places)) for row in rows]


def _places(found: list[Decimal], expected: list[Decimal]) -> int:
    shared = min(_longest(found), _longest(expected))
    # Rounding must leave something of the solution's column, or zeros would pass for it.
    first_digit = -max(map(abs, expected), default=Decimal(0)).adjusted()
    return min(max(shared, first_digit), _MOST_PLACES)


def _longest(numbers: list[Decimal]) -> int:
    return max((-int(number.as_tuple().exponent) for number in numbers), default=0)


def _rounded(cell: Any, places: int) -> Any:
    if not _can_round(cell):
        return cell
    number = _as_decimal(cell)
    places = max(_LEAST_PLACES, min(places, _DIGITS - 1 - number.adjusted()))
    return number.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def _decimals(column: tuple[Any, ...]) -> list[Decimal]:
    return [_as_decimal(cell) for cell in column if _can_round(cell)]


def _can_round(cell: Any) -> bool:
    return isinstance(cell, float) and abs(cell) < 1e15


def _as_decimal(number: float) -> Decimal:
    return Decimal(f"{number:.15g}")
