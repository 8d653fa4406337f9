"""Isolates text that runs against the direction around it, so that authors type no marks.

The browser's own algorithm gives the neutral characters at the edge of `C++`, `.NET` or `fit()` to
the sentence around them. These functions find the runs that it would get wrong.

A *stretch* is all that lies between two right-to-left letters. A *run* is a term, a phrase or an
expression within a stretch. `signs` says whether a signed number, such as -5, is isolated too.
"""

import re
from collections.abc import Callable, Iterator

from coursegen.markup.writing_systems import RTL

Span = tuple[int, int]

has_rtl = re.compile(f"[{RTL}]").search
has_letter = re.compile(r"[^\W\d_]").search

_NOT_RTL = re.compile(f"[^{RTL}][^{RTL}]+")
_LTR_LETTERS = "A-Za-z\u00c0-\u058f\u0900-\u1fff\u3040-\ud7ff"
_WITHIN_RTL_RUN = f"[^{_LTR_LETTERS}\\n\"'<>=()\\[\\]{{}},]"
_RTL_RUN = re.compile(f"[{RTL}](?:{_WITHIN_RTL_RUN}{{0,40}}?[{RTL}])*+")

_WORD = r"[\w\u0300-\u036f]++"
_GROUP = r"(?:\((?:[^()]|\([^()]*+\))*+\)|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|\{[^{}]*+\}|<[\w, ]++>)"
_LEAD = r"(?:\.{1,2}/|~/|--?|\*\*?|[.@#$/\\+−%])"
_TRAIL = r"(?:\+\+?|#|\*|%|/|′|°)"
_JOINER = r"[^\w()\[\]{}<]"
_RUN = re.compile(
    rf"(?:(?<![^\s(\[\"'«“‘]){_LEAD}|(?<!\w))(?=(?:\d[\d.]{{0,20}}°?)?_*+[^\W\d_]){_WORD}"
    rf"(?:(?:{_JOINER}|<(?![\w, ]++>))*+(?:{_WORD}|{_GROUP}))*+{_TRAIL}?"
)
_SIGNED_NUMBER = re.compile(r"(?<![^\s(\[=:\"«“])[-+−±]\.?\d(?:[\d.,٫٬]*\d)?(?:[eE][-+]?\d+)?%?")
# Powers, thousands or a phone number in spaced groups, and lists of numbers in square brackets.
_NUMERIC = re.compile(
    r"(?<![\w.])(?:\d[\d.]{0,20}\^[-+−]?\d+|\+\d{1,3}(?: \d{2,4}){2,}|\d{1,3}(?: \d{3})+(?!\d))"
    r"|\[[-+−\d.]++(?:, ?[-+−\d.]++)+\]"
)
_SIGNED_OR_NUMERIC = re.compile(f"{_NUMERIC.pattern}|{_SIGNED_NUMBER.pattern}")
_SENTENCE_BREAK = re.compile(r"(?:(?<=\w{3})|(?<=[+#_)]))[.!?]\s+|[:;]\s+(?=[-+]?\d)")
_LIST_GOES_ON = re.compile(rf"\s*[،؛؟]\s*[^\s{RTL}]")
_LONE_CONJUNCTION = re.compile(r"(?<!\w)و")
_WORD_CHARACTER = re.compile(r"\w")
_END_OF_QUOTATION = re.compile('[.!?]+(?=["”])')
_LONGEST_TERM_IN_WORDS = 4


def ltr_spans(text: str, signs: bool) -> Iterator[Span]:
    """The spans of right-to-left `text` that need isolating as left-to-right."""
    numbers = _SIGNED_OR_NUMERIC if signs else _NUMERIC
    for match in _NOT_RTL.finditer(text):
        start, end = match.span()
        stretch = match[0]
        list_goes_on = bool(_LIST_GOES_ON.match(text, end))
        is_one_word = stretch.strip(" .").isalpha() and " ." not in stretch and stretch[0] != "."
        if is_one_word and not list_goes_on:
            continue
        # A hyphen or full stop that touches a right-to-left word belongs to it, as in `ב-5`.
        if _touches_word(text, start):
            if stretch[0] == "-":
                stretch = stretch[1:]
                start += 1
            else:
                stretch = "\0" + stretch  # stands for that word, so that no run starts with a sign
                start -= 1
        for first, last in _stretch_spans(stretch, numbers, list_goes_on):
            yield start + first, start + last


def _touches_word(text: str, start: int) -> bool:
    """Whether a stretch follows a right-to-left word directly. The conjunction `و` is none."""
    if start == 0 or text[start - 1] in "،؛ـ־":
        return False
    return not _LONE_CONJUNCTION.match(text, start - 1)


def _stretch_spans(stretch: str, numbers: re.Pattern[str], list_goes_on: bool) -> Iterator[Span]:
    """The runs of a stretch that need isolating, and the numbers between them."""
    position = 0
    for limit in _sentence_ends(stretch):
        while run := _RUN.search(stretch, position, limit):
            for number in numbers.finditer(stretch, position, run.start()):
                yield number.span()
            start, end = _with_quotes(stretch, *run.span(), position)
            has_plain_edges = stretch[start].isalpha() and stretch[end - 1].isalnum()
            if not has_plain_edges or list_goes_on or _WORD_CHARACTER.search(stretch, end):
                yield start, end
            position = end
        for number in numbers.finditer(stretch, position, limit):
            yield number.span()
        position = max(position, limit)


def _sentence_ends(stretch: str) -> list[int]:
    """A long stretch is a quotation and stays whole. A short one may span a sentence's end."""
    words = stretch.split(None, _LONGEST_TERM_IN_WORDS)
    if len(words) > _LONGEST_TERM_IN_WORDS:
        return [len(stretch)]
    ends = [match.start() for match in _SENTENCE_BREAK.finditer(stretch)]
    return [*ends, len(stretch)]


def _with_quotes(text: str, start: int, end: int, earliest: int) -> Span:
    """Widens a run to the other half of its quotes, or to a quotation's last punctuation."""
    if start > earliest and text[start - 1] in '"“':
        punctuation = _END_OF_QUOTATION.match(text, end)
        if punctuation:
            return start, punctuation.end()
    for opening, closing in ('""', "''", "“”"):
        inside = text[start:end]
        if opening == closing and inside.count(opening) % 2 == 0:
            continue
        is_left_open = opening in inside and inside.rfind(opening) >= inside.rfind(closing)
        if is_left_open and text.startswith(closing, end):
            end += 1
        elif start > earliest and text[start - 1] == opening and closing in inside:
            start -= 1
    return start, end


def rtl_spans(text: str) -> Iterator[Span]:
    """The right-to-left phrases of left-to-right `text`.

    Left alone, they would pull numbers and each other along.
    """
    return (run.span() for run in _RTL_RUN.finditer(text))


def escape_text(text: str) -> str:
    """Text as HTML, for use between tags. Quotes stay as they are."""
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def isolate_html(text: str, direction: str, signs: bool = True) -> str:
    """`text` as HTML for a context that runs in `direction`."""
    if direction == "rtl":
        spans = ltr_spans(text, signs)
        opening = '<bdi dir="ltr">'
    elif direction == "ltr" and not text.isascii() and has_rtl(text):
        spans = rtl_spans(text)
        opening = '<bdi dir="rtl">'
    else:
        return escape_text(text)
    return _wrap_spans(text, spans, opening, "</bdi>", escape_text)


def is_all_ltr(text: str) -> bool:
    """Whether the text has letters, and none of them is right-to-left."""
    return not has_rtl(text) and bool(has_letter(text))


def isolate_line(text: str, direction: str, signs: bool = True) -> str:
    """Like `isolate_html`, for text that stands alone, such as a title."""
    if direction == "rtl" and is_all_ltr(text):
        return f'<bdi dir="ltr">{escape_text(text)}</bdi>'
    return isolate_html(text, direction, signs)


def isolate_plain(text: str, signs: bool = True) -> str:
    """Right-to-left text for where markup cannot go, such as an SVG label or the window's title."""
    return _wrap_spans(text, ltr_spans(text, signs), "\u2066", "\u2069", str)


def _wrap_spans(
    text: str, spans: Iterator[Span], opening: str, closing: str, escape: Callable[[str], str]
) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in spans:
        pieces += escape(text[position:start]), opening, escape(text[start:end]), closing
        position = end
    pieces.append(escape(text[position:]))
    return "".join(pieces)
