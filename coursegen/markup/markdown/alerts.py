"""GitHub's `> [!NOTE]`, as the callout that an HTML record would have."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_TOKENS_IN_A_TITLE = 3


def alerts_plugin(parser: MarkdownIt) -> None:
    """The parser finds alerts itself."""
    parser.core.ruler.before("inline", "alert_titles", _drop_titles)
    parser.add_render_rule("alert_open", _render_opening)
    parser.add_render_rule("alert_close", lambda *_: "</aside>\n")


def _drop_titles(state: StateCore) -> None:
    """The parser titles alerts in English. With none, a callout gets one in the right language."""
    if "[!" not in state.src:
        return
    dropped: set[int] = set()
    for index, token in enumerate(state.tokens):
        if token.type == "alert_title_open":
            dropped.update(range(index, index + _TOKENS_IN_A_TITLE))
    state.tokens = [token for index, token in enumerate(state.tokens) if index not in dropped]


def _render_opening(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<aside class="callout callout-{tokens[index].info.lower()}">'
