"""Lists that are numbered in any script's digits, and definition lists."""

from unicodedata import name

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from mdit_py_plugins.deflist import deflist_plugin

from coursegen.markup.markdown.blocks import State
from coursegen.markup.markdown.dispatch import BlockRuler

_INTERRUPTS = ["paragraph", "reference", "blockquote"]


def lists_plugin(parser: MarkdownIt) -> None:
    """It needs the `BlockParser`."""
    ruler = parser.block.ruler
    assert isinstance(ruler, BlockRuler)
    ruler.at("list", _list, {"alt": _INTERRUPTS})
    parser.use(deflist_plugin)
    definitions = ruler.by_name()["deflist"]

    def with_colon_only(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        """The plugin takes `~` for a marker too, which starts `~ 5 km`."""
        return (silent or _precedes_colon(state, line)) and definitions(state, line, end, silent)

    ruler.at("deflist", with_colon_only, {"alt": _INTERRUPTS})


def _list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    assert isinstance(state, State)
    if state.with_ascii_digits is state.typed:
        return list_block(state, line, end, silent)
    start = state.bMarks[line] + state.tShift[line]
    first_token = len(state.tokens)
    outer = state.src
    state.src = state.with_ascii_digits
    is_list = list_block(state, line, end, silent)
    state.src = outer
    if is_list and not silent and not state.typed[start].isascii():
        # The theme's `--digits` are the language's own, if it has any.
        style = f"list-style-type:var(--digits,{_counter_style(state.typed[start])})"
        state.tokens[first_token].attrSet("style", style)
    return is_list


def _counter_style(digit: str) -> str:
    """CSS names them as Unicode does, but for Persian. A browser that lacks one shows 0-9."""
    script = name(digit).split()[0].lower()
    return "persian" if script == "extended" else script


def _precedes_colon(state: StateBlock, term: int) -> bool:
    line = min(state.skipEmptyLines(term + 1), state.lineMax)
    return state.src.startswith(":", state.bMarks[line] + state.tShift[line])
