"""A footnote that is defined twice shows both texts, where the library would keep the last."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.markdown.reading import reading_of
from coursegen.markup.markdown.tokens import first_line
from coursegen.model.codes import Code


def footnotes_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("footnote_tail", "footnotes_defined_twice", _join_namesakes)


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
