r"""The delimiters of formulas: `$x$`, `$$x$$`, `\(x\)`, `\[x\]`, and a bare `\begin{align}`.

The HTML pass sets what they enclose.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from coursegen.markup.writing_systems import UNSPACED

_ENVIRONMENTS = (
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath"
    r"|aligned|gathered|split|cases|array|[pbBvV]?matrix)\*?"
)
# It may hold a formula of its own, as in `\text{if $x>0$}`.
_TEXT = r"\\(?:text[a-z]{0,6}|mbox|ce|tag)\{(?>(?:[^{}\\]|\\.|\{[^{}]*+\})*)\}"

# No pattern reads on past the next opener of its kind, so unclosed ones cost linear time.
INLINE_FORMULA = re.compile(
    r"\$`(?P<quoted>[^`]++)`\$"
    rf"|(?<!\d)\$\$(?P<double>(?>(?:[^$\\]|\\.|\$(?!\$))+))\$\$(?!\d)"
    rf"|(?:(?<!\d)\$|\$(?=[\\^_]))(?![\s$])(?P<single>(?>(?:{_TEXT}|[^$\\`]|\\.)+))"
    r"(?<!\s)\$(?!\d)"
    rf"|\\\((?P<round>(?>(?:{_TEXT}|[^\\]|\\[^()])+))\\\)"
    r"|(?P<reference>\\eqref\{[^{}\\]++\})",
    re.DOTALL,
)
# These are formulas only where they are all of a paragraph or a field.
_WHOLE_FORMULA = re.compile(
    r"\\\[(?P<square>(?>(?:[^\\]|\\[^\[\]])+))\\\]"
    rf"|(?P<bare>\\begin\{{(?P<name>{_ENVIRONMENTS})\}}.*\\end\{{(?P=name)\}})",
    re.DOTALL,
)
_BLOCK_OPENER = re.compile(rf"\$\$|\\\[|\\begin\{{({_ENVIRONMENTS})\}}")
_CLOSERS = {"$$": "$$", "\\[": "\\]"}
_WORDS = re.compile(r"\\(?:text(?:rm|bf|it)?|mbox)\{[^{}$\\\d]*+\}")
_WORD = rf"[^\W\d_]{{3}}|[{UNSPACED}]"  # slow to compile, so not yet
_DISPLAYED = ("double", "square", "bare")

_AMOUNT_AND_WORD = re.compile(r"\d[\d.,]*\s+[^\W\d]{2}")
_TEX_SIGN = re.compile(r"[\\^_=]")
_TWO_WORDS = re.compile(r"[^\W\d]{3},? [^\W\d]{3}")
_CITATION = re.compile(r"[^\W_](?:[^\W_]|[ ,.:;–-])*")


def formulas_plugin(parser: MarkdownIt) -> None:
    """A dollar sign that belongs to a price stays text, and so do escaped brackets around words."""
    parser.inline.ruler.before("escape", "math_inline", _inline_formula)
    parser.block.ruler.before("fence", "math_block", _block_formula, {"alt": ["paragraph"]})
    parser.add_render_rule("math_inline", _render_formula)
    parser.add_render_rule("math_block", _render_formula)


def formula_html(tag: str, tex: str, *, is_displayed: bool, attributes: str = "") -> str:
    """What the HTML pass takes for a formula."""
    display = "block" if is_displayed else "inline"
    return f'<{tag}{attributes} data-math="{display}">{escape(tex.strip())}</{tag}>'


def is_formula(found: re.Match[str]) -> bool:
    """False for what lies between two prices or shell variables, and for words in brackets."""
    content = found[found.lastgroup or 0]
    has_tex = bool(_TEX_SIGN.search(content))
    match found.lastgroup:
        case "single":
            is_between_prices = _AMOUNT_AND_WORD.match(content) and not has_tex
            return not is_between_prices and content[-1] not in "/:"
        case "round":
            return has_tex or not _TWO_WORDS.search(content)
        case "square":
            return not _CITATION.fullmatch(content)
    return True


def without_formulas(markdown: str) -> str:
    """What else there is in a paragraph."""
    if "$" not in markdown and "\\" not in markdown:
        return markdown
    whole = _WHOLE_FORMULA.fullmatch(markdown)
    if whole and is_formula(whole):
        return ""
    return INLINE_FORMULA.sub(lambda found: "" if is_formula(found) else found[0], markdown)


def has_words(tex: str) -> bool:
    r"""Whether a `\text` holds a word. A letter or two, as in a unit, is none."""
    contents = (found.partition("{")[2] for found in _WORDS.findall(tex))
    return any(re.search(_WORD, content) for content in contents)


def without_words(tex: str) -> str:
    r"""What is the same in every language: all but the words in `\text`."""
    return _WORDS.sub(r"\\text{…}", tex)


def _inline_formula(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    found = INLINE_FORMULA.match(state.src, state.pos, state.posMax)
    if found is None and state.pos == 0:
        found = _WHOLE_FORMULA.fullmatch(state.src, 0, state.posMax)
    if found is None:
        return False
    if not is_formula(found):
        return found.lastgroup == "single" and _as_text(state, found, silent)
    if not silent:
        token = state.push("math_inline", "span", 0)
        token.content = found[found.lastgroup or 0]
        token.meta["is_displayed"] = found.lastgroup in _DISPLAYED
    state.pos = found.end()
    return True


def _as_text(state: StateInline, found: re.Match[str], silent: bool) -> bool:
    """Both dollar signs are spent, so that the second opens no formula."""
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _block_formula(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """From a line that starts with an opener to one that ends with its closer."""
    opener = _BLOCK_OPENER.match(state.src, state.bMarks[line] + state.tShift[line])
    if opener is None or state.is_code_block(line):
        return False
    last = _last_line(state, opener)
    if last is None or last >= end:
        return False
    if silent and not _ends_paragraph(state, line, opener):
        return False
    typed = state.getLines(line, last + 1, state.blkIndent, False).strip()
    tex = _enclosed(typed, opener[0])
    if tex is None:
        return False
    if not silent:
        token = state.push("math_block", "div", 0)
        token.content, token.markup, token.map = tex, opener[0], [line, last + 1]
        token.meta |= {"is_displayed": True, "typed": typed}
        state.line = last + 1
    return True


def _ends_paragraph(state: StateBlock, line: int, opener: re.Match[str]) -> bool:
    """An opener does if it is alone on its line, and no formula that began above is still open."""
    if state.src[opener.end() : state.eMarks[line]].strip() and not opener[1]:
        return False
    above = state.src[state.bMarks[state.line] : state.bMarks[line]]
    if opener[0] == "$$":
        return "$$" not in above
    return above.count("$$") % 2 == 0 and above.count("\\(") <= above.count("\\)")


def _last_line(state: StateBlock, opener: re.Match[str]) -> int | None:
    """The line of the next closer, if that ends it."""
    closer = _CLOSERS.get(opener[0]) or f"\\end{{{opener[1]}}}"
    places = _places(state.src, closer)
    index = bisect_left(places, opener.end())
    if index == len(places):
        return None
    if closer == "\\]" and not _WHOLE_FORMULA.match(state.src, opener.start()):
        return None  # another opener comes first
    line = bisect_left(state.eMarks, places[index])
    if state.src[places[index] + len(closer) : state.eMarks[line]].strip():
        return None
    return line


@lru_cache(maxsize=8)
def _places(text: str, closer: str) -> list[int]:
    """Found once, or each opener that is never closed would search the rest of the text."""
    return [found.start() for found in re.finditer(rf"{re.escape(closer)}(?!\$)", text)]


def _enclosed(typed: str, opener: str) -> str | None:
    """The formula between the delimiters, if it is one."""
    if opener == "$$":
        return typed[2:-2]
    found = _WHOLE_FORMULA.fullmatch(typed)
    if found and is_formula(found):
        return found[found.lastgroup or 0]
    return None


def _render_formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    token = tokens[index]
    return formula_html(token.tag, token.content, is_displayed=token.meta["is_displayed"])
