"""Tries, at each place in a text, only the rules that can start with the character there.

The library would try them all. The choice is made from the rules that are registered when a text
is parsed, and one that is not listed here is tried everywhere.
"""

import re
from collections.abc import Callable
from typing import Any

from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

Rule = Callable[..., Any]

INLINE_STARTS = {
    "newline": "\n",
    "escape": "\\",
    "backticks": "`",
    "strikethrough": "~",
    "emphasis": "*_",
    "link": "[",
    "footnote_ref": "[",
    "image": "!",
    "spaced_image": "!",
    "image_attributes": "{",
    "autolink": "<",
    "html_inline": "<",
    "entity": "&",
    "math_inline": "$\\",
    "bare_url": ":",
}
BLOCK_STARTS = {
    "colon_line": ":",
    "math_block": "$\\",
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+0",  # 0 stands for a digit of any script
    "footnote_def": "[",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}
# Plain text ends at a rule's sign, and a link's words at a bracket. Prose is full of `:` and `!`,
# so those count only where their rules need them.
_SIGNS = "".join(INLINE_STARTS.values())
_INLINE_STOPS = re.compile(rf"[{re.escape(_SIGNS)}\]](?<!:(?!//))(?<!!(?!\[))")
_NEED_A_SECOND_LINE = ("table", "lheading")
_CODE_INDENT = 4
_INTERRUPTED = ("paragraph", "reference", "blockquote", "list")


class _Choice(dict[str, list[Rule]]):
    """By character, the rules that can start there."""

    def __init__(self, rules: dict[str, Rule], starts: dict[str, str]) -> None:
        self._rules = rules
        self._starts = starts

    def __missing__(self, character: str) -> list[Rule]:
        sign = "0" if character.isdecimal() else character
        rules = [rule for name, rule in self._rules.items() if sign in self._starts.get(name, sign)]
        self[character] = rules
        return rules


class _Dispatching(Ruler[Any]):
    """Has another ruler's rules, and gives each chain of them out as one."""

    def __init__(self, original: Ruler[Any]) -> None:
        super().__init__()
        for name, rule in zip(original.get_active_rules(), original.getRules(""), strict=True):
            chains = [chain for chain in _INTERRUPTED if rule in original.getRules(chain)]
            self.push(name, rule, {"alt": chains})
        self._joined: dict[str, tuple[list[Rule], list[Rule]]] = {}

    def by_name(self, chain: str = "") -> dict[str, Rule]:
        """The active rules themselves."""
        in_chain = super().getRules(chain)
        named = zip(self.get_active_rules(), super().getRules(""), strict=True)
        return {name: rule for name, rule in named if rule in in_chain}

    def getRules(self, chainName: str = "") -> list[Rule]:
        rules = super().getRules(chainName)
        if chainName not in self._joined or self._joined[chainName][0] != rules:
            self._joined[chainName] = rules, [self._as_one(self.by_name(chainName))]
        return self._joined[chainName][1]

    def _as_one(self, rules: dict[str, Rule]) -> Rule:
        raise NotImplementedError


class BlockRuler(_Dispatching):
    """Chooses by a line's first character, its indent, and whether a blank line follows."""

    def _as_one(self, rules: dict[str, Rule]) -> Rule:
        indented = _Choice(rules, BLOCK_STARTS)
        starts = BLOCK_STARTS | {"code": ""}
        before_text = _Choice(rules, starts)
        before_blank = _Choice(rules, starts | dict.fromkeys(_NEED_A_SECOND_LINE, ""))

        def first_that_applies(state: StateBlock, line: int, end: int, silent: bool) -> bool:
            choice = before_text
            if state.sCount[line] >= _CODE_INDENT:
                choice = indented
            elif state.isEmpty(line + 1):
                choice = before_blank
            start = state.bMarks[line] + state.tShift[line]
            for rule in choice[state.src[start : start + 1]]:
                if rule(state, line, end, silent):
                    return True
            return False

        return first_that_applies


class InlineRuler(_Dispatching):
    """Chooses by the next character."""

    def __init__(self, original: Ruler[Any]) -> None:
        super().__init__(original)
        self._is_all_listed = False

    def stops(self) -> re.Pattern[str] | None:
        """Finds where plain text may end. None if there is a rule that may start anywhere."""
        self.getRules("")
        return _INLINE_STOPS if self._is_all_listed else None

    def _as_one(self, rules: dict[str, Rule]) -> Rule:
        choice = _Choice(rules, INLINE_STARTS)
        # The rule for text would only find that it has to stop.
        for sign in set(_SIGNS) - {":", "!"}:
            choice[sign] = [rule for rule in choice[sign] if rule is not rules.get("text")]
        self._is_all_listed = rules.keys() - INLINE_STARTS.keys() == {"text"}

        def first_that_applies(state: StateInline, silent: bool) -> bool:
            for rule in choice[state.src[state.pos]]:  # noqa: SIM110 (`any` is slower)
                if rule(state, silent):
                    return True
            return False

        return first_that_applies
