"""The block parser that tells code from prose in other tools' Markdown."""

import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from coursegen.markup.markdown.formulas import formulas_plugin

INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]

_VERBATIM = re.compile(r"<(!--|(pre|script|style|textarea)(\s|>|$))", re.IGNORECASE)


def block_parser() -> MarkdownIt:
    """Other tools find fences and their own blocks within HTML, so most HTML is prose here."""
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100})
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    # A line of `=` or `-` within a formula would otherwise make a heading of it.
    parser.use(formulas_plugin)
    parser.disable(["inline", "text_join"])
    parser.block.ruler.at("html_block", _verbatim_html, {"alt": INTERRUPTS})
    return parser


_plain_parser = cache(block_parser)


@lru_cache(maxsize=4)
def block_tokens(text: str) -> list[Token]:
    """Step after step asks this of a page, and most leave it as it was. Do not change them."""
    return _plain_parser().parse(text)


def code_lines(text: str) -> set[int]:
    """The lines, counted from 0, that are in code or in other verbatim text."""
    verbatim = ("fence", "code_block", "html_block", "math_block")
    ranges = [token.map for token in block_tokens(text) if token.type in verbatim and token.map]
    return {line for start, end in ranges for line in range(start, end)}


def line_text(state: StateBlock, line: int) -> str:
    """Without its indent, or the marks of the lists and quotes around it."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _verbatim_html(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    is_verbatim = _VERBATIM.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(is_verbatim) and html_block(state, start, limit, silent)
