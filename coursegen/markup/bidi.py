"""Isolates text that runs against the direction around it, so that authors type no marks.

The browser's own algorithm gives the neutral characters at the edge of `C++`, `.NET` or `fit()` to the
sentence around them. These functions find the runs that it would get wrong.
"""

import re
from collections.abc import Iterator

from coursegen.markup.writing_systems import RTL

Span = tuple[int, int]

has_rtl = re.compile(f"[{RTL}]").search
has_letter = re.compile(r"[^\W\d_]").search

_NOT_RTL = re.compile(f"[^{RTL}][^{RTL}]+")
_RTL_RUN = re.compile(
    f"[{RTL}](?:[^A-Za-z\u00c0-\u058f\u0900-\u1fff\u3040-\ud7ff\\n\"'<>=()\\[\\]{{}},]{{0,40}}?[{RTL}])*+"
)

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
_LONGEST_TERM_IN_WORDS = 4


def ltr_spans(text: str, signs: bool) -> Iterator[Span]:
    """The spans of right-to-left `text` that need isolating as left-to-right."""
    for stretch in _NOT_RTL.finditer(text):
        start, end = stretch.span()
        piece = stretch[0]
        if (
            piece.strip(" .").isalpha()
            and " ." not in piece
            and piece[0] != "."
            and not _LIST_GOES_ON.match(text, end)
        ):
            continue
        # A hyphen or full stop that touches a right-to-left word belongs to it, as in `ב-5`; after `و` it does not.
        touches = (
            start > 0
            and text[start - 1] not in "،؛ـ־"
            and not _LONE_CONJUNCTION.match(text, start - 1)
        )
        if touches and piece[0] == "-":
            start, piece, touches = start + 1, piece[1:], False
        for first, last in _stretch_spans(
            "\0" * touches + piece, signs, bool(_LIST_GOES_ON.match(text, end))
        ):
            yield start + first - touches, start + last - touches


def _stretch_spans(stretch: str, signs: bool, more_follows: bool) -> Iterator[Span]:
    """A long stretch is a quotation and stays whole; a short one may be the end of a sentence and the next's start."""
    is_short = len(stretch.split(None, _LONGEST_TERM_IN_WORDS)) <= _LONGEST_TERM_IN_WORDS
    ends = [match.start() for match in _SENTENCE_BREAK.finditer(stretch)] if is_short else []
    position = 0
    for limit in (*ends, len(stretch)):
        while True:
            run = _RUN.search(stretch, position, limit)
            numbers = (_SIGNED_OR_NUMERIC if signs else _NUMERIC).finditer(
                stretch, position, run.start() if run else limit
            )
            yield from (number.span() for number in numbers)
            if not run:
                break
            start, end = _with_quotes(stretch, *run.span(), position)
            is_plain = stretch[start].isalpha() and stretch[end - 1].isalnum()
            if not is_plain or more_follows or re.compile(r"\w").search(stretch, end):
                yield start, end
            position = end
        position = max(position, limit)


def _with_quotes(text: str, start: int, end: int, earliest: int) -> Span:
    """Takes in the other half of a pair of quotes that the run holds half of, and a quotation's last mark."""
    if (
        start > earliest
        and text[start - 1] in '"“'
        and (mark := re.compile('[.!?]+(?=["”])').match(text, end))
    ):
        return start, mark.end()
    for opening, closing in ('""', "''", "“”"):
        inside = text[start:end]
        if opening == closing and inside.count(opening) % 2 == 0:
            continue
        if (
            text[end : end + 1] == closing
            and opening in inside
            and inside.rfind(opening) >= inside.rfind(closing)
        ):
            end += 1
        elif start > earliest and text[start - 1] == opening and closing in inside:
            start -= 1
    return start, end


def rtl_spans(text: str) -> Iterator[Span]:
    """The right-to-left phrases of left-to-right `text`, which would otherwise pull numbers and each other along."""
    return (run.span() for run in _RTL_RUN.finditer(text))


def escape_text(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def isolate_html(text: str, direction: str, signs: bool = True) -> str:
    """`text` as HTML for a context that runs in `direction`."""
    if direction == "rtl":
        spans, opening = ltr_spans(text, signs), '<bdi dir="ltr">'
    elif direction == "ltr" and not text.isascii() and has_rtl(text):
        spans, opening = rtl_spans(text), '<bdi dir="rtl">'
    else:
        return escape_text(text)
    parts, position = list[str](), 0
    for start, end in spans:
        parts += escape_text(text[position:start]), opening, escape_text(text[start:end]), "</bdi>"
        position = end
    parts.append(escape_text(text[position:]))
    return "".join(parts)


def is_all_ltr(text: str) -> bool:
    return not has_rtl(text) and bool(has_letter(text))


def isolate_line(text: str, direction: str, signs: bool = True) -> str:
    """Like `isolate_html`, for text that stands alone, such as a title."""
    if direction == "rtl" and is_all_ltr(text):
        return f'<bdi dir="ltr">{escape_text(text)}</bdi>'
    return isolate_html(text, direction, signs)


def isolate_plain(text: str, signs: bool = True) -> str:
    """Right-to-left text for where markup cannot go, such as an SVG label or the window's title."""
    parts, position = list[str](), 0
    for start, end in ltr_spans(text, signs):
        parts += text[position:start], "\u2066", text[start:end], "\u2069"
        position = end
    return "".join(parts) + text[position:]
