"""Gives its line to each token whose element might be reported. See `markup.lines`."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.bidi import has_rtl
from coursegen.markup.lines import LINE_ATTRIBUTE, line_mark
from coursegen.markup.markdown.inline import POSITION
from coursegen.markup.markdown.reading import reading_of

_FAULTLESS = frozenset(
    """text softbreak hardbreak code_inline em_open em_close strong_open strong_close link_close
    paragraph_open paragraph_close list_item_open list_item_close inline""".split()  # noqa: SIM905
)
_HAVE_ATTRIBUTES = frozenset({"link_open", "fence", "heading_open"})


def line_marks_plugin(parser: MarkdownIt) -> None:
    """Its rule comes after all that move tokens about."""
    parser.core.ruler.push("line_marks", _mark_blocks)


def _mark_blocks(state: StateCore) -> None:
    reading = reading_of(state.env)
    if reading is None or not reading.marks_lines:
        return
    if "!" in state.src:
        _locate_exclamations(state.tokens)
    marked: list[Token] = []
    for token in state.tokens:
        if token.map and token.children:
            if len(token.children) > 1 or token.children[0].type != "text":
                token.children = _marked_children(token.children, token.content, token.map[0])
        elif token.map and token.type not in _FAULTLESS and not _renders_by_neighbours(token):
            _mark(token, token.map[0], marked)
        marked.append(token)
    state.tokens = marked


def _locate_exclamations(tokens: list[Token]) -> None:
    """Plain text is reported only for a `!` among right-to-left words, so its block gets a line."""
    for index, token in enumerate(tokens):
        if "!" in token.content and token.map and token.children and has_rtl(token.content):
            block = tokens[index - 1]
            if block.hidden:  # the paragraph of a tight list's item
                block = tokens[index - 2]
            if block.nesting == 1:
                _stamp(block, token.map[0])


def _renders_by_neighbours(token: Token) -> bool:
    """The renderer breaks lines around a container by the tokens beside it, so none may intrude."""
    return token.nesting != 0 and token.type not in ("heading_open", "html_block")


def _marked_children(children: list[Token], text: str, line: int) -> list[Token]:
    marked: list[Token] = []
    position = 0
    for child in children:
        if child.type not in _FAULTLESS:
            # A caption's tokens count from its own start, and so stay on their image's line.
            start = max(position, child.meta.get(POSITION, 0))
            line += text.count("\n", position, start)
            position = start
            _mark(child, line, marked)
        marked.append(child)
    return marked


def _mark(token: Token, line: int, before: list[Token]) -> None:
    """In the token itself if it can hold one, or else in one more of those `before` it."""
    if token.type == "heading_open" and not token.attrs:
        return
    if token.type in _HAVE_ATTRIBUTES:
        _stamp(token, line)
    elif token.type == "html_block":
        token.content = line_mark(line) + token.content
    else:
        before.append(Token("html_inline", "", 0, content=line_mark(line)))


def _stamp(token: Token, line: int) -> None:
    token.attrs = {LINE_ATTRIBUTE: line, **token.attrs}
