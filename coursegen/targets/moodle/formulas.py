"""A formula's TeX, for the MathJax that Moodle shows formulas with."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from coursegen.markup.bidi import has_rtl
from coursegen.markup.tex.chemistry import chemistry
from coursegen.markup.tex.reading import Item, Items, Reader, parse, spelt
from coursegen.markup.tex.units import quantity

_NAME = re.compile(r"\\[a-zA-Z]+|\\[^ ,:;!>\\{}|%$&#_]")
_BRACKET_THAT_STARTS_A_ROW = re.compile(r"(\\\\)(?= ?\[ ?[^-.\d ])")  # and holds no row's spacing
_WRITTEN_OUT = {r"\ce": chemistry, r"\pu": quantity}
_RENAMED = {r"\bm": r"\boldsymbol"}
_EXTENSIONS = {
    **dict.fromkeys((r"\cancel", r"\bcancel", r"\xcancel", r"\cancelto"), "cancel"),
    **dict.fromkeys((r"\color", r"\textcolor", r"\colorbox", r"\fcolorbox"), "color"),
    **dict.fromkeys((r"\xrightleftharpoons", r"\xleftrightarrow"), "mhchem"),
}
_TEXTS = (r"\text", r"\textbf", r"\textit", r"\textrm", r"\textsf", r"\texttt", r"\mbox", r"\fbox")


class NotForMathJax(Exception):
    """Its text names what MathJax would show wrongly."""


def for_mathjax(tex: str) -> str:
    """From TeX whose macros are written out. It suits MathJax 2.7, which Moodle 4 has."""
    if has_rtl(tex):
        raise NotForMathJax("right-to-left letters")
    if "[HTML]" in tex:
        raise NotForMathJax("an [HTML] colour")
    extensions: set[str] = set()
    body = _in_rows(list(_rewritten(parse(tex), extensions)))
    body = _BRACKET_THAT_STARTS_A_ROW.sub(r"\1{}", body)
    return "".join(rf"\require{{{name}}}" for name in sorted(extensions)) + body


def _in_rows(items: Items) -> str:
    """MathJax breaks lines only inside an environment."""
    depth = 0
    outside = []
    for item in items:
        depth += (item == r"\begin") - (item == r"\end")
        if depth == 0:
            outside.append(item)
    for sign, environment in (("&", "align*"), ("\\\\", "gather*")):
        if sign in outside:
            return rf"\begin{{{environment}}}{spelt(items)}\end{{{environment}}}"
    return spelt(items)


def _rewritten(items: Items, extensions: set[str]) -> Iterator[Item]:
    reader = Reader(items)
    while reader:
        item = reader.next()
        if isinstance(item, list):
            yield list(_rewritten(item, extensions))
        elif item in _WRITTEN_OUT:
            reader.put_back([parse(_WRITTEN_OUT[item](spelt(reader.argument(item))))])
        elif item == r"\label":
            reader.argument(item)
        elif item in _EXTENSIONS:
            extensions.add(_EXTENSIONS[item])
            yield item
        else:
            yield from _checked(_RENAMED.get(item, item), reader)


def _checked(token: str, reader: Reader) -> Items:
    if token in (r"\begin", r"\end"):
        environment = reader.argument(token)
        if spelt([environment]) not in _known():
            raise NotForMathJax(spelt([token, environment]))
        return [token, environment]
    if token in _TEXTS:
        words = reader.argument(token)
        if re.search(r"[\\{~]", spelt(words)):
            raise NotForMathJax(f"commands inside {token}")
        return [token, words]
    if _NAME.fullmatch(token) and token not in _known():
        raise NotForMathJax(token)
    return [token]


@cache
def _known() -> frozenset[str]:
    """The commands and environments that both coursegen and Moodle's set-up of MathJax have."""
    return frozenset(files(__package__).joinpath("mathjax_names.txt").read_text("utf-8").split())
