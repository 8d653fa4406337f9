"""Changes to the converter's MathML, so that Chromium, Firefox and WebKit draw it alike."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from coursegen.markup.tex.colours import adapt_to_schemes
from coursegen.markup.tex.draft import element
from coursegen.markup.tex.layout import width_of
from coursegen.markup.tex.words import starts_word

APPLICATION = "\u2061"  # the unseen sign between a function and its argument

_BIG_OPERATORS = frozenset("∑∏∐⋃⋂⋁⋀⨁⨂⨀⨄⨆∫∬∭∮")
_ROUNDHAND = "\ufe01"  # follows each letter of `\mathscr`
_SHORTEST_ARROW = 2.6  # in em of its label's size
_SMALL_ACCENTS = frozenset("ˆˇ˘˙˚˜¯¨´`")
_OVER_AND_UNDER = ("mover", "munder", "munderover")


def mend(parent: Element) -> None:
    """All that is inside it."""
    for index, child in enumerate(parent):
        mend(child)
        if child.tag == "mrow" and len(child) == 1 and not child.attrib:
            parent[index] = child[0]
    adapt_to_schemes(parent)
    if parent.tag == "mi":
        _mend_name(parent)
    elif parent.tag == "mrow":
        _stretch_bars(parent)
        _space_argument(parent)
    elif parent.tag == "mo" and parent.text in _BIG_OPERATORS:
        # The converter takes its space away before braces.
        parent.attrib.pop("rspace", None)
    elif parent.tag in ("msub", "msup", "msubsup"):
        _tighten_scripts(parent)
    elif parent.tag in _OVER_AND_UNDER:
        _mend_arrow(parent)
        _mend_accent(parent)


def _mend_name(name: Element) -> None:
    text = name.text or ""
    if any(map(starts_word, text.replace("\ufe00", "").replace(_ROUNDHAND, ""))):
        # Firefox does not join the letters of an identifier.
        name.tag = "mtext"
    elif _ROUNDHAND in text:
        name.text = text.replace(_ROUNDHAND, "")
        name.set("class", "math-roundhand")


def _stretch_bars(row: Element) -> None:
    """WebKit stretches a double bar only if it is the one that means "parallel"."""
    for child in row:
        if child.tag == "mo" and child.text == "‖" and child.get("stretchy") != "false":
            child.text = "∥"
            child.attrib = {"lspace": "0", "rspace": "0", "stretchy": "true"} | child.attrib


def _space_argument(row: Element) -> None:
    r"""The converter takes the brace of `\sin{x}` for a bracket, and so leaves no space."""
    for sign, argument in pairwise(row):
        is_bracketed = "".join(argument.itertext()).startswith(("(", "[", "{"))
        if sign.text == APPLICATION and not is_bracketed:
            sign.attrib.setdefault("lspace", "0.1667em")


def _tighten_scripts(scripted: Element) -> None:
    """WebKit spaces a lone sign, such as an ion's charge, as if it stood between terms."""
    for script in scripted[1:]:
        if script.tag == "mo":
            script.attrib |= {"lspace": "0", "rspace": "0"}


def _mend_arrow(stack: Element) -> None:
    """The converter lengthens an arrow with a space on top of its label, which lifts the label."""
    for index, label in enumerate(stack[1:], 1):
        if label.tag in _OVER_AND_UNDER and label[-1].tag == "mspace":
            margin = max(0, _SHORTEST_ARROW - width_of(label[0])) / 2
            sides = [element("mspace", {"width": f"{margin:.2f}em"}) for _ in range(2)]
            stack[index] = element("mrow", {}, [sides[0], label[0], sides[1]])
            stack[0].set("stretchy", "true")


def _mend_accent(stack: Element) -> None:
    if stack.get("accent") != "true" or stack[1].tag != "mo":
        return
    accent = stack[1]
    if accent.text == "\u20d7":
        # Chromium sets this combining arrow to the left of its letter.
        accent.text = "→"
        accent.set("mathsize", "65%")
    elif accent.get("stretchy") != "true" and accent.text in _SMALL_ACCENTS:
        accent.set("class", "math-accent")
