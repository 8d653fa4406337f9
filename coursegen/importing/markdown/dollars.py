"""Where the old site had no formulas, a pair of dollar signs must not become one."""

import re

from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.markup.markdown import dialect

_WORDS_AND_NO_TEX = re.compile(r"(?s)(?=.*[^\W\d_]{3})[^\\^]+")


def _escaped(sign: re.Match[str], _at: Line) -> str | None:
    """A lone price needs no escape, and in a block of HTML one would show."""
    paragraph = sign.string
    if paragraph.count("$") < 2 or paragraph.lstrip().startswith("<"):
        return None
    tokens = dialect().parseInline(paragraph)[0].children or []
    formulas = [token.content for token in tokens if token.type == "math_inline"]
    # A theme's own template may have loaded MathJax, which no setting shows.
    if formulas and all(_WORDS_AND_NO_TEX.fullmatch(formula) for formula in formulas):
        return r"\$"
    return None


# Two signs together are meant as a formula, even on a site that showed them as typed.
DOLLAR_RULE = ProseRule(r"(?<!\$)\$(?!\$)", _escaped)
