r"""`\pu`: a number with its unit in mhchem's notation, as ordinary TeX."""

import re

from coursegen.markup.tex.reading import TexError

_DECIMAL = r"\d+(?:[.,]\d+)?"
_POWER = r"\{[^{}]*\}|\([^()]*\)|[+-]?\d+"
_QUANTITY = re.compile(
    rf"(?P<sign>[+-]?)(?P<value>{_DECIMAL}(?:\(\d+\))?(?: \d{{3}}\b)*)"
    rf"(?:\s*(?:\+-|±|\\pm)\s*(?P<error>{_DECIMAL}))?"
    rf"(?:(?P<times>[eE]|\s*(?:[*x×]|\\times|\\cdot)\s*10\^)(?P<exponent>{_POWER})"
    rf"|\^(?P<power>{_POWER})(?<!circ\}}))?\s*"
)
_UNIT_PART = re.compile(
    r"(?P<degree>°|\^\\circ\s*|\^\{\\circ\}\s*|\^o(?=[CF]))"
    r"|(?P<times>\s*(?:[.*·]|\\cdot\b)\s*)"
    r"|(?P<name>[A-Za-zÅµμΩ]+|[^\x00-\x7f]+(?: [^\x00-\x7f]+)*)"
    rf"|(?:\^|(?<=[^\W\d]|\)))(?P<power>{_POWER})(?<!\))"
    r"|(?P<space>\s+(?![\s/]))"
    r"|\s*(?P<sign>[/()]|\\[%,]|\d+|_\{[^{}]*\})\s*"
    r"|(?P<command>\\[a-zA-Z]+)\s*"
)
_SPELLINGS = {
    "degree": "°",
    "times": r"{{\cdot}}",
    "name": r"\mathrm{{{}}}",
    "power": "^{{{}}}",
    "space": r"\,",
    "sign": "{}",
    "command": r"\mathrm{{{}}}",
}


def quantity(source: str) -> str:
    """Either the number or the unit may be absent. Raises `TexError` for unknown notation."""
    source = source.strip()
    found = _QUANTITY.match(source)
    if found is None:
        return _unit(source)
    unit = source[found.end() :]
    if unit in ("", "°"):
        return _number(found) + unit
    return rf"{_number(found)}\,{_unit(unit)}"


def _number(found: re.Match[str]) -> str:
    tex = found["sign"] + found["value"]
    if found["error"]:
        tex += rf"\pm {found['error']}"
    tex = tex.replace(",", "{,}").replace(r"\pm ", "±").replace(" ", r"\,")
    if found["power"]:
        return f"{tex}^{{{found['power'].strip('{}()')}}}"
    if not found["exponent"]:
        return tex
    if found["error"]:
        tex = f"({tex})"
    times = r"\times"
    if re.search(r"^e|\*|cdot", found["times"]):
        times = r"\cdot"
    return f"{tex}{times} 10^{{{found['exponent'].strip('{}()').removeprefix('+')}}}"


def _unit(source: str) -> str:
    """A double stroke makes a fraction."""
    above, is_fraction, below = source.partition("//")
    if is_fraction:
        return rf"\frac{{{_unit(above.strip())}}}{{{_unit(below.strip())}}}"
    pieces = []
    position = 0
    while position < len(source):
        part = _UNIT_PART.match(source, position)
        if part is None or part.lastgroup is None:
            raise TexError(f"'\\pu' does not know '{source[position:][:12]}'.")
        typed = part[part.lastgroup]
        if part.lastgroup == "power":
            typed = typed.strip("{}")
        pieces.append(_SPELLINGS[part.lastgroup].format(typed))
        position = part.end()
    return "".join(pieces)
