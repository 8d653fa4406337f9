"""Emphasis in scripts that put no space beside it, as in `**注意：**先` or `و**"نص"**`."""

import re
from unicodedata import category

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from coursegen.markup.writing_systems import HANGUL, RTL, UNSPACED, WIDE_PUNCTUATION

_JOINS = re.compile(f"[{UNSPACED}{HANGUL}{RTL}]").match
_IS_WIDE = re.compile(f"[{WIDE_PUNCTUATION}]").match
_ENDS_PHRASE = ".,:;!?،؛؟。，、：；！？"


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        if not canSplitWord or start == 0 or end >= self.posMax:
            return scanned
        before, after = self.src[start - 1], self.src[end]
        if before.isspace() or after.isspace():
            return scanned
        may_open = after not in _ENDS_PHRASE and category(after) not in ("Pe", "Pf")
        may_close = category(before) not in ("Ps", "Pi")
        return Scanned(
            scanned.can_open or (may_open and bool(_JOINS(before) or _IS_WIDE(after))),
            scanned.can_close or (may_close and bool(_JOINS(after) or _IS_WIDE(before))),
            scanned.length,
        )


class JoinedScriptParser(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        # These rules pair up delimiters and tidy what is left of them.
        if state.delimiters or any(state.tokens_meta):
            for rule in self.ruler2.getRules(""):
                rule(state)
        return state.tokens
