"""Which numbers Moodle's numerical type can judge, and how it must be given them."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

_DIGITS_KEPT = 14  # PHP's precision, to which Moodle rounds what it stores
# Moodle adds 1e-28 to every tolerance, so that 0 would pass for Planck's constant.
_SMALLEST_JUDGED = Fraction(1, 10**20)
_PREFIXES = ("", "G", "M", "k", "h", "d", "c", "m", "µ", "μ", "u", "n")
_PREFIXABLE = re.compile(r"[A-Za-zµμΩ].{0,40}")  # Moodle holds 50 characters of a unit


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


def with_other_prefixes(unit: str) -> list[str]:
    """Such as g and kg for mg. Moodle takes the spaces out of what is typed."""
    unit = unit.replace(" ", "")
    if not _PREFIXABLE.fullmatch(unit):
        return []
    stems = [unit]
    if unit[0] in _PREFIXES and len(unit) > 1:
        stems.append(unit[1:])
    units = dict.fromkeys(prefix + stem for stem in stems for prefix in _PREFIXES)
    return [other for other in units if _as_compared(other) != _as_compared(unit)]


def _as_compared(unit: str) -> str:
    """As the site does: any case will do, except in m and M."""
    return re.sub("[^M]", lambda letter: letter[0].lower(), re.sub("[µμ]", "u", unit))


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _spelt(value: Fraction) -> str:
    return f"{float(value):.{_DIGITS_KEPT}g}"
