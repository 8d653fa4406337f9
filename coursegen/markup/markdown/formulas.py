"""`$x$` and `$$x$$`. The HTML pass sets them."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

_AMOUNT_AND_WORD = re.compile(r"\d[\d.,]*\s+[^\W\d]{2}")
_TEX_SIGN = re.compile(r"[\\^_=]")
_ELEMENTS = {
    "math_inline": ("span", "inline"),
    "math_inline_double": ("span", "block"),
    "math_block": ("div", "block"),
}


def formulas_plugin(parser: MarkdownIt) -> None:
    """A dollar sign that belongs to a price stays text."""
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    parser.block.ruler.before("math_block", "math_start", _starts_math, {"alt": ["paragraph"]})
    for name in _ELEMENTS:
        parser.add_render_rule(name, _render_formula)


def _starts_math(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Lets a line of `$$` end the paragraph above, unless it closes a formula that began there."""
    if not silent or state.src[state.bMarks[line] : state.eMarks[line]].strip() != "$$":
        return False
    return "$$" not in state.src[state.bMarks[state.line] : state.bMarks[line]]


def _render_formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    token = tokens[index]
    if token.type == "math_inline" and _is_prose(token.content):
        return f"${escape(token.content)}$"
    tag, display = _ELEMENTS[token.type]
    return f'<{tag} data-math="{display}">{escape(token.content.strip())}</{tag}>'


def _is_prose(content: str) -> bool:
    """Such as what lies between two prices, or between two shell variables."""
    is_between_prices = _AMOUNT_AND_WORD.match(content) and not _TEX_SIGN.search(content)
    return bool(is_between_prices) or content[-1:] in "/:"
