"""The inline parser. It notes where each token starts, and knows emphasis in every script.

Some scripts put no space beside emphasis, as in `**注意：**先` or `و**"نص"**`.
"""

import re
from typing import Literal
from unicodedata import category

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from coursegen.markup.markdown.dispatch import InlineRuler
from coursegen.markup.writing_systems import HANGUL, RTL, UNSPACED, WIDE_PUNCTUATION

POSITION = "position"  # in a token's `meta`: where in its block's text it starts

_JOINS = f"[{UNSPACED}{HANGUL}{RTL}]"  # slow to compile, and seldom needed
_IS_WIDE = re.compile(f"[{WIDE_PUNCTUATION}]").match
_ENDS_PHRASE = ".,:;!?،؛؟。，、：；！？"


class _State(StateInline):
    has_delimiters = False

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = super().push(ttype, tag, nesting)
        token.meta[POSITION] = self.pos
        return token

    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        self.has_delimiters = True
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        if not canSplitWord or start == 0 or end >= self.posMax:
            return scanned
        before = self.src[start - 1]
        after = self.src[end]
        if before.isspace() or after.isspace() or (before + after).isascii():
            return scanned
        may_open = after not in _ENDS_PHRASE and category(after) not in ("Pe", "Pf")
        may_close = category(before) not in ("Ps", "Pi")
        return Scanned(
            scanned.can_open or (may_open and bool(re.match(_JOINS, before) or _IS_WIDE(after))),
            scanned.can_close or (may_close and bool(re.match(_JOINS, after) or _IS_WIDE(before))),
            scanned.length,
        )


class InlineParser(ParserInline):
    """The library's own, with another state, and less to do for text that has few marks."""

    ruler: InlineRuler

    def __init__(self) -> None:
        super().__init__()
        self.ruler = InlineRuler(self.ruler)
        self._every_stop = self.terminator_re
        # The library's last rules pair the marks of emphasis, and tidy up after that.
        self._for_delimiters = self.ruler2.getRules("")

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        self.terminator_re = self.ruler.stops() or self._every_stop
        if src and not self.terminator_re.search(src):
            tokens.append(Token("text", "", 0, content=src))
            return tokens
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        rules = self.ruler2.getRules("")
        if state.has_delimiters or rules != self._for_delimiters:
            for rule in rules:
                rule(state)
        return state.tokens
