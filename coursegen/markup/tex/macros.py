"""Commands that stand for other TeX: an author's, and those that the converter lacks."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coursegen.markup.tex.reading import Item, Items, Reader, TexError, parse, spelt
from coursegen.model.limits import MAX_FORMULA_CHARACTERS

_PARAMETER = re.compile(r"#([1-9])")
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_MOST_ITEMS = 4 * MAX_FORMULA_CHARACTERS  # that the macros of one formula may add

_BUILT_IN = {
    "AA": r"\text{Å}",
    "aa": r"\text{å}",
    "allowbreak": "",
    "centerdot": r"\cdot",
    "cr": r"\\",
    "dotsb": r"\cdots",
    "dotsc": r"\ldots",
    "dotsi": r"\cdots",
    "dotsm": r"\cdots",
    "dotso": r"\ldots",
    "enskip": r"\hspace{0.5em}",
    "ensuremath": "{#1}",
    "intop": r"\int",
    "KaTeX": r"\text{KaTeX}",
    "LaTeX": r"\text{LaTeX}",
    "mapsfrom": r"\mathrel{↤}",
    "mathellipsis": r"\ldots",
    "mathnormal": "{#1}",
    "newline": r"\\",
    "nobreak": "",
    "nshortmid": r"\nmid",
    "nshortparallel": r"\nparallel",
    "pmb": r"\boldsymbol{#1}",
    "sdot": r"\cdot",
    "shortmid": r"\mid",
    "shortparallel": r"\parallel",
    "smallfrown": r"\frown",
    "smallint": r"{\textstyle\int}",
    "smallsetminus": r"\setminus",
    "smallsmile": r"\smile",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "TeX": r"\text{TeX}",
    "textcopyright": "©",
    "textregistered": r"\text{®}",
    "thickapprox": r"\approx",
    "thicksim": r"\sim",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "varpropto": r"\propto",
    "vcenter": "{#1}",
    "xrightleftarrows": r"\xtofrom",
}


class Macro(NamedTuple):
    """`#1` in its body stands for its first argument."""

    body: str
    arguments: int
    default: Items | None = None  # of the first argument, if that is optional


class Macros:
    """Those of one unit. A definition in a formula holds for the formulas after it."""

    def __init__(self, of_course: Mapping[str, str]) -> None:
        self._known = {}
        for name, body in (_BUILT_IN | dict(of_course)).items():
            arguments = max(map(int, _PARAMETER.findall(body)), default=0)
            self._known["\\" + name.removeprefix("\\")] = Macro(body, arguments)
        self._added = 0

    def expand(self, items: Items) -> Items:
        """A formula, with its definitions taken out and its macros written out."""
        self._added = 0
        return self._expand(items)

    def _expand(self, items: Items) -> Items:
        reader = Reader(items)
        expanded: Items = []
        while reader:
            item = reader.next()
            if isinstance(item, list):
                expanded.append(self._expand(item))
            elif item in self._known:
                reader.put_back(self._call(item, reader))
            elif not self._define(item, reader):
                expanded.append(item)
        return expanded

    def _call(self, name: str, reader: Reader) -> Items:
        macro = self._known[name]
        arguments = []
        if macro.default is not None:
            given = reader.option()
            arguments.append(macro.default if given is None else given)
        while len(arguments) < macro.arguments:
            arguments.append(reader.argument(name))
        try:
            body = parse(macro.body)
        except TexError as error:
            raise TexError(f"The macro '{name}' is faulty. {error}") from None
        self._count(name, len(macro.body))
        return list(self._filled(name, body, arguments))

    def _filled(self, name: str, body: Items, arguments: list[Items]) -> Iterator[Item]:
        for item in body:
            if isinstance(item, list):
                yield list(self._filled(name, item, arguments))
            elif _PARAMETER.fullmatch(item) and int(item[1]) <= len(arguments):
                argument = arguments[int(item[1]) - 1]
                self._count(name, len(spelt(argument)))
                yield from argument
            else:
                yield item

    def _count(self, name: str, size: int) -> None:
        self._added += size
        if self._added > _MOST_ITEMS:
            raise TexError(f"The macro '{name}' grows without end.")

    def _define(self, command: str, reader: Reader) -> bool:
        """False if the command is not one that defines."""
        match command:
            case r"\newcommand" | r"\renewcommand":
                reader.takes("*")
                name = _name(command, reader)
                self._known[name] = _latex_macro(command, reader)
            case r"\providecommand":
                name = _name(command, reader)
                self._known.setdefault(name, _latex_macro(command, reader))
            case r"\def" | r"\gdef":
                name = _name(command, reader)
                self._known[name] = _plain_macro(command, reader)
            case r"\let":
                name = _name(command, reader)
                reader.skip_spaces()
                reader.takes("=")
                other = reader.word(command)
                self._known[name] = self._known.get(other, Macro(other, 0))
            case r"\DeclareMathOperator":
                star = "*" if reader.takes("*") else ""
                name = _name(command, reader)
                self._known[name] = Macro(rf"\operatorname{star}{{{reader.word(command)}}}", 0)
            case _:
                return False
        return True


def _name(command: str, reader: Reader) -> str:
    name = reader.word(command)
    if not _COMMAND.fullmatch(name):
        raise TexError(f"'{command}' needs a name of letters, such as \\half, and not '{name}'.")
    return name


def _latex_macro(command: str, reader: Reader) -> Macro:
    """From `[2][default]{body}`."""
    reader.skip_spaces()
    count = spelt(reader.option() or ["0"]).strip()
    if not re.fullmatch("[0-9]", count):
        raise TexError(f"'{command}' takes up to 9 arguments, and not '{count}'.")
    default = reader.option()
    return Macro(spelt(reader.argument(command)), int(count), default)


def _plain_macro(command: str, reader: Reader) -> Macro:
    """From `#1#2{body}`."""
    reader.skip_spaces()
    count = 0
    while reader.takes(f"#{count + 1}"):
        count += 1
    if not isinstance(reader.peek(), list):
        raise TexError(f"'{command}' needs its body in braces, right after its parameters.")
    return Macro(spelt(reader.argument(command)), count)
