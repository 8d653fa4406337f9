"""Moodle compares a typed answer letter for letter, so a bank lists the usual ways to type it.

Each must be one that the theme's `js/answers/` takes as right too. A test holds them to that.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from coursegen.content.boxes import Box
from coursegen.model.site import Language

Respelling = Callable[[str], str]

_MOST_SPELLINGS = 64  # of one answer
_ZEROS = {"Arab": "۰", "Beng": "০", "Deva": "०", "Khmr": "០", "Mymr": "၀", "Thai": "๐"}
# One number, perhaps with a unit. With three decimals, as in 1,500, it could be read in two ways.
_DECIMAL = r"^(-?\d+){}(?!\d{{3}}(?!\d))(?=\d+(?:$| [^\W\d]+$))"
_DOTTED_I = re.compile(r"(tr|az|crh|gag)\b")
_CASELESS_CODE = re.compile(r"\w*sql\w*|html|css|excel|vba?|basic|pascal|fortran|powershell")
_FREELY_SPACED_CODE = re.compile(
    r"\w*sql\w*|py|python3?|js|javascript|ts|typescript|json|java|c|cpp|c\+\+|cs|csharp|go|rust"
    r"|kotlin|php|lua|r|excel|pascal"
)
_CODE_WITH_EITHER_QUOTE = re.compile(r"py|python3?|js|javascript|ts|typescript|lua|r|html|xml|css")
_STRING = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)""")
_OPERATOR = r"(?<=[\w)\]]) ?([-+*/%=<>!&|]+) ?(?=[\w(\[]|$)"


class Spellings(NamedTuple):
    """The first of `answers` is the one that Moodle shows."""

    answers: list[str]
    is_case_sensitive: bool


def _replacing(pattern: str, replacement: str) -> Respelling:
    return partial(re.compile(pattern).sub, replacement)


def _swapping(table: dict[str, str]) -> Respelling:
    return lambda text: text.translate({ord(old): new for old, new in table.items()})


def _western_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in text)


def _flat(text: str) -> str:
    """10² as 10^2, and H₂O as H2O."""
    text = re.sub("[⁰¹²³⁴-⁻]+", lambda raised: "^" + _compatible(raised[0]), text)
    return re.sub(r"(?<![\d₀-₉])[₀-₉]+", lambda lowered: _compatible(lowered[0]), text)


def _compatible(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _without_marks(pattern: str) -> Respelling:
    return lambda text: re.sub(pattern, "", unicodedata.normalize("NFD", text))


def _as_fraction(text: str) -> str:
    """0.5 as 1/2, if it is a simple one."""
    if re.fullmatch(r"-?(0|[1-9]\d{0,5})\.\d?[1-9]", text) and Fraction(text).denominator <= 10:
        return str(Fraction(text))
    return text


def _as_decimal(text: str) -> str:
    """1/4 as 0.25, if two decimals hold it."""
    if re.fullmatch(r"-?[1-9]\d{0,5}/[1-9]\d?", text):
        value = Fraction(text)
        if value.denominator > 1 and 100 % value.denominator == 0:
            return str(float(value))
    return text


_STRAIGHT_QUOTES = _swapping(dict.fromkeys("‘’ʼ׳", "'") | dict.fromkeys("“”„«»״", '"'))
_CURLY_QUOTES = _replacing(r'"([^"]*)"', r"“\1”")
_CURLY_APOSTROPHES = _replacing("'", "’")
_WITH_COMMA = _replacing(_DECIMAL.format(r"\."), r"\1,")
_WITH_POINT = _replacing(_DECIMAL.format(","), r"\1.")
_OTHER_FORMS_OF_A_NUMBER = [
    _as_fraction,
    _as_decimal,
    _replacing(r"^0(?=\.\d*[1-9]$)", ""),
    _replacing(r"^(-?(?:0|[1-9]\d*)\.[1-9])$", r"\g<1>0"),
    _replacing(r"^(-?[1-9]\d{0,13})$", r"\1.0"),
    _replacing(r"^([1-9]\d{0,2})(\d{3})$", r"\1 \2"),
]
_IN_ANY_LANGUAGE = [
    _STRAIGHT_QUOTES,
    _CURLY_APOSTROPHES,
    _replacing("[‐-―−]", "-"),
    _replacing(r"(?<=[^.])\.$", ""),
    _replacing(r" ?([-+=*/<>,]) ?", r"\1"),
    _replacing(r"(?<=\d) (?=[^\W\d])", ""),
    _flat,
    _replacing(r"(?<=[^\W\d])\^(?=\d?[-+]$)", ""),  # Ca2+
    _replacing(r"(?<![^\W\d])([kcdm]?m)\^(?=[23])", r"\1"),  # cm3
    _replacing("[\u064b-\u0652\u0670\u0640]", ""),  # Arabic vowels
    _replacing("[أإآ]", "ا"),
    _replacing("[\u05b0-\u05bd\u05c1\u05c2]", ""),  # Hebrew points
    _replacing("\u200c", " "),
    _without_marks("(?<=[Α-ω])[\u0300-\u036f]+"),  # Greek accents
    _without_marks("(?<=[аеиоуыэюяієъ])[\u0300\u0301]|\u093c"),  # Cyrillic stress, and nukta
    _swapping({"ё": "е", "Ё": "Е", "œ": "oe", "Œ": "Oe", "ß": "ss"}),
]
_BY_LANGUAGE = {
    "ar": [_replacing("ة", "ه")],
    "de": [_swapping({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})],
    "fr": [_without_marks("(?<=[A-Z])[\u0300-\u036f]")],
    "ro": [_swapping(dict(zip("șțşţ", "şţșț", strict=True)))],
    "fa": [_swapping({"ی": "ي", "ک": "ك"}), _replacing("\u200c", "")],
}
_SPACINGS = [
    _replacing(_OPERATOR, r"\1"),
    _replacing(_OPERATOR, r" \1 "),
    _replacing(", ", ","),
    _replacing(",(?! )", ", "),
]


def spellings_of(box: Box, reader: Language) -> Spellings:
    """By the rules that the page compares with."""
    rules = box.rules
    if rules["as"] == "code":
        return _of_code(box.accept, str(rules["language"]), bool(rules["isInString"]))
    if rules["as"] == "words":
        return _of_words(box.accept, str(rules["lang"]), str(rules["keyDecimal"]), reader)
    return Spellings(_respelt(box.accept, []), is_case_sensitive=True)


def number_spellings(numbers: list[str], reader: Language) -> list[str]:
    """Of numbers that have Western digits and a decimal point."""
    return _respelt(numbers, [_WITH_COMMA, *_own_digits(reader)])


def _own_digits(reader: Language) -> list[Respelling]:
    zero = _ZEROS.get(reader.script)
    if re.match(r"ar\b", reader.tag):
        zero = "٠"
    if zero is None:
        return []
    digits = _swapping({str(value): chr(ord(zero) + value) for value in range(10)})
    return [digits, _replacing(r"(?<=[٠-٩۰-۹])\.(?=\d+$)", "٫")]


def _of_words(accept: list[str], lang: str, decimal: str, reader: Language) -> Spellings:
    """`lang` and its `decimal` sign are those that the answers are written in."""
    # Numbers come before any space is taken out, or the list `2, 5` would become one.
    respellings: list[Respelling] = [_western_digits]
    if decimal == ",":
        respellings.append(_WITH_POINT)
    respellings += [*_OTHER_FORMS_OF_A_NUMBER, _WITH_COMMA, *_IN_ANY_LANGUAGE]
    respellings += [*_BY_LANGUAGE.get(lang.partition("-")[0], []), *_own_digits(reader)]
    answers = _respelt([" ".join(answer.split()) for answer in accept], respellings)
    # A phone ends a word with a full stop when the space bar is pressed twice.
    answers = _respelt(answers, [_replacing(r"(?<=[^\W\d])$", ".")])
    if _DOTTED_I.match(lang) and re.search("[iıIİ]", "".join(answers)):
        # Moodle takes I for the capital of i, which makes other words here.
        return Spellings(_respelt(answers, [_lower, _capitalised, _upper]), is_case_sensitive=True)
    return Spellings(answers, is_case_sensitive=False)


def _lower(text: str) -> str:
    return text.replace("I", "ı").replace("İ", "i").lower()


def _upper(text: str) -> str:
    return text.replace("i", "İ").upper()


def _capitalised(text: str) -> str:
    return _upper(text[:1]) + text[1:]


def _of_code(accept: list[str], language: str, is_in_string: bool) -> Spellings:
    """Inside a string, case and spaces count in any language."""
    curling = [_CURLY_QUOTES, _CURLY_APOSTROPHES]
    if is_in_string:
        return Spellings(_respelt(accept, curling), is_case_sensitive=True)
    has_string = any(map(_STRING.search, accept))
    is_caseless = bool(_CASELESS_CODE.fullmatch(language))
    of_code: list[Respelling] = []
    if _FREELY_SPACED_CODE.fullmatch(language):
        of_code += _SPACINGS
    if is_caseless and has_string:
        of_code += [str.lower, str.upper]
    respellings: list[Respelling] = [partial(_outside_strings, each) for each in of_code]
    if _CODE_WITH_EITHER_QUOTE.fullmatch(language):
        respellings.append(_other_quotes)
    answers = _respelt(accept, respellings + curling)
    return Spellings(answers, is_case_sensitive=has_string or not is_caseless)


def _outside_strings(respell: Respelling, code: str) -> str:
    pieces = _STRING.split(code)
    pieces[::2] = map(respell, pieces[::2])
    return "".join(pieces)


def _other_quotes(code: str) -> str:
    for quote, other in ("'\"", "\"'"):
        if code.count(quote) % 2 == 0 and quote in code and not re.search(rf"[{other}\\`]", code):
            return code.replace(quote, other)
    return code


def _respelt(accept: Iterable[str], respellings: list[Respelling]) -> list[str]:
    """Each answer, with every combination of the respellings."""
    found = []
    for answer in accept:
        spellings = [_as_typed(answer)]
        for respell in respellings:
            others = [_as_typed(respell(spelling)) for spelling in spellings]
            spellings = list(dict.fromkeys([*spellings, *filter(None, others)]))[:_MOST_SPELLINGS]
        found += spellings
    return list(dict.fromkeys(found))


def _as_typed(text: str) -> str:
    """Nobody types a mark of direction."""
    seen = re.sub("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    return unicodedata.normalize("NFC", seen).strip()
