"""The gaps of a cloze, as in `Water boils at {{100|a hundred}} °C.`"""

import re
from html import unescape
from itertools import count

from msgspec.structs import replace

from coursegen.markup.fragments import compile_field
from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import Fragment
from coursegen.model.resolved import Rich

GAP = re.compile(r"\{\{(?!\{)((?:(?!\{\{).)*?)\}\}", re.DOTALL)

_BETWEEN_ALTERNATIVES = re.compile(r"(?<!\\)\|")
# While the text is compiled, a private-use character stands for each gap.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = re.compile("([\U000f0000-\U000ffffd])")
_CANNOT_HOLD_A_BOX = re.compile(r"<(math|svg|a)\b.*?</\1>|<[^>]*>", re.DOTALL)


def answers_in(cloze: Rich) -> list[list[str]]:
    """The alternatives of each gap, as plain text."""
    return [_alternatives(inside, cloze.origin.is_html) for inside in GAP.findall(cloze.text)]


def _alternatives(inside: str, is_html: bool) -> list[str]:
    answers = [answer.replace("\\|", "|") for answer in _BETWEEN_ALTERNATIVES.split(inside)]
    if is_html:
        answers = [unescape(answer) for answer in answers]
    return [" ".join(answer.split()) for answer in answers]


def compile_around_gaps(workspace: Workspace, cloze: Rich) -> list[Fragment | int] | None:
    """Its HTML in pieces, with each gap's index between. None if a gap is where no box can go."""
    points = count(_FIRST_STAND_IN)
    text = GAP.sub(lambda _: chr(next(points)), cloze.text)
    html = compile_field(workspace, replace(cloze, text=text))
    wanted = [chr(point) for point in range(_FIRST_STAND_IN, next(points))]
    for part in (html, _CANNOT_HOLD_A_BOX.sub("", html)):
        if sorted(_STAND_IN.findall(part)) != wanted:
            return None
    split = _STAND_IN.split(html)
    pieces: list[Fragment | int] = list(split)
    pieces[1::2] = [ord(stand_in) - _FIRST_STAND_IN for stand_in in split[1::2]]
    return pieces
