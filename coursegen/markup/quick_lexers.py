"""Lexers that pass over uncoloured code in one step.

Pygments tries a state's patterns one by one at every name, space and bracket. A subclass puts one
more rule first. It is made of those same patterns, and goes on as long as the first of them to
match is one that colours nothing and keeps the state. So the colours cannot differ.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, count, groupby, takewhile
from typing import Any, NamedTuple

from pygments.lexer import Lexer, RegexLexer, combined, include, inherit, words
from pygments.token import Token

States = Mapping[str, list[Any]]

_WORTH_JOINING = 15  # rules in a state
_LEADING_FLAGS = re.compile(r"\(\?([ims]+)\)")
_GROUP_OR_REFERENCE = re.compile(
    r"\\(?P<reference>[1-9])|(?P<other>\\.|\[\^?\]?(?>(?:\\.|[^\]])*)\])|\((?!\?)", re.DOTALL
)
# Named groups, conditions and other flags would mean something else inside a longer pattern.
_stands_alone = re.compile(r"\(\?(?:P<(?!rule)|\(|[a-zA-Z]+\))").search


class _Rule(NamedTuple):
    pattern: str
    is_passed_over: bool


def quickened(known: type[Lexer], is_plain: Callable[[Any], bool]) -> type[Lexer]:
    """`is_plain` says which kinds of token may be joined."""
    if not issubclass(known, RegexLexer) or not _is_ordinary(known):
        return known
    states: States = known.get_tokendefs()  # type: ignore[no-untyped-call]
    shared = _shared_states(states)
    # Only the first long state, which is the main one. Such a pattern is slow to compile.
    for state in states:
        if state in shared:
            continue
        rules = list(_joinable_rules(states, state, is_plain))
        if len(rules) >= _WORTH_JOINING and (pattern := _first_if_plain(rules)):
            shortcut = (f"(?>{pattern}){{1,200}}", Token.Text)
            return type(known.__name__, (known,), {"tokens": {state: [shortcut, inherit]}})
    return known


def _is_ordinary(lexer: type[RegexLexer]) -> bool:
    """One with a loop of its own may look at each token again."""
    has_own_loop = lexer.get_tokens_unprocessed is not RegexLexer.get_tokens_unprocessed
    return not (has_own_loop or hasattr(lexer, "token_variants") or lexer.flags & re.VERBOSE)


def _shared_states(states: States) -> set[str]:
    """Those that are part of others, whose own rules a long step would pass over."""
    shared: set[str] = set()
    for rule in chain.from_iterable(states.values()):
        if isinstance(rule, include):
            shared.add(rule)
        elif isinstance(rule, tuple) and isinstance(rule[-1], combined):
            shared.update(rule[-1])
    return shared


def _joinable_rules(states: States, state: str, is_plain: Callable[[Any], bool]) -> Iterator[_Rule]:
    """A state's rules, up to the first that cannot be joined."""
    rules = takewhile(lambda rule: isinstance(rule, tuple), _rules_of(states, state))
    for number, (typed, action, *next_state) in enumerate(rules):
        if isinstance(typed, words):
            typed = typed.get()  # type: ignore[no-untyped-call]
        pattern = _enclosed(typed, f"rule{number}_")
        if _stands_alone(pattern):
            return
        yield _Rule(pattern, not next_state and not callable(action) and is_plain(action))


def _rules_of(states: States, state: str) -> Iterator[Any]:
    for rule in states[state]:
        if isinstance(rule, include):
            yield from _rules_of(states, rule)
        else:
            yield rule


def _enclosed(pattern: str, prefix: str) -> str:
    """In a group that holds its flags. Capturing is slow, so only groups that it cites do."""
    numbers = count(1)

    def respelt(found: re.Match[str]) -> str:
        if found["other"]:
            return found["other"]
        if found["reference"]:
            return f"(?P={prefix}{found['reference']})"
        number = next(numbers)
        if f"\\{number}" in pattern:
            return f"(?P<{prefix}{number}>"
        return "(?:"

    inner = _GROUP_OR_REFERENCE.sub(respelt, pattern)
    if flags := _LEADING_FLAGS.match(inner):
        return f"(?{flags[1]}:{inner[flags.end() :]})"
    return f"(?:{inner})"


def _first_if_plain(rules: list[_Rule]) -> str:
    """A pattern for what the first rule to match would take, which fails unless that is plain."""
    pattern = ""
    for is_passed_over, group in groupby(reversed(rules), lambda rule: rule.is_passed_over):
        choices = "|".join(rule.pattern for rule in reversed(list(group)))
        if is_passed_over and pattern:
            pattern = f"{choices}|{pattern}"
        elif is_passed_over:
            pattern = choices
        elif pattern:
            pattern = f"(?!{choices})(?:{pattern})"
    return pattern
