"""Where the blocks of PyMdown's extensions end."""

import re

from coursegen.importing.markdown.blocks import indented
from coursegen.importing.markdown.parsing import code_lines

SLASHED = re.compile(r"(?P<slashes>/{3,}) *(?P<kind>[\w-]+) *(?:\| *(?P<title>.*?))?\s*$")
SLASHED_TAB = re.compile(r"(?P<slashes>/{3,}) *tab *\| *(?P<title>.*?)\s*$")
QUOTED_TAB = re.compile(r'===(?P<flags>[!+]*) +"(?P<title>.*)"\s*$')


def to_closing_slashes(opening: re.Match[str], following: list[str]) -> int:
    """With the closing line. A block that has none goes on to the end."""
    slashes = opening["slashes"]
    depth = 1
    for count, text in enumerate(following, 1):
        if not text.startswith(slashes) or _ends_in_code(following[:count]):
            continue
        if text.strip() == slashes:
            depth -= 1
        elif (inner := SLASHED.match(text)) and inner["slashes"] == slashes:
            depth += 1
        if depth == 0:
            return count
    return len(following)


def _ends_in_code(texts: list[str]) -> bool:
    return len(texts) - 1 in code_lines("\n".join(texts))


def tab_extent(opening: re.Match[str], following: list[str]) -> int:
    """Of one tab, in either spelling."""
    if opening.re is SLASHED_TAB:
        return to_closing_slashes(opening, following)
    return indented(opening, following)


def tab_set(opening: re.Match[str], following: list[str]) -> int:
    """A tab, and those that follow it until one asks for a new set."""
    taken = tab_extent(opening, following)
    while True:
        at = next((at for at in range(taken, len(following)) if following[at].strip()), None)
        if at is None or not (tab := opening.re.match(following[at])):
            return taken
        rest = following[at + 1 :]
        if following[at].startswith("===!") or "    new: true" in rest[:2]:
            return taken
        taken = at + 1 + tab_extent(tab, rest)
