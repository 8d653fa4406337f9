"""TeX's lengths, as CSS."""

import re

from coursegen.markup.tex.reading import TexError

_EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "px": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.2}
_LONGEST = 50  # in em, so that a formula cannot cover the page

LENGTH = rf"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+) ?(?:{'|'.join(_EMS)})"


def css_length(typed: str) -> str:
    """In em, so that it grows with the text."""
    typed = typed.strip()
    if not re.fullmatch(LENGTH, typed):
        raise TexError(f"'{typed}' is not a length, such as 2em or 5pt.")
    ems = float(typed[:-2]) * _EMS[typed[-2:]]
    if abs(ems) > _LONGEST:
        raise TexError(f"The length '{typed}' is too great.")
    return f"{ems:.3f}em"
