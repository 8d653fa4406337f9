"""Which numbers Moodle's numerical type can judge, and how it must be given them."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

_DIGITS_KEPT = 14  # PHP's precision, to which Moodle rounds what it stores
# Moodle adds 1e-28 to every tolerance, so that 0 would pass for Planck's constant.
_SMALLEST_JUDGED = Fraction(1, 10**20)


class Quantity(NamedTuple):
    """The learner types it without `power`, a power of ten that stands beside the box."""

    answer: str
    tolerance: str
    power: int


def as_quantity(number: Fraction, margin: Fraction) -> Quantity:
    power = 0
    size = abs(number) or margin
    if 0 < size < _SMALLEST_JUDGED:
        power = _decimal(size).adjusted()
    scale = Fraction(10) ** -power
    return Quantity(_spelt(number * scale), _spelt(margin * scale), power)


def exact_spellings(number: str) -> list[str]:
    """If Moodle cannot compare it exactly, the texts that say it: a fraction's, or a long one's."""
    value = Fraction(number)
    spellings = [number.removeprefix("+")]
    if "/" in number and value.denominator > 1:
        spellings.append(str(value))
        if Fraction(_decimal(value)) == value:
            spellings.append(f"{_decimal(value):f}")
    elif "/" in number or len(Decimal(number).as_tuple().digits) <= _DIGITS_KEPT:
        return []
    return spellings


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _spelt(value: Fraction) -> str:
    return f"{float(value):.{_DIGITS_KEPT}g}"
