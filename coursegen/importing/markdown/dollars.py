"""Where the old site had no formulas, a pair of dollar signs must not become one."""

import re
from functools import lru_cache

from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.markup.markdown import dialect

_WORDS_AND_NO_TEX = re.compile(r"(?s)(?=.*[^\W\d_]{3})[^\\^]+")


@lru_cache(maxsize=1)  # it is asked at each sign
def _has_false_formulas(paragraph: str) -> bool:
    """A lone price needs no escape, and in a block of HTML one would show."""
    if paragraph.count("$") < 2 or paragraph.lstrip().startswith("<"):
        return False
    tokens = dialect().parseInline(paragraph)[0].children or []
    formulas = [token.content for token in tokens if token.type == "math_inline"]
    # TeX stays, since a theme's own template may have loaded MathJax, which no setting shows.
    return bool(formulas) and all(map(_WORDS_AND_NO_TEX.fullmatch, formulas))


def _escaped(sign: re.Match[str], _at: Line) -> str | None:
    if _has_false_formulas(sign.string):
        return r"\$"
    return None


# Two signs together are meant as a formula, even on a site that showed them as typed.
DOLLAR_RULE = ProseRule(r"(?<!\$)\$(?!\$)", _escaped)
