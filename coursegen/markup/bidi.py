"""Isolates text that runs against the direction around it, so that authors type no marks.

The browser's own algorithm gives the signs at the edge of `C++` or `Na⁺`, and those between the
numbers of `3 + x = 7`, to the sentence around them. `markup.runs` finds such runs, and this module
wraps those that need it.

`signs` says whether a signed number, such as -5, is isolated too. `arithmetic` is the direction of
an expression that has only numbers.
"""

import re
from collections.abc import Iterator

from coursegen.markup.runs import Span, has_letter, ltr_runs
from coursegen.markup.writing_systems import RTL

has_rtl = re.compile(f"[{RTL}]").search

_LTR_LETTERS = "A-Za-z\u00c0-\u058f\u0900-\u1fff\u3040-\ud7ff"
_WITHIN_RTL_RUN = f"[^{_LTR_LETTERS}\\n\"'<>=()\\[\\]{{}},]"
_RTL_RUN = f"[{RTL}](?>(?:{_WITHIN_RTL_RUN}{{0,40}}?[{RTL}])*)"  # slow to compile, so not yet

_DIGITS = r"\d++(?>(?:[.,:/٫٬]\d++)*)"
_NUMBER = re.compile(rf"""[(\["“«]?(?P<sign>[-+−±]\.?)?[$€£₪]?{_DIGITS}[%٪$€£₪]?[)\]"”»]?""")
_ARITHMETIC = re.compile(
    rf"""(?![*/])(?>(?:{_DIGITS}|[\s%٪$€£+\-−–±×÷*/=<>≤≥≠≈:()"“”«»])+)(?<![*/])"""
)
# Thousands or a phone number in spaced groups.
_SPACED_NUMBER = re.compile(r"(?<![\d.])(?:\+\d{1,3}(?: \d{1,4}){2,}|\d{1,3}(?: \d{3})+(?!\d))")
_SIGNED_OR_SPACED = re.compile(rf"{_SPACED_NUMBER.pattern}|(?<![\d)%٪])[-+−±]{_DIGITS}%?")
_OPERATOR_BEFORE = re.compile(r"[+×÷*−] ?\Z")
_OPERATOR_AFTER = re.compile(rf" ?[+×÷*−]|(?![،؛؟])[{RTL}]")
_MORE_FOLLOWS = re.compile(rf"[^\w{RTL}]*+(?:[،؛؟]\s*+)?[^\s{RTL}](?<=\w)|\s*[،؛؟]\s*[^\s{RTL}]")
_TAKES_A_FACTORIAL = r"(?:.*[-+−×÷*/=] ?)?(?:\d{1,2}|[a-z]|\(\w+ ?[-+−] ?\w\))"
_has_arabic_digits = re.compile("[\u0660-\u0669]").search


def ltr_spans(text: str, signs: bool, arithmetic: str) -> Iterator[Span]:
    """The spans of right-to-left `text` that need isolating as left-to-right."""
    for start, end in ltr_runs(text):
        if is_expression(text, start, end, arithmetic):
            if not _is_safe_alone(text, start, end):
                yield start, end
        elif number := _NUMBER.fullmatch(text, start, end):
            if signs and number["sign"]:
                yield start, end
        else:
            numbers = _SIGNED_OR_SPACED if signs else _SPACED_NUMBER
            yield from (found.span() for found in numbers.finditer(text, start, end))


def is_expression(text: str, start: int, end: int, arithmetic: str) -> bool:
    """Whether a run reads as typed: all do, but a lone number and right-to-left arithmetic."""
    if not _ARITHMETIC.fullmatch(text, start, end):
        return not _NUMBER.fullmatch(text, start, end)
    # As in `س + 3 = 7`, of which the run is only a part.
    has_rtl_operand = _OPERATOR_BEFORE.search(text, max(start - 2, 0), start)
    has_rtl_operand = has_rtl_operand or _OPERATOR_AFTER.match(text, end)
    return arithmetic == "ltr" and not has_rtl_operand and not _NUMBER.fullmatch(text, start, end)


def _is_safe_alone(text: str, start: int, end: int) -> bool:
    """The browser gets words right, unless they would draw the next run to their side."""
    has_plain_edges = text[start].isalpha() and text[end - 1].isalnum()
    if not has_plain_edges or _has_arabic_digits(text, start, end):
        return False
    return not _MORE_FOLLOWS.match(text, end)


def possible_factorials(text: str) -> Iterator[str]:
    """Terms such as `5!`, whose sign goes to the right-to-left sentence as an exclamation mark."""
    for start, end in ltr_runs(text):
        if text.startswith("!", end) and re.fullmatch(_TAKES_A_FACTORIAL, text[start:end]):
            yield text[start : end + 1]


def ltr_tag(text: str) -> str:
    """Arabic digits reverse the signs between them even in a `bdi`, and `bdo` overrules that."""
    return "bdo" if _has_arabic_digits(text) else "bdi"


def escape_text(text: str) -> str:
    """Text as HTML, for use between tags. Quotes stay as they are."""
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def isolate_html(text: str, direction: str, signs: bool = True, arithmetic: str = "ltr") -> str:
    """`text` as HTML for a context that runs in `direction`."""
    if direction == "rtl":
        pieces = _cut(text, ltr_spans(text, signs, arithmetic))
        return "".join([escape_text(before) + _as_ltr(run) for before, run in pieces])
    if direction == "ltr" and not text.isascii() and has_rtl(text):
        # Left alone, right-to-left phrases would pull numbers and each other along.
        pieces = _cut(text, (run.span() for run in re.finditer(_RTL_RUN, text)))
        return "".join([escape_text(before) + _wrap(run, "bdi", "rtl") for before, run in pieces])
    return escape_text(text)


def is_all_ltr(text: str) -> bool:
    """Whether the text has letters, and none of them is right-to-left."""
    return not has_rtl(text) and bool(has_letter(text))


def isolate_line(text: str, direction: str, signs: bool = True, arithmetic: str = "ltr") -> str:
    """Like `isolate_html`, for text that stands alone, such as a title."""
    if direction == "rtl" and is_all_ltr(text):
        return _as_ltr(text)
    return isolate_html(text, direction, signs, arithmetic)


def isolate_plain(text: str, signs: bool = True, arithmetic: str = "ltr") -> str:
    """Right-to-left text for where markup cannot go, such as an SVG label or the window's title."""
    pieces = []
    for before, run in _cut(text, ltr_spans(text, signs, arithmetic)):
        pieces.append(before)
        if ltr_tag(run) == "bdo":
            pieces.append(f"\u2066\u202d{run}\u202c\u2069")
        elif run:
            pieces.append(f"\u2066{run}\u2069")
    return "".join(pieces)


def _as_ltr(run: str) -> str:
    return _wrap(run, ltr_tag(run), "ltr")


def _wrap(run: str, tag: str, direction: str) -> str:
    return run and f'<{tag} dir="{direction}">{escape_text(run)}</{tag}>'


def _cut(text: str, spans: Iterator[Span]) -> Iterator[tuple[str, str]]:
    """What precedes each span, with the span's text. The last is the rest, with nothing."""
    position = 0
    for start, end in spans:
        yield text[position:start], text[start:end]
        position = end
    yield text[position:], ""
