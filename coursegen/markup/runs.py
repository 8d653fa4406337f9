"""Finds what reads from left to right within right-to-left text.

A *stretch* is all that lies between two right-to-left letters. It is cut into *terms* at spaces,
and a term keeps every sign that touches it, but for the sentence's punctuation. Brackets and quotes
that pair up within the stretch are part of a term, and the others are the sentence's. A *run* is a
term with those that go on from it: an expression, a quantity or a phrase.

The theme's js/search/runs.js follows the same rules.
"""

import re
from collections.abc import Iterator

from coursegen.markup.writing_systems import RTL

Span = tuple[int, int]

CODE = "ǂ"  # a letter that stands for inline code or a formula
CUT = "\0"  # no run crosses it

has_letter = re.compile(r"[^\W\d_]").search

_STRETCH = re.compile(f"[^{RTL}\u200c\u200f\u202a-\u202e\u2066-\u2069{CUT}]{{2,}}")
_has_term = re.compile(r"[\w∞∅℃℉]|[*.~]/|/\*|\*\.").search
_MARK = re.compile(r"""[()\[\]{}"'“”‘’«»]""")
# An interval such as [0, 1) may close with the other kind of bracket.
_OPENINGS = {")": "([", "]": "([", "}": "{", '"': '"', "'": "'", "”": "“", "’": "‘", "»": "«"}
_OUTWARD_INTERVAL = re.compile(r"(?<!\w)[\[\]][-+−\w.∞]{1,20} ?[,;] ?[-+−\w.∞]{1,20}[\[\]](?!\w)")
_APOSTROPHE = re.compile(r"(?<=\w)['’](?= ?\w)|(?<=\b[^\W\d_])['’]|(?<=\b[^\W\d_]')'")
_PREFIX = re.compile(r"[،؛؟ـ־]|(?<!\w)و|[^\w\u0591-\u05c7\u064b-\u065f\u200c]")
_LEADING_SIGNS = re.compile(r"-|[^\w\s]*")
_JOINS_NEXT_WORD = re.compile(r"(?<![-+])[-/\\+=&|×]")

_WORD = re.compile(rf"[^\s{CUT}]+")
_OPENING_PUNCTUATION = re.compile(r"(?:[,;:!?…—–]|\.{3,})*")
_CLOSING_PUNCTUATION = ".,;:!?…—–"
_ION = re.compile(r"[A-Za-z]{1,2}-|[A-Z][\w()]*\d-")
_SIGNS = r"[-+*/^%=<>&|~±×÷·−→↔⇌⇒⇔∀-⋿⟶]"
_OPERATOR = re.compile(rf"!?\s+!?{_SIGNS}+\s+")
_DASH = re.compile(r"\s+[-–:/]\s+")
_TOUCHING_OPERATOR = re.compile(rf"{_SIGNS}\s|\s{_SIGNS}")
_NAME = re.compile(r"""["“«]|[A-Z][^\W\d_]{2}""")  # after which a dash is no minus
_UNIT = re.compile(r"[°℃℉]|[^\W\d_]{1,4}(?![^\W\d_²³])")
_DIGIT_GROUPS = re.compile(r"(?<![\d.])\d{1,3} \d{3}(?!\d)")
_PHONE = re.compile(r"\+\d{1,3} \d")
_SENTENCE_BREAK = re.compile(r"(?:(?<=\w{3})|(?<=[\d+#_)]))[.!?]\s|[:;]\s+[-+]?[\d.,]+\s+\Z")
# A word's translation in brackets belongs to that word, not to the name after it.
_GLOSS = re.compile(r"\([^()]*+\)\s+[^\W\d_]")
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}")
_LONGEST_NAME_IN_WORDS = 4


def ltr_runs(text: str) -> Iterator[Span]:
    """Every run, whether or not a browser would get it right by itself."""
    for stretch in _STRETCH.finditer(text):
        if _has_term(stretch[0]):
            offset = stretch.start()
            for start, end in _Stretch(text, *stretch.span()).runs():
                yield offset + start, offset + end


class _Stretch:
    def __init__(self, text: str, start: int, end: int) -> None:
        self._text = text[start:end]
        self._masked = _without_touching_signs(_grouped(self._text), text, start, end)
        # It stays whole, while a few words may belong to two sentences.
        self._is_quotation = len(_PLAIN_WORD.findall(self._text)) > _LONGEST_NAME_IN_WORDS

    def runs(self) -> Iterator[Span]:
        terms = self._terms()
        last = next(terms, None)
        if last is None:
            return
        start = last[0]
        has_letters = False
        for term in terms:
            has_letters = has_letters or bool(has_letter(self._text, *last))
            if not self._goes_on(start, last, term, has_letters=has_letters):
                yield start, last[1]
                start = term[0]
                has_letters = False
            last = term
        yield start, last[1]

    def _terms(self) -> Iterator[Span]:
        for word in _WORD.finditer(self._masked):
            term = _OPENING_PUNCTUATION.sub("", word[0], count=1)
            start = word.end() - len(term)
            term = term.rstrip(_CLOSING_PUNCTUATION)
            if term.endswith("-") and not _ION.fullmatch(term):
                term = term.rstrip("-")
            if _has_term(self._text, start, start + len(term)):
                yield start, start + len(term)

    def _goes_on(self, start: int, last: Span, term: Span, *, has_letters: bool) -> bool:
        """Whether `term` belongs to the run from `start`, which so far ends with `last`."""
        text = self._text
        gap = self._masked[last[1] : term[0]]
        if CUT in gap:
            return False
        if has_letters and self._is_quotation:
            return True
        is_beside_code = CODE in (text[last[1] - 1], text[term[0]])
        if has_letters and not is_beside_code and not _OPERATOR.fullmatch(gap):
            is_gloss = start == last[0] and _GLOSS.fullmatch(text, start, term[0] + 1)
            return not is_gloss and not _SENTENCE_BREAK.match(text, last[1])
        if _DASH.fullmatch(gap):
            is_between_words = has_letters and not is_beside_code
            return is_between_words or not _NAME.match(text, term[0])
        if not gap.isspace():
            return bool(_OPERATOR.fullmatch(gap))
        return has_letters or self._follows_number(start, last, term)

    def _follows_number(self, start: int, last: Span, term: Span) -> bool:
        """As a unit does, or more of its digits. Any other word is the sentence's next."""
        text = self._text
        return bool(
            _UNIT.match(text, term[0])
            or _TOUCHING_OPERATOR.search(text, last[1] - 1, term[0] + 1)
            or _DIGIT_GROUPS.search(text, last[0], term[1])
            or (_PHONE.match(text, start) and text[term[0]].isdecimal())
        )


def _grouped(stretch: str) -> str:
    """With each pair of brackets or quotes blanked to one word, and a cut for each lone one."""
    if not _MARK.search(stretch):
        return stretch
    stretch = _OUTWARD_INTERVAL.sub(lambda interval: "_" * len(interval[0]), stretch)
    masked = list(stretch)
    opened: list[int] = []
    pairs: list[Span] = []
    for mark in _MARK.finditer(stretch):
        at = mark.start()
        masked[at] = CUT
        if opened and _closes(stretch, opened[-1], at):
            first = opened.pop()
            while pairs and pairs[-1][0] > first:
                pairs.pop()
            pairs.append((first, at + 1))
        elif _APOSTROPHE.match(stretch, at):
            masked[at] = mark[0]
        elif _opens(stretch, at):
            opened.append(at)
    for first, end in pairs:
        masked[first:end] = "_" * (end - first)
    return "".join(masked)


def _opens(stretch: str, at: int) -> bool:
    if stretch[at] in "\"'":
        return not stretch[at + 1 : at + 2].isspace() and not stretch[at - 1 : at].isdecimal()
    return stretch[at] in "([{“‘«"


def _closes(stretch: str, opening: int, at: int) -> bool:
    is_spaced_quote = stretch[at] in "\"'" and stretch[at - 1].isspace()
    return stretch[opening] in _OPENINGS.get(stretch[at], "") and not is_spaced_quote


def _without_touching_signs(masked: str, text: str, start: int, end: int) -> str:
    """A sign that touches a right-to-left word is that word's, as the hyphen of `ב-5` is."""
    if start and not _PREFIX.match(text, start - 1):
        masked = _LEADING_SIGNS.sub(lambda signs: CUT * len(signs[0]), masked, count=1)
    if text[end : end + 1].isalpha() and _JOINS_NEXT_WORD.match(masked, len(masked) - 1):
        masked = masked[:-1] + CUT
    return masked
