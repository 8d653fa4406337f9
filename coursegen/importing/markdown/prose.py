"""Replaces patterns in prose, and leaves code, formulas, comments and addresses alone."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.parsing import block_tokens

CODE_SPAN = r"(?P<ticks>`++)(?s:.+?)(?<!`)(?P=ticks)(?!`)"
_PASSED_OVER = (
    rf"{CODE_SPAN}|`++|<!--(?s:.*?)-->|\\\((?s:.+?)\\\)"
    r"|^[ \t>]*+\\\[(?s:.+?)\\\]"
    r"|\\begin\{(?P<environment>[^{}]++)\}(?s:.+?)\\end\{(?P=environment)\}"
    r"|\\."
    r"|\$\$(?s:.+?)\$\$|\$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d)"
    r"|<(?P<verbatim>code|kbd)\b(?s:.*?)</(?P=verbatim)>|</?[a-zA-Z][^<>]*+>"
    r"|\]\([^()\s]*+|https?://[^\s<>\]\[)]++"
)


class ProseRule(NamedTuple):
    """`convert` is given the line on which a match starts, and may return None to leave it.

    The pattern is tried before what is passed over, so one that starts at a tag or a backtick is
    given that. Its groups must have names.
    """

    pattern: str
    convert: Callable[[re.Match[str], Line], str | None]


def rewrite_prose(lines: list[Line], rules: Sequence[ProseRule]) -> list[Line]:
    """Applies the rules in turn to each paragraph, heading, table and link definition."""
    compiled = [(rule, _compiled(rule.pattern)) for rule in rules]
    rewritten: list[Line] = []
    done = 0
    for start, end in _prose_ranges(text_of(lines)):
        block = lines[start:end]
        text = text_of(block)
        for rule, (alone, scanner) in compiled:
            if alone.search(text):
                block = _apply(rule, scanner, block)
                text = text_of(block)
        rewritten += lines[done:start] + block
        done = end
    return rewritten + lines[done:]


def _prose_ranges(text: str) -> list[list[int]]:
    tokens = block_tokens(text)
    return [token.map for token in tokens if token.type in ("inline", "definition") and token.map]


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The pattern alone, which is a quick first test; and beside what is passed over."""
    scanner = f"(?P<wanted>{pattern})|{_PASSED_OVER}"
    return re.compile(pattern, re.MULTILINE), re.compile(scanner, re.MULTILINE)


def _apply(rule: ProseRule, scanner: re.Pattern[str], block: list[Line]) -> list[Line]:
    text = text_of(block)

    def replace(match: re.Match[str]) -> str:
        if match["wanted"] is None:
            return match[0]
        converted = rule.convert(match, block[text.count("\n", 0, match.start())])
        if converted is None:
            return match[0]
        return converted

    return retyped(block, scanner.sub(replace, text))
