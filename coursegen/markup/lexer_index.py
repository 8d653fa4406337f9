"""Makes a Pygments lexer try, at each place, only the rules that can start with the character there.

The lexer's own loop and rules still do the lexing, so its tokens are the same.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from re import _parser  # type: ignore[attr-defined]
from threading import get_ident
from typing import Any

from pygments.lexer import ExtendedRegexLexer, Lexer

Rule = tuple[Callable[..., Any], Any, Any]

_FEWEST_RULES = 8
# Reading a longer pattern would cost more than trying it.
_LONGEST_PATTERN = 300
_ASCII = "".join(map(chr, range(128)))
_ANYTHING = frozenset([*_ASCII, ""])


def index_rules(lexer: Lexer) -> None:
    # Lexers with a context, or with rules of their own for each instance, are left as they are.
    if (
        "_tokens" in vars(type(lexer))
        and "_tokens" not in vars(lexer)
        and not isinstance(lexer, ExtendedRegexLexer)
    ):
        vars(lexer)["_tokens"] = _indexed(type(lexer), get_ident())


@lru_cache(maxsize=256)
def _indexed(kind: type, _thread: int) -> dict[str, list[Rule]]:
    """One for each thread, since lexing writes to it."""
    states: dict[str, list[Rule]] = vars(kind)["_tokens"]
    return {
        name: _narrowing(rules) if len(rules) >= _FEWEST_RULES else rules
        for name, rules in states.items()
    }


def _narrowing(rules: list[Rule]) -> list[Rule]:
    """A list whose first entry never matches, but puts the rules worth trying after itself."""
    by_character: dict[str, list[Rule]] = {}

    def choose(text: str, position: int) -> None:
        character = text[position : position + 1]
        if (chosen := by_character.get(character)) is None:
            is_known = character and character.isascii()
            chosen = by_character[character] = [
                tried[0],
                *(rule for rule in rules if not is_known or _may_start(rule[0], character)),
            ]
        tried[:] = chosen

    tried: list[Rule] = [(choose, None, None)]
    return tried


def _may_start(match: Callable[..., Any], character: str) -> bool:
    pattern = getattr(match, "__self__", None)
    if not isinstance(pattern, re.Pattern) or len(pattern.pattern) > _LONGEST_PATTERN:
        return True
    starts = _starts_of_pattern(pattern)
    return "" in starts or character in starts


@cache
def _starts_of_pattern(pattern: re.Pattern[str]) -> frozenset[str]:
    starts = _starts(_parser.parse(pattern.pattern, pattern.flags))
    # Either case is let through, wherever in the pattern its flags may be.
    return starts | {character.swapcase() for character in starts}


def _starts(sequence: Any) -> frozenset[str]:
    """The ASCII characters that a match may start with, and "" if it may be empty. When in doubt, everything."""
    found: frozenset[str] = frozenset()
    for operation, value in sequence:
        name = str(operation)
        if name in ("AT", "ASSERT", "ASSERT_NOT"):
            continue
        if name in ("LITERAL", "IN"):
            starts = _members([(operation, value)] if name == "LITERAL" else value)
        elif name == "SUBPATTERN":
            starts = _starts(value[3])
        elif name == "BRANCH":
            starts = frozenset().union(*map(_starts, value[1]))
        elif name in ("MAX_REPEAT", "MIN_REPEAT"):
            starts = _starts(value[2]) | ({""} if value[0] == 0 else set())
        else:
            return _ANYTHING
        found |= starts - {""}
        if "" not in starts:
            return found
    return found | {""}


def _members(items: Any) -> frozenset[str]:
    classes = {"CATEGORY_DIGIT": r"\d", "CATEGORY_SPACE": r"\s", "CATEGORY_WORD": r"\w"}
    members = ""
    for operation, value in items:
        first, last = value if str(operation) == "RANGE" else (value, value)
        if str(operation) in ("LITERAL", "RANGE") and last < len(_ASCII):
            members += _ASCII[first : last + 1]
        elif str(value) in classes:
            members += "".join(re.findall(classes[str(value)], _ASCII))
        else:
            return _ANYTHING - {""}
    return frozenset(members)
