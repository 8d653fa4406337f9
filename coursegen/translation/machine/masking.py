"""Puts numbered tokens in place of what a model must not change, and puts that back."""

import re
from collections import Counter
from collections.abc import Iterator

from coursegen.markup.markdown.formulas import INLINE_FORMULA, is_formula

_TOKEN = re.compile(r"⟦\s*(\d{1,4})\s*⟧")
_FIXED = re.compile(
    r"(?<![`\\])(`++)(?>(?:(?!(?<!`)\1(?!`)).)*)\1"  # code
    r"|<(code|math|kbd|samp)\b.*?</\2>|<span data-math.*?</span>|<!--.*?-->"
    r"|<(?![^<>]*\salt=)[a-zA-Z/][^<>]*+>"  # a tag, unless it has words to translate
    r"""|(?<=\ssrc=)(?:"[^"]*+"|'[^']*+')"""
    r"|(?<=\]\()(?:<[^<>]*+>|(?>(?:[^\s()]|\([^\s()]*+\))+))"  # where a link leads
    r"|\[\^[^\]\s]++\]|(?<=\])\[[^\[\]]++\]"  # a footnote, and a link's reference
    r"|(?<=[\])])\{[^{}]*+\}"  # attributes
    r"|https?://[!#-'*-;=?-Z^-z~]*[A-Za-z0-9/]"
    r"|⟦[^⟦⟧]*+⟧",  # the text's own, which would pass for a token
    re.DOTALL,
)


class Masked:
    """`text` is the source with a token for each of `pieces`."""

    def __init__(self, source: str) -> None:
        self.pieces: dict[str, str] = {}
        self.text = ""
        position = 0
        for number, found in enumerate(_fixed_in(source), 1):
            token = f"⟦{number}⟧"
            self.pieces[token] = found[0]
            self.text += source[position : found.start()] + token
            position = found.end()
        self.text += source[position:]

    def restored(self, reply: str) -> str:
        """A model may write a token's number in its language's digits."""
        return _TOKEN.sub(lambda found: self.pieces.get(f"⟦{int(found[1])}⟧", found[0]), reply)

    def fault(self, translation: str) -> str:
        """How a restored reply differs in its fixed pieces, as the end of a sentence."""
        wanted = Counter(self.pieces.values())
        present = Counter(found[0] for found in _fixed_in(translation))
        for token, piece in self.pieces.items():
            if present[piece] < wanted[piece]:
                return f"has lost {token}, which is '{piece[:80]}'"
        for piece in present - wanted:
            return f"adds '{piece[:80]}'"
        return ""


def is_all_fixed(source: str) -> bool:
    """Whether it has no words but those that a model must not change."""
    if source[:1].isalpha() and not source.startswith("http"):
        return False
    return not any(map(str.isalpha, Masked(source).text))


def _fixed_in(text: str) -> Iterator[re.Match[str]]:
    """In order. Of two that overlap, such as a dollar sign within code, the earlier counts."""
    position = 0
    while True:
        candidates = filter(None, [_FIXED.search(text, position), _formula(text, position)])
        found = min(candidates, key=lambda each: each.start(), default=None)
        if found is None:
            return
        yield found
        position = found.end()


def _formula(text: str, position: int) -> re.Match[str] | None:
    if "$" not in text and "\\" not in text:
        return None
    return next(filter(is_formula, INLINE_FORMULA.finditer(text, position)), None)
