"""Sets the formulas of one unit.

Macros are written out (`macros`), what the converter lacks is rewritten (`commands`), math-core
converts the result, and the parts that it could not set are put into its MathML (`draft`).
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from coursegen.markup.tex.commands import COMMANDS, other_token
from coursegen.markup.tex.draft import Draft, Number
from coursegen.markup.tex.macros import Macros
from coursegen.markup.tex.mending import APPLICATION, mend
from coursegen.markup.tex.reading import TexError, parse, spelt
from coursegen.markup.tex.tables import whole_formula
from coursegen.model.limits import MAX_FORMULA_CHARACTERS, MAX_FORMULA_COMMANDS

_POSITION = re.compile(r"^\d+: ")  # in the rewritten formula, which its author never sees


class Formula(NamedTuple):
    """A formula that has been set."""

    math: Element  # it is empty if the formula only defines macros
    number: Number | None  # of the whole; those of single lines are in `math`
    numbers: list[Number]  # all of them
    tex: str  # with its macros written out, so that it means the same outside its lesson


class Typesetter:
    """Remembers the macros and the count of equations from one formula to the next."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self._macros = Macros(macros)
        self._count = 0

    def set(self, tex: str, *, is_block: bool) -> Formula:
        """Raises `TexError` for anything that it cannot set as it was meant."""
        if len(tex) > MAX_FORMULA_CHARACTERS:
            raise TexError(f"It is longer than {MAX_FORMULA_CHARACTERS:,} characters.")
        draft = Draft(COMMANDS, other_token, is_block, self._count)
        try:
            typed = parse(tex)
            expanded = self._macros.expand(typed)
            if expanded != typed:
                tex = spelt(expanded).strip()
            rewritten, number = whole_formula(draft, expanded)
            math = _convert(rewritten, is_block=is_block)
            draft.fill(math)
            mend(math)
        except RecursionError:
            raise TexError("It is nested too deeply.") from None
        self._count = draft.count
        return Formula(math, number, draft.numbers, tex)


def _convert(tex: str, *, is_block: bool) -> Element:
    if tex.count("\\") > MAX_FORMULA_COMMANDS:
        raise TexError(f"It comes to more than {MAX_FORMULA_COMMANDS:,} commands.")
    try:
        mathml = _converter().convert_with_local_state(tex, displaystyle=is_block)
    except LatexError as error:
        raise TexError(_POSITION.sub("", str(error)).replace('"', "'")) from None
    return fromstring(mathml.replace("&ApplyFunction;", APPLICATION))


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
