"""Makes a Pygments lexer find the next rule with one regular expression, rather than by trying each in turn.

The lexer's own loop and rules still do the lexing, so its tokens are the same.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from threading import get_ident
from typing import Any

from pygments.lexer import ExtendedRegexLexer, Lexer

Rule = tuple[Callable[..., Any], Any, Any]

_NEVER: Rule = (re.compile("(?!)").match, None, None)
# Compiling the joined expression pays only in a state that is visited often.
_VISITS_BEFORE_JOINING = 3000
_FEWEST_RULES = 5
_REFERS_BACK = re.compile(r"\\[1-9]|\(\?P|\(\?\(")
_FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}


def index_rules(lexer: Lexer) -> None:
    # Lexers with a context, or with rules of their own for each instance, are left as they are.
    if "_tokens" in vars(type(lexer)) and "_tokens" not in vars(lexer) and not isinstance(lexer, ExtendedRegexLexer):
        vars(lexer)["_tokens"] = _indexed(type(lexer), get_ident())


@lru_cache(maxsize=256)
def _indexed(kind: type, _thread: int) -> dict[str, list[Rule]]:
    """One for each thread, since lexing writes to it."""
    return {name: _counting(rules) for name, rules in vars(kind)["_tokens"].items()}


def _counting(rules: list[Rule]) -> list[Rule]:
    if len(rules) < _FEWEST_RULES:
        return rules
    visits = 0

    def count(text: str, position: int) -> None:
        nonlocal visits
        visits += 1
        if visits == _VISITS_BEFORE_JOINING:
            _join(rules, tried)
            tried[0][0](text, position)

    tried: list[Rule] = [(count, None, None), *rules]
    return tried


def _join(rules: list[Rule], tried: list[Rule]) -> None:
    """Leaves two entries in `tried`. The first never matches, but puts the rule that will in the second."""
    patterns = [getattr(match, "__self__", None) for match, _, _ in rules]
    joinable = [each for each in patterns if isinstance(each, re.Pattern) and not _REFERS_BACK.search(each.pattern)]
    if len(joinable) < len(rules):
        tried[0] = _NEVER
        return
    find = re.compile("|".join(f"{_with_own_flags(each)}()" for each in joinable)).match
    by_last_group: dict[int | None, Rule] = {}
    groups = 0
    for pattern, rule in zip(joinable, rules, strict=True):
        by_last_group[groups := groups + pattern.groups + 1] = rule

    def choose(text: str, position: int) -> None:
        found = find(text, position)
        tried[1] = by_last_group[found.lastindex] if found else _NEVER

    tried[:] = [(choose, None, None), _NEVER]


def _with_own_flags(pattern: re.Pattern[str]) -> str:
    flags = "".join(letter for letter, flag in _FLAGS.items() if pattern.flags & flag)
    source = re.sub(r"^(\s*\(\?[aimsux]+\))+" if "x" in flags else r"^(\(\?[aimsux]+\))+", "", pattern.pattern)
    # In a verbose pattern, a last comment would take the closing bracket with it.
    return f"(?{flags}:{source}\n)" if "x" in flags else f"(?{flags}:{source})"
