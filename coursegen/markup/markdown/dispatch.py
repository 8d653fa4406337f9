"""Tries, at each place in the text, only the rules that can start with the character there.

The parser would try them all. A rule that is not listed here is still tried everywhere.
"""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

Rules = list[Callable[..., bool]]

_INLINE_STARTS = {
    "newline": "\n", "escape": "\\", "backticks": "`", "strikethrough": "~", "emphasis": "*_", "link": "[",
    "image": "!", "footnote_ref": "[", "autolink": "<", "html_inline": "<", "entity": "&", "math_inline": "$",
    "image_attributes": "{",
}  # fmt: skip
_BLOCK_STARTS = {
    "colon_line": ":", "fence": "`~", "blockquote": ">", "hr": "*-_", "list": "*-+0123456789", "footnote_def": "[",
    "reference": "[", "html_block": "<", "heading": "#", "math_block": "$", "math_start": "",
}  # fmt: skip
_NEED_A_SECOND_LINE = ("table", "lheading")


def dispatch_plugin(parser: MarkdownIt) -> None:
    """Goes after every other plugin."""
    inline, other_inline = _by_first_character(parser.inline.ruler, _INLINE_STARTS)
    block, other_block = _by_first_character(parser.block.ruler, _BLOCK_STARTS)
    alone, other_alone = _by_first_character(
        parser.block.ruler, _BLOCK_STARTS | dict.fromkeys(_NEED_A_SECOND_LINE, "")
    )
    # Plain text need stop only where a rule can start, or a link's text can end.
    parser.inline.terminator_re = re.compile(f"[{re.escape(''.join(inline))}\\]]")

    def inline_rule(state: StateInline, silent: bool) -> bool:
        for rule in inline.get(state.src[state.pos], other_inline):  # noqa: SIM110
            if rule(state, silent):
                return True
        return False

    def block_rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        first = state.src[state.bMarks[line] + state.tShift[line]]
        rules = (
            alone.get(first, other_alone)
            if state.isEmpty(line + 1)
            else block.get(first, other_block)
        )
        for rule in rules:  # noqa: SIM110
            if rule(state, line, end, silent):
                return True
        return False

    parser.inline.ruler.push("dispatch", inline_rule)
    parser.inline.ruler.enableOnly("dispatch")
    # The block rules stay enabled, since they also say what may interrupt a paragraph.
    parser.block.ruler.before("table", "dispatch", block_rule)


def _by_first_character(
    ruler: Ruler[Any], starts: dict[str, str]
) -> tuple[dict[str, Rules], Rules]:
    named = list(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True))
    by_character = {
        character: [rule for name, rule in named if character in starts.get(name, character)]
        for character in "".join(starts.values())
    }
    return by_character, [rule for name, rule in named if name not in starts]
