r"""`\ce`: chemical formulas and equations in mhchem's notation, as ordinary TeX."""

import re
from collections.abc import Callable

from coursegen.markup.tex.reading import TexError

_BRACED = r"\{(?>(?:[^{}]|\{(?>(?:[^{}]|\{[^{}]*+\})*)\})*)\}"
_BRACKETED = rf"\[(?>(?:[^\[\]{{}}]|{_BRACED}|\[[^\[\]]*+\])*)\]"
_STATE = r"\((?:[a-z]{1,3}|[^\W\dA-Za-z]+\.?)(?:,[^()]*+)?\)"
_ENDS = r"(?=\s|$)"
_ENDS_A_CHARGE = rf"(?=\s|$|[)\],;/]|{_STATE}|->|<[-=]|\+|\\\\|&|_)"
_SCRIPT = (
    rf"{_BRACED}|\$[^$]*+\$|\\[a-zA-Z]+|[+-]\d+|\d+(?:[+-](?![A-Z\d>]))?|[+-]+|[IVX]+\b|[a-zA-Z.*]"
)
# An isotope's numbers stand before this, at the height that a capital letter gives them.
_BASE = r"{\vphantom{X}}"

_ARROWS = {
    "<-->": r"\xtofrom",
    "<=>>": r"\xrightequilibrium",
    "<<=>": r"\xleftequilibrium",
    "<=>": r"\xrightleftharpoons",
    "<->": r"\xleftrightarrow",
    "->": r"\xrightarrow",
    "<-": r"\xleftarrow",
    "→": r"\xrightarrow",
    "⟶": r"\xrightarrow",
    "⇌": r"\xrightleftharpoons",
}
_BONDS = {
    "-": "{-}",
    "1": "{-}",
    "=": "{=}",
    "2": "{=}",
    "#": r"{\equiv}",
    "3": r"{\equiv}",
    "...": r"{\cdot}{\cdot}{\cdot}",
    "....": r"{\cdot}{\cdot}{\cdot}{\cdot}",
    "->": r"{\rightarrow}",
    "<-": r"{\leftarrow}",
}
_GAS_AND_PRECIPITATE = {"^": r"\,{\uparrow}", "v": r"\,{\downarrow}"}
_HOLD_CHEMISTRY = r"ce|underset|overset|underbrace|overbrace|cancel|boxed|underline"

Match = re.Match[str]
Write = Callable[["_Equation", Match], str]
Rule = tuple[re.Pattern[str], Write]


def chemistry(source: str) -> str:
    """Raises `TexError` for notation that it does not know."""
    return _Equation(source.strip()).tex()


class _Equation:
    """Some rules hold only where a substance may start, and others only within one."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._is_within = False  # something has been written that a count or a charge may follow
        self._needs_space = False

    def tex(self) -> str:
        pieces = []
        position = 0
        while position < len(self._source):
            found, write = self._rule_at(position)
            pieces.append(write(self, found))
            position = found.end()
        return "".join(pieces)

    def _rule_at(self, position: int) -> tuple[Match, Write]:
        own = _WITHIN if self._is_within else _AT_START
        for pattern, write in (*_FIRST, *own, *_LAST):
            if found := pattern.match(self._source, position):
                return found, write
        raise TexError(f"'\\ce' does not know '{self._source[position:][:12]}'.")

    def _separator(self, tex: str) -> str:
        """What brings its own space, and ends a substance."""
        self._is_within = self._needs_space = False
        return tex

    def _part(self, tex: str) -> str:
        """Some of a substance."""
        if self._needs_space:
            tex = f"\\ {tex}"
        self._is_within, self._needs_space = True, False
        return tex

    def _opening(self, tex: str) -> str:
        """What a count may not follow, such as a bond or an opening bracket."""
        return self._separator(self._part(tex))

    def space(self, _: Match) -> str:
        self._needs_space = self._needs_space or self._is_within
        self._is_within = False
        return ""

    def arrow(self, found: Match) -> str:
        above = chemistry((found["above"] or "")[1:-1])
        below = chemistry((found["below"] or "")[1:-1])
        return self._separator(f"{_ARROWS[found['arrow']]}[{{{below}}}]{{{above}}}")

    def operator(self, found: Match) -> str:
        return self._separator(f" {found[0]} ")

    def gas_or_precipitate(self, found: Match) -> str:
        self._needs_space = False
        return self._part(_GAS_AND_PRECIPITATE[found[0].strip("()")])

    def amount(self, found: Match) -> str:
        tex = found["amount"].replace(",", "{,}")
        if fraction := re.fullmatch(r"(\d+)/(\d+)", tex):
            tex = rf"\tfrac{{{fraction[1]}}}{{{fraction[2]}}}"
        return self._opening(rf"{tex}\,")

    def number(self, found: Match) -> str:
        return self._part(found[0].replace(",", "{,}"))

    def isotope(self, found: Match) -> str:
        mass = _script(found["mass"] or found["later_mass"] or "")
        number = _script(found["number"] or "")
        return self._opening(rf"\prescript{{{mass}}}{{{number}}}{_BASE}")

    def letters(self, found: Match) -> str:
        return self._part(rf"\mathrm{{{found[0]}}}")

    def count(self, found: Match) -> str:
        return f"{{}}_{{{_script(found[1])}}}"

    def charge(self, found: Match) -> str:
        return f"{{}}^{{{_script(found[1].replace('.', '•'))}}}"

    def count_or_charge(self, found: Match) -> str:
        """mhchem takes the digit of `Ca2+` for a count, which is right for `I3-` but seldom so."""
        *_, ion = self._source[: found.end()].split()
        before, digit, sign = ion[:-2], ion[-2], ion[-1]
        raise TexError(
            f"In '{ion}', write '{before}^{digit}{sign}' if {digit} is the charge, "
            f"or '{before}{digit}^{sign}' if it is a count."
        )

    def degree(self, _: Match) -> str:
        return self._part("°")

    def bond(self, found: Match) -> str:
        if found[1] not in _BONDS:
            raise TexError(f"'\\ce' does not know the bond '{found[1]}'.")
        return self._opening(_BONDS[found[1]])

    def addition(self, _: Match) -> str:
        return self._separator(r"\,{\cdot}\,")

    def punctuation(self, found: Match) -> str:
        return self._separator(found[0])

    def opening_bracket(self, found: Match) -> str:
        return self._opening(found[0])

    def math(self, found: Match) -> str:
        return self._part(f"{{{found[1]}}}")

    def text(self, found: Match) -> str:
        return self._part(rf"\text{found[0]}" if found[0] != "{}" else "{}")

    def command_of_chemistry(self, found: Match) -> str:
        groups = [f"{{{chemistry(group[1:-1])}}}" for group in re.findall(_BRACED, found[2])]
        return self._part(found[1].removesuffix(r"\ce") + "".join(groups))

    def coloured(self, found: Match) -> str:
        return self._part(rf"\textcolor{found[1]}{{{chemistry(found[2][1:-1])}}}")

    def as_typed(self, found: Match) -> str:
        return self._part(f"{found[0]} ")


def _script(typed: str) -> str:
    """A lone small letter is a variable, as in `C_nH_{2n}`, and other letters are upright."""
    if typed.startswith("{"):
        typed = typed[1:-1]
    pieces = []
    for piece in re.findall(rf"\$[^$]*\$|\\[a-zA-Z]+(?:{_BRACED})*|\([a-z]\)|[a-zA-Z]+|.", typed):
        if piece.startswith("$"):
            pieces.append(piece.strip("$"))
        elif re.fullmatch(r"\([a-z]\)|[a-zA-Z]{2,}|[A-Z]", piece):
            pieces.append(rf"\mathrm{{{piece}}}")
        elif piece == "•":
            pieces.append(r"{\bullet}")
        else:
            pieces.append(piece)
    return "".join(pieces)


def _rules(*rules: tuple[str, Write]) -> list[Rule]:
    return [(re.compile(pattern), write) for pattern, write in rules]


_FIRST = _rules(
    (r"\s+", _Equation.space),
    (
        rf"(?P<arrow>{'|'.join(_ARROWS)})(?P<above>{_BRACKETED})?(?P<below>{_BRACKETED})?",
        _Equation.arrow,
    ),
    (r"&|\\\\", _Equation.operator),
    (r"\^(?:\\circ|\{\\circ\})\s*", _Equation.degree),
)
_AT_START = _rules(
    (rf"\+|[-=<>]{_ENDS}|\\(?:pm|approx)\b", _Equation.operator),
    (rf"(?:\([v^]\)|[v^]){_ENDS}", _Equation.gas_or_precipitate),
    (
        r"(?P<amount>\(\d+/\d+\)|\d+(?:[.,/]\d+)?(?:[nxyz](?![a-z]))?|[nxyz](?![a-z]))"
        r"\s*(?=[A-Z(\[]|[enp](?![a-z])|\^(?!\\circ|\{\\circ|\s|$)|_)",
        _Equation.amount,
    ),
    (r"-?\d+(?:[.,]\d+)?", _Equation.number),
    (rf"[A-Z][a-z]?\d[+-]{_ENDS_A_CHARGE}", _Equation.count_or_charge),
    (
        rf"(?=[\^_](?:{_SCRIPT}))(?:\^(?P<mass>{_SCRIPT}))?(?:_(?P<number>{_SCRIPT}))?"
        rf"(?(mass)|(?:\^(?P<later_mass>{_SCRIPT}))?)",
        _Equation.isotope,
    ),
)
_WITHIN = _rules(
    (rf"(?:(?<=\])|(?<=O)\d)\d[+-]{_ENDS_A_CHARGE}", _Equation.count_or_charge),
    (r"(0\.\d+|\d+)", _Equation.count),
    (rf"_({_SCRIPT})", _Equation.count),
    (rf"\^(\.[+-]|{_SCRIPT})", _Equation.charge),
    (rf"(\++|-+?){_ENDS_A_CHARGE}", _Equation.charge),
    (r"\+", _Equation.operator),
    (rf"\((?:\^|v)\){_ENDS}", _Equation.gas_or_precipitate),
)
_LAST = _rules(
    (r"[A-Za-z]+", _Equation.letters),
    (r"\\bond\{([^{}]*)\}", _Equation.bond),
    (r"([-=#]|\.\.\.\.?)", _Equation.bond),
    (r"[*·•]|\.(?!$)|\\cdot\b", _Equation.addition),
    (r"[,;]", _Equation.punctuation),
    (r"[(\[/:]|\\\{", _Equation.opening_bracket),
    (r"\$([^$]*)\$", _Equation.math),
    (_BRACED, _Equation.text),
    (rf"(\\(?:{_HOLD_CHEMISTRY}))((?:{_BRACED})+)", _Equation.command_of_chemistry),
    (rf"\\(?:text)?color({_BRACED})({_BRACED})", _Equation.coloured),
    (r"[^\x00-\x7f]+(?: [^\x00-\x7f→⟶⇌]+)*", _Equation.as_typed),
    (rf"\\[a-zA-Z]+(?:{_BRACED})*|\\.|[)\].'~!?]", _Equation.as_typed),
)
