"""A box to type an answer in, which questions and exercises share. `js/answers/` judges it."""

from functools import cache

from babel.numbers import get_decimal_symbol, get_group_symbol
from msgspec import Struct

from coursegen.model.site import Language


class Box(Struct, frozen=True):
    """`rules` tell the page how to compare. The first answer in `accept` is the one shown."""

    accept: list[str]
    rules: dict[str, object]


@cache
def decimal_sign(language: Language) -> str:
    """A point or a comma: the one that the language writes with Western digits."""
    return get_decimal_symbol(language.locale)


@cache
def number_signs(language: Language) -> dict[str, object]:
    """The rules by which a number that is typed in the language is read."""
    return {"decimal": decimal_sign(language), "group": get_group_symbol(language.locale)}


def box_for_words(accept: list[str], written_in: Language, read_in: Language, exact: bool) -> Box:
    """An inherited answer is written in one language, and read and typed in another."""
    if exact:
        return Box(accept, {"as": "exact"})
    rules: dict[str, object] = {
        "as": "words",
        "lang": written_in.tag,
        "keyDecimal": decimal_sign(written_in),
        **number_signs(read_in),
    }
    return Box(accept, rules)
