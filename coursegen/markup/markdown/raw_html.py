"""Raw HTML blocks: they end at a `:::` line, hold an SVG whole, and may have `markdown="1"`."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from coursegen.markup.markdown.tokens import html_token, inline_token
from coursegen.markup.tags import TooDeep
from coursegen.model.limits import MAX_MARKUP_DEPTH

# Elements whose content is taken whole, blank lines included.
_WHOLE = re.compile(
    r"<(?P<svg>svg)(?=[\s>])"
    r"""|<(?P<tag>[a-z][a-z0-9]*+)\s[^<>]*?\bmarkdown=["']?(?:1|block|span)\b[^<>]*+>""",
    re.IGNORECASE,
)
_HOLDS_INLINE = re.compile(
    r"p|h[1-6]|span|a|b|i|em|strong|small|label|summary|dt|caption|figcaption", re.IGNORECASE
)
_SVG_START = re.compile(r"<svg(\s|>|$)", re.IGNORECASE)
_TEXT_AFTER_SVG = re.compile(r"</svg>\s*[^\s<]")
# Blocks that CommonMark ends at a closing mark of their own, not at a blank line.
_SELF_ENDING = re.compile(r"<(!|\?|(pre|script|style|textarea)(\s|>|$))", re.IGNORECASE)


class _Open(NamedTuple):
    """An element that is taken whole, and how many of its name are still to be closed."""

    name: str
    depth: int


def raw_html_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at(
        "html_block", _raw_html, {"alt": ["paragraph", "reference", "blockquote"]}
    )


def _raw_html(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    if not state.src.startswith("<", state.bMarks[start] + state.tShift[start]):
        return False
    if silent or _SELF_ENDING.match(_line(state, start)):
        return html_block(state, start, limit, silent)
    if not _starts_block(state, start):
        return False
    state.line = _block_end(state, start, limit)
    _push_tokens(state, state.getLines(start, state.line, state.blkIndent, True), start)
    return True


def _starts_block(state: StateBlock, start: int) -> bool:
    # Within markdown="1", a line that holds only an inline tag, such as <img>, does not make the
    # next lines raw.
    may_be_raw = not state.env.get("markdown_depth") or html_block(state, start, start + 1, True)
    if may_be_raw and html_block(state, start, start + 1, False):
        state.tokens.pop()
        return True
    line = _line(state, start)
    return bool(_SVG_START.match(line)) and not _TEXT_AFTER_SVG.search(line)


def _push_tokens(state: StateBlock, text: str, first_line: int) -> None:
    """Raw HTML, and between its pieces the parsed content of each `markdown="1"` element."""

    def line_at(position: int) -> int:
        return first_line + text.count("\n", 0, position)

    pushed = 0
    searched = 0
    while opening := _WHOLE.search(text, searched):
        searched, _ = _scan(text, opening.end(), _opened_by(opening))
        if opening["tag"]:
            content = text[opening.end() : searched]
            state.tokens.append(html_token(text[pushed : opening.end()], line_at(pushed), 1))
            state.tokens += _content(state, opening["tag"], content, line_at(opening.end()))
            state.tokens.append(html_token("", line_at(searched), -1))
            pushed = searched
    state.tokens.append(html_token(text[pushed:], line_at(pushed)))


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _continues(state: StateBlock, line: int, limit: int) -> bool:
    return line < limit and (state.sCount[line] >= state.blkIndent or state.isEmpty(line))


def _block_end(state: StateBlock, start: int, limit: int) -> int:
    """The first blank or `:::` line that is outside every element that is taken whole."""
    line = start
    element = None
    while _continues(state, line, limit):
        text = _line(state, line)
        if line > start and _ends_block(text, element):
            break
        element = _open_after(text, element)
        line += 1
    return line


def _ends_block(text: str, element: _Open | None) -> bool:
    if element is None:
        return not text or text.startswith(":::")
    # An SVG that was never closed ends where Markdown resumes. Its styles may start with # too.
    return (
        element.name == "svg"
        and text.startswith((":::", "#", "```"))
        and not text.rstrip().endswith(("{", "}", ","))
    )


def _open_after(text: str, element: _Open | None) -> _Open | None:
    """The element that is open at the end of a line, given the one that was at its start."""
    offset = 0
    while True:
        if element is None:
            opening = _WHOLE.search(text, offset)
            if not opening:
                return None
            element = _opened_by(opening)
            offset = opening.end()
        offset, element = _scan(text, offset, element)
        if element:
            return element


def _scan(text: str, offset: int, element: _Open) -> tuple[int, _Open | None]:
    """Where the element's end tag starts; or else the text's end, and what is still open."""
    depth = element.depth
    tags = re.compile(rf"<(/?){element.name}(?=[\s>]|$)", re.IGNORECASE)
    for tag in tags.finditer(text, offset):
        is_end_tag = tag[1]
        depth += -1 if is_end_tag else 1
        if depth == 0:
            return tag.start(), None
    return len(text), _Open(element.name, depth)


def _opened_by(opening: re.Match[str]) -> _Open:
    name = opening["svg"] or opening["tag"]
    return _Open(name.lower(), 1)


def _blank_lines_before(text: str) -> int:
    return text.count("\n", 0, len(text) - len(text.lstrip()))


def _content(state: StateBlock, tag: str, markdown: str, first_line: int) -> list[Token]:
    if _HOLDS_INLINE.fullmatch(tag) or "\n" not in markdown:
        return [inline_token(markdown.strip(), first_line + _blank_lines_before(markdown))]
    indent = re.match(r"\s*\n([ \t]+)\S", markdown)
    if indent:
        markdown = re.sub(rf"(?m)^[ \t]{{1,{len(indent[1])}}}", "", markdown)
    depth = state.env.get("markdown_depth", 0)
    if depth >= MAX_MARKUP_DEPTH // 4:
        raise TooDeep
    state.env["markdown_depth"] = depth + 1
    tokens: list[Token] = []
    state.md.block.parse(markdown, state.md, state.env, tokens)
    state.env["markdown_depth"] = depth
    for token in tokens:
        if token.map:
            token.map = [line + first_line for line in token.map]
    return tokens
