"""The block parser: the library's own, with another ruler, and a state that reads lines sooner."""

import re
from itertools import accumulate
from operator import sub
from unicodedata import decimal

from markdown_it import MarkdownIt
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from coursegen.markup.markdown.dispatch import BlockRuler

_OTHER_DIGIT = re.compile(r"[^\D0-9]")
# From its end, which is quicker to find.
_OTHER_NUMBER = re.compile(r"[.)](?<=[^\D0-9].)")


class State(StateBlock):
    """The library's rule for lists knows only 0-9, so it alone reads a copy that has those."""

    def __init__(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> None:
        if "\t" in src:
            super().__init__(src, md, env, tokens)
        else:
            super().__init__("", md, env, tokens)
            self._mark_lines(src)
        self.typed = src
        self.with_ascii_digits = src
        if not src.isascii() and _OTHER_NUMBER.search(src):
            self.with_ascii_digits = _OTHER_DIGIT.sub(lambda digit: str(decimal(digit[0])), src)

    def _mark_lines(self, src: str) -> None:
        """The library walks each indent, which only tabs need. A last, empty line ends the text."""
        lines = src.split("\n")
        if not lines[-1].strip(" "):
            lines.pop()
        lengths = list(map(len, lines))
        starts = [0, *accumulate([length + 1 for length in lengths])]
        self.src = src
        self.lineMax = len(lines)
        self.bMarks = [*starts[:-1], len(src)]
        self.eMarks = [*[start - 1 for start in starts[1:]], len(src)]
        self.tShift = [*map(sub, lengths, [len(line.lstrip(" ")) for line in lines]), 0]
        self.sCount = self.tShift.copy()
        self.bsCount = [0] * len(starts)

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        """Outside lists and quotations, the lines are one piece of the text."""
        if indent or self.level or begin >= end:
            return super().getLines(begin, end, indent, keepLastLF)
        return self.src[self.bMarks[begin] : self.eMarks[end - 1] + keepLastLF]


class BlockParser(ParserBlock):
    ruler: BlockRuler

    def __init__(self) -> None:
        super().__init__()
        self.ruler = BlockRuler(self.ruler)

    def parse(self, src: str, md: MarkdownIt, env: EnvType, outTokens: list[Token]) -> list[Token]:
        state = State(src, md, env, outTokens)
        self.tokenize(state, 0, state.lineMax)
        return state.tokens

    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        """What a list's item holds is read as it was typed."""
        assert isinstance(state, State)
        outer = state.src
        state.src = state.typed
        super().tokenize(state, startLine, endLine)
        state.src = outer
