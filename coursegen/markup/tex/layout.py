"""Browsers do not break a formula into lines, so a long one is cut into parts that can wrap."""

from unicodedata import combining, east_asian_width
from xml.etree.ElementTree import Element

from coursegen.markup.tex.draft import element

NARROWEST_LINE = 14  # in em: what a phone has room for, inside a list or a question

_RELATIONS = frozenset("=≠<>≤≥≈≡∼≃≅∝≔⇒⇔⟹⟺→")
_OPERATORS = frozenset("+−±∓×⋅·÷∪∩∧∨")
_OPENING = frozenset("([{⟨⌊⌈")
_CLOSING = frozenset(")]}⟩⌋⌉")
_STACKED = frozenset({"mfrac", "mover", "munder", "munderover"})
_SCRIPTED = frozenset({"msub", "msup", "msubsup", "mmultiscripts"})
_SCRIPT_SIZE = 0.75


def width_of(part: Element) -> float:
    """In em, and rather too much than too little."""
    if part.tag == "mspace":
        return float(part.get("width", "0").rstrip("rem"))
    if part.tag == "mtable":
        columns = zip(*part, strict=False)
        return sum(max(map(width_of, column)) + 1 for column in columns)
    widths = [width_of(child) for child in part]
    if part.tag in _STACKED:
        return max(widths) + 0.2
    if part.tag in _SCRIPTED:
        return widths[0] + _SCRIPT_SIZE * max(widths[1:]) + 0.1
    return sum(widths) + _own_width(part)


def _own_width(part: Element) -> float:
    text = part.text or ""
    if part.tag in ("msqrt", "mroot"):
        return 1
    if part.tag == "mo" and text in _RELATIONS | _OPERATORS:
        return 0.75 if part.get("rspace") == "0" else 1.3
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if combining(character) or character in "\u2061\u2063\ufe00\ufe01":
        return 0
    if east_asian_width(character) in "WF" or character in "∑∏⋃⋂":
        return 1.1
    if character.isupper() or character in "mw":
        return 0.8
    return 0.55


def in_parts(formula: Element) -> list[list[Element]]:
    """A long formula's children, cut before each relation or operator that no bracket encloses."""
    if width_of(formula) <= NARROWEST_LINE:
        return [list(formula)]
    parts: list[list[Element]] = [[]]
    depth = 0
    for child in _terms(formula):
        if depth == 0 and parts[-1] and _is_between_terms(child):
            # With nothing before it, an operator would be spaced as a term's sign.
            parts.append([element("mi", {})])
        sign = _sign_of(child)
        depth = max(0, depth + (sign in _OPENING) - (sign in _CLOSING))
        parts[-1].append(child)
    if len(parts) == 1:
        return parts
    # Firefox would break a line anywhere within a part, were it not one row.
    return [[element("mrow", {}, part)] for part in parts]


def _terms(formula: Element) -> list[Element]:
    """Looks into braces around the whole, but not into brackets that grow with their content."""
    if len(formula) == 1 and formula[0].tag == "mrow" and not formula[0].attrib:
        inner = formula[0]
        if len(inner) and not (inner[0].tag == "mo" and inner[0].get("stretchy") != "false"):
            return list(inner)
    return list(formula)


def _is_between_terms(part: Element) -> bool:
    if part.tag == "mo":
        return "lspace" not in part.attrib and part.text in _RELATIONS | _OPERATORS
    # An arrow with a label, which has a space on each side.
    tags = [child.tag for child in part]
    return len(tags) == 3 and tags[0] == tags[2] == "mspace" and tags[1] in _STACKED


def _sign_of(part: Element) -> str:
    """A closing bracket may carry a power."""
    if part.tag in _SCRIPTED:
        part = part[0]
    if part.tag == "mo":
        return part.text or ""
    return ""
