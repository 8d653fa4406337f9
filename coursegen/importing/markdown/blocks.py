"""Replaces fences and foreign blocks, at any depth of lists and quotes, but never within code."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.token import Token

from coursegen.importing.markdown.lines import Line, retyped, text_of
from coursegen.importing.markdown.parsing import INTERRUPTS, block_parser, line_text

_LIST_MARK = re.compile(r"[^\s>]")


class Block(NamedTuple):
    """What a rule has found, without the indent and marks of the lists and quotes around it."""

    match: re.Match[str]
    line: Line  # the first
    body: list[Line]  # those that its extent took, with any closing line


class Fence(NamedTuple):
    """A fenced block of code."""

    info: str
    line: Line  # the opening one
    code: list[Line]


Extent = Callable[[re.Match[str], list[str]], int]
"""Given a block's opening and the lines after it, how many of those belong to it."""


def one_line(_opening: re.Match[str], _following: list[str]) -> int:
    return 0


def indented(_opening: re.Match[str], following: list[str]) -> int:
    """The lines that are indented by four spaces."""
    taken = 0
    for count, text in enumerate(following, 1):
        if text.startswith(("    ", "\t")) and text.strip():
            taken = count
        elif text.strip():
            break
    return taken


def until(closing: str) -> Extent:
    """Up to the first line in which a pattern is found, which may be the opening one.

    A block that is never closed is only its opening line.
    """
    search = re.compile(closing).search

    def extent(opening: re.Match[str], following: list[str]) -> int:
        lines = [opening.string, *following]
        return next((count for count, text in enumerate(lines) if search(text)), 0)

    return extent


class BlockRule(NamedTuple):
    """`convert` gives the lines that take a block's place, or None to leave it as it is."""

    opening: re.Pattern[str]  # matched at the start of a line
    convert: Callable[[Block], list[Line] | None]
    extent: Extent = one_line


FenceRule = Callable[[Fence], list[Line] | None]


def rewrite_blocks(
    lines: list[Line], rules: Sequence[BlockRule], on_fence: FenceRule | None = None
) -> list[Line]:
    """A rule whose block holds Markdown calls this again for that."""
    rewritten: list[Line] = []
    done = 0
    for token in _parser().parse(text_of(lines) + "\n", {"rules": rules}):
        if token.type not in ("foreign", "fence") or not token.map:
            continue
        start, end = token.map
        replacement = _convert(token, lines[start:end], on_fence)
        if replacement is not None:
            rewritten += lines[done:start]
            rewritten += _within(token.meta["prefix"], replacement)
            done = end
    return rewritten + lines[done:]


def _convert(token: Token, typed: list[Line], on_fence: FenceRule | None) -> list[Line] | None:
    first = typed[0]
    if token.type == "foreign":
        rule: BlockRule = token.meta["rule"]
        body = [
            line._replace(text=text)
            for line, text in zip(typed[1:], token.meta["body"], strict=True)
        ]
        return rule.convert(Block(token.meta["match"], first, body))
    if on_fence is None:
        return None
    code = []
    if token.content:
        code = retyped(typed[1:], token.content.removesuffix("\n"))
    return on_fence(Fence(token.info.strip(), first, code))


def _within(prefix: str, lines: list[Line]) -> list[Line]:
    """Puts lines back into their list or quote."""
    placed = []
    for line in lines:
        text = prefix + line.text
        if not line.text:
            text = text.rstrip()
        placed.append(line._replace(text=text))
        prefix = _LIST_MARK.sub(" ", prefix)
    return placed


@cache
def _parser() -> MarkdownIt:
    parser = block_parser()
    parser.block.ruler.at("fence", _fence, {"alt": INTERRUPTS})
    parser.block.ruler.before("fence", "foreign", _foreign, {"alt": INTERRUPTS})
    return parser


def _prefix(state: StateBlock, line: int) -> str:
    start = state.bMarks[line] + state.tShift[line]
    return state.src[state.src.rfind("\n", 0, start) + 1 : start]


def _fence(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    is_found = fence(state, start, limit, silent)
    if is_found and not silent:
        state.tokens[-1].meta["prefix"] = _prefix(state, start)
    return is_found


def _foreign(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    if state.is_code_block(start):
        return False
    text = line_text(state, start)
    for rule in state.env["rules"]:
        if match := rule.opening.match(text):
            if not silent:
                _push(state, start, limit, rule, match)
            return True
    return False


def _push(state: StateBlock, start: int, limit: int, rule: BlockRule, match: re.Match[str]) -> None:
    following = []
    if rule.extent is not one_line:
        for line in range(start + 1, limit):
            if state.sCount[line] < state.blkIndent and not state.isEmpty(line):
                break
            following.append(state.getLines(line, line + 1, state.sCount[start], False))
    body = following[: rule.extent(match, following)]
    state.line = start + 1 + len(body)
    token = state.push("foreign", "", 0)
    token.map = [start, state.line]
    token.meta = {"rule": rule, "match": match, "body": body, "prefix": _prefix(state, start)}
