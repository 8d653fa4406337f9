r"""Words in a formula: `\text`, and letters of other scripts than Latin and Greek.

A browser shapes and orders only the text within one element, so a phrase must stay whole.
"""

import re
from typing import NamedTuple
from unicodedata import bidirectional, category, normalize
from xml.etree.ElementTree import Element

from coursegen.markup.tex.draft import Draft, element
from coursegen.markup.tex.reading import SPACE, Items, Reader, spelt

# The class that each gives its words. An empty one leaves them plain.
TEXT_STYLES = {
    **dict.fromkeys((r"\text", r"\textrm", r"\textnormal", r"\textup", r"\textmd"), ""),
    **dict.fromkeys((r"\mbox", r"\hbox"), ""),
    **dict.fromkeys((r"\textit", r"\emph", r"\textsl"), "math-italic"),
    r"\textbf": "math-bold",
    r"\textsf": "math-sans",
    r"\texttt": "math-mono",
    r"\textsc": "math-capitals",
}
_ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "c": "\u0327",
}
_CHARACTERS = {
    **{f"\\{sign}": sign for sign in "%$&#_{} "},
    "~": " ",
    r"\,": "\u202f",
    r"\ldots": "…",
    r"\dots": "…",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
_SYMBOL_OF_TEXT = re.compile(r"\\(?:text(?!color)[a-z]+|ss|aa|ae|AE|oe|OE|[ijoO])")
_MATH_CLOSERS = {"$": "$", r"\(": r"\)"}
_SPACE_WIDTH = 0.3  # in em
_JOINERS = "\u200c\u200d"
# Latin, Greek, letter-like signs such as ℝ, and the mathematical alphabets.
_MATH_LETTER = re.compile("[\0-\u03ff\u1d00-\u2bff\U0001d400-\U0001d7ff]")
_IN_NUMBER = "٫٬"


class _Piece(NamedTuple):
    """Of a text: some words with their classes, or else TeX for the converter."""

    content: str
    classes: str | None


def starts_word(token: str) -> bool:
    """Whether it is a letter that cannot be a variable."""
    return len(token) == 1 and category(token)[0] in "LM" and not _MATH_LETTER.match(token)


def is_native_digit(token: str) -> bool:
    """Such as ٣ or ३."""
    return token.isdecimal() and not _MATH_LETTER.match(token)


def bare_words(draft: Draft, first: str, reader: Reader, classes: str = "") -> str:
    """The phrase that starts with that letter, outside any `\\text`."""
    phrase = first
    while isinstance(following := reader.peek(), str) and following:
        is_mark = len(following) == 1 and category(following)[0] == "M"
        if not (starts_word(following) or is_mark or following in f"{_JOINERS} "):
            break
        phrase += following
        reader.next()
    return draft.leaf(_text_element(phrase.rstrip(), classes))


def native_number(draft: Draft, first: str, reader: Reader) -> str:
    """The number that starts with that digit."""
    digits = first
    while isinstance(following := reader.peek(), str) and following:
        if not (is_native_digit(following) or following in _IN_NUMBER):
            break
        digits += following
        reader.next()
    return draft.leaf(element("mn", {}, digits))


def text(draft: Draft, command: str, reader: Reader) -> str:
    r"""`\text` and its like. Formulas within words that run right to left take their turn."""
    pieces = _pieces(draft, reader.argument(command), TEXT_STYLES[command])
    pieces = _joined(pieces)
    before = _take_space(pieces, 0)
    after = _take_space(pieces, -1)
    words = "".join(piece.content for piece in pieces if piece.classes is not None)
    is_reversed = len(pieces) > 1 and _is_right_to_left(words)
    tex = "".join(_piece_tex(draft, piece, is_reversed=is_reversed) for piece in pieces)
    if is_reversed:
        tex = draft.inside(tex, "mrow", {"dir": "rtl"})
    return f"{{{before}{tex}{after}}}"


def verbatim(draft: Draft, command: str, reader: Reader) -> str:
    r"""`\verb|as typed|`"""
    typed = spelt(reader.until(reader.word(command) or "|"))
    return draft.leaf(_text_element(typed, TEXT_STYLES[r"\texttt"]))


def _pieces(draft: Draft, items: Items, classes: str) -> list[_Piece]:
    reader = Reader(items)
    pieces = []
    while reader:
        item = reader.next()
        if isinstance(item, list):
            pieces += _pieces(draft, item, classes)
        elif item in TEXT_STYLES:
            inner = f"{classes} {TEXT_STYLES[item]}".strip()
            pieces += _pieces(draft, reader.argument(item), inner)
        elif item in _MATH_CLOSERS:
            pieces.append(_Piece(draft.tex([reader.until(_MATH_CLOSERS[item])]), None))
        elif item in _CHARACTERS or not item.startswith("\\"):
            pieces.append(_Piece(_CHARACTERS.get(item, item), classes))
        elif item[1:] in _ACCENTS:
            pieces.append(_Piece(reader.word(item) + _ACCENTS[item[1:]], classes))
        else:
            pieces.append(_Piece(_command_in_text(draft, item, reader), None))
    return pieces


def _command_in_text(draft: Draft, command: str, reader: Reader) -> str:
    if _SYMBOL_OF_TEXT.fullmatch(command):
        reader.skip_spaces()
        return rf"\text{{{command}}}"
    items: Items = [command]
    while isinstance(reader.peek(), list):
        items.append(reader.next())
    if command in (r"\textcolor", r"\underline", r"\cancel", r"\sout", r"\phantom"):
        items[-1] = [r"\text", items[-1]]
    if command == r"\color":
        items += [r"\text", reader.rest()]
    return draft.tex([items])


def _joined(pieces: list[_Piece]) -> list[_Piece]:
    joined: list[_Piece] = []
    for piece in pieces:
        if joined and piece.classes is not None and piece.classes == joined[-1].classes:
            piece = _Piece(joined.pop().content + piece.content, piece.classes)
        joined.append(piece)
    return joined


def _take_space(pieces: list[_Piece], end: int) -> str:
    """A space at an end of a text stays on the side where it was typed, whichever way words run."""
    if not pieces or pieces[end].classes is None:
        return ""
    content, classes = pieces[end]
    trimmed = content.lstrip(SPACE) if end == 0 else content.rstrip(SPACE)
    pieces[end] = _Piece(trimmed, classes)
    if trimmed == content:
        return ""
    return rf"\hspace{{{_SPACE_WIDTH * (len(content) - len(trimmed)):.1f}em}}"


def _piece_tex(draft: Draft, piece: _Piece, *, is_reversed: bool) -> str:
    if piece.classes is None:
        if is_reversed:
            return draft.inside(piece.content, "mrow", {"dir": "ltr"})
        return piece.content
    words = piece.content
    if "math-mono" not in piece.classes:
        for typed, sign in _LIGATURES.items():
            words = words.replace(typed, sign)
    made = _text_element(words, piece.classes)
    if is_reversed:
        made.set("dir", "rtl")
    return draft.leaf(made)


def _text_element(words: str, classes: str) -> Element:
    attributes = {}
    if classes:
        attributes["class"] = classes
    if _is_right_to_left(words):
        attributes["dir"] = "rtl"
    # A browser drops ordinary spaces at the ends of an element.
    return element("mtext", attributes, normalize("NFC", words).replace(SPACE, "\xa0"))


def _is_right_to_left(words: str) -> bool:
    """By its first letter."""
    for character in words:
        if (kind := bidirectional(character)) in ("L", "R", "AL"):
            return kind != "L"
    return False
