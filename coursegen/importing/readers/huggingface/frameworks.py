"""Svelte's `{#if fw === 'pt'}`, with which a page differs by framework."""

import re
from itertools import pairwise

from coursegen.importing.markdown.blocks import Block
from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.mdx.elements import between, lines_in, outside_code

NAMES = {"pt": "PyTorch", "tf": "TensorFlow", "jax": "JAX"}
OPENING = re.compile(r"\{#if\s[^{}]*\}")
LATER_MARK = re.compile(r"\{([:#]else[^{}]*|/if)\}")

_MARK = r"\{(?:#if\s[^{}]*|:else[^{}]*|/if)\}"
_OTHER = {"PyTorch": "TensorFlow", "TensorFlow": "PyTorch"}


def to_end_of_switch(opening: re.Match[str], following: list[str]) -> int:
    text = "\n".join([opening.string, *following])
    return text.count("\n", 0, _marks(text)[-1].end())


def branches(block: Block) -> tuple[dict[str, list[Line]], list[Line]]:
    """By their labels; and what follows the switch on its last line."""
    lines = lines_in(block)
    text = text_of(lines)
    marks = _marks(text)
    found: dict[str, list[Line]] = {}
    label = ""
    for mark, following in pairwise(marks):
        if mark[0] != "{/if}":
            label = _label(mark[0], label)
            branch = between(lines, mark.end(), following.start())
            found[label] = [*found.get(label, []), *block.line.saying(""), *branch]
    return found, between(lines, marks[-1].end(), len(text))


def _marks(text: str) -> list[re.Match[str]]:
    """Of the switch that `text` starts with, and of any that follow it directly.

    One that is never closed takes all of the text.
    """
    marks = []
    depth = 0
    for mark in outside_code(_MARK, text):
        depth += mark[0].startswith("{#if")
        if depth == 1:
            marks.append(mark)
        depth -= mark[0] == "{/if}"
        if depth == 0 and not OPENING.match(text[mark.end() :].lstrip()):
            return marks
    return [*marks, *re.finditer(r"\Z", text)]


def _label(mark: str, previous: str) -> str:
    if named := re.search(r"""===?\s*["'](\w+)["']""", mark):
        return NAMES.get(named[1], named[1])
    if condition := re.search(r"if\s+(.+)\}", mark):
        return condition[1]
    return _OTHER.get(previous, "…")
