"""Footnotes. One that is defined twice shows both texts, where the library would keep the last."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_ref

from coursegen.markup.markdown.reading import reading_of
from coursegen.markup.markdown.tokens import first_line
from coursegen.model.codes import Code

_CITATION = re.compile(r"\[\^[^ \n\]]{1,200}+\]")


def footnotes_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("footnote_ref", _citation)
    parser.core.ruler.before("footnote_tail", "footnotes_defined_twice", _join_namesakes)


def _citation(state: StateInline, silent: bool) -> bool:
    """From each `[^` that is never closed, the library would read to the end of the line."""
    return bool(_CITATION.match(state.src, state.pos)) and footnote_ref(state, silent)


def _join_namesakes(state: StateCore) -> None:
    reading = reading_of(state.env)
    if reading is None or "[^" not in state.src:
        return
    body: list[Token] = []
    notes: dict[str, list[Token]] = {}
    current = body
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            label = token.meta["label"]
            if label in notes:
                message = f"The footnote '{label}' is defined twice, so it shows both texts."
                hint = "Give each footnote its own label."
                reading.warn(first_line(token), Code.DUPLICATE_ANCHOR, message, hint)
            current = notes.setdefault(label, [token])
        elif token.type == "footnote_reference_close":
            current = body
        else:
            current.append(token)
    for tokens in notes.values():
        body += [*tokens, Token("footnote_reference_close", "", -1)]
    state.tokens = body
