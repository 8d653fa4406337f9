"""Raw HTML blocks: they end at a `:::` line, hold an SVG whole, and may have `markdown="1"` content."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from coursegen.markup.markdown.tokens import html_token, inline_token
from coursegen.markup.tags import TooDeep
from coursegen.model.limits import MAX_MARKUP_DEPTH

# Elements whose content is taken whole, blank lines included.
_WHOLE = re.compile(
    r"""<(?P<svg>svg)(?=[\s>])|<(?P<tag>[a-z][a-z0-9]*+)\s[^<>]*?\bmarkdown=["']?(?:1|block|span)\b[^<>]*+>""",
    re.IGNORECASE,
)
_HOLDS_INLINE = re.compile(
    r"p|h[1-6]|span|a|b|i|em|strong|small|label|summary|dt|caption|figcaption", re.IGNORECASE
)
_SVG_START = re.compile(r"<svg(\s|>|$)", re.IGNORECASE)


def raw_html_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at(
        "html_block", _raw_html, {"alt": ["paragraph", "reference", "blockquote"]}
    )


def _raw_html(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    if not state.src.startswith("<", state.bMarks[start] + state.tShift[start]):
        return False
    if silent:
        return html_block(state, start, limit, True)
    line = _line(state, start)
    if re.match(r"<(!|\?|(pre|script|style|textarea)(\s|>|$))", line, re.IGNORECASE):
        return html_block(state, start, limit, False)
    # Within markdown="1", a line that holds only an inline tag, such as <img>, does not make the next lines raw.
    may_be_raw = not state.env.get("markdown_depth") or html_block(state, start, start + 1, True)
    if may_be_raw and html_block(state, start, start + 1, False):
        state.tokens.pop()
    elif not _SVG_START.match(line) or re.search(r"</svg>\s*[^\s<]", line):
        return False

    state.line = end = _block_end(state, start, limit)
    text = state.getLines(start, end, state.blkIndent, True)

    def line_at(position: int) -> int:
        return start + text.count("\n", 0, position)

    position = offset = 0
    while match := _WHOLE.search(text, offset):
        close = _closing_offset(text, match)
        offset = len(text) if close is None else close
        if match["tag"]:
            state.tokens.append(html_token(text[position : match.end()], line_at(position), 1))
            state.tokens += _content(
                state,
                match["tag"],
                text[match.end() : offset],
                line_at(match.end()),
            )
            state.tokens.append(html_token("", line_at(offset), -1))
            position = offset
    state.tokens.append(html_token(text[position:], line_at(position)))
    return True


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _continues(state: StateBlock, line: int, limit: int) -> bool:
    return line < limit and (state.sCount[line] >= state.blkIndent or state.isEmpty(line))


def _block_end(state: StateBlock, line: int, limit: int) -> int:
    """The first blank or `:::` line that is outside every element that is taken whole."""
    start, name, depth = line, "", 0
    while _continues(state, line, limit):
        text = _line(state, line)
        if line > start and not depth and (not text or text.startswith(":::")):
            break
        if (
            name == "svg"
            and depth
            and text.startswith((":::", "#", "```"))
            and not text.rstrip().endswith(("{", "}", ","))
        ):
            break
        offset = 0
        while True:
            if not depth:
                if not (match := _WHOLE.search(text, offset)):
                    break
                name, depth, offset = (match["svg"] or match["tag"]).lower(), 1, match.end()
            close, depth = _scan(text, name, offset, depth)
            if close is None:
                break
            offset = close
        line += 1
    return line


def _scan(text: str, name: str, offset: int, depth: int) -> tuple[int | None, int]:
    for tag in re.compile(rf"<(/?){name}(?=[\s>]|$)", re.IGNORECASE).finditer(text, offset):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.start(), 0
    return None, depth


def _closing_offset(text: str, opening: re.Match[str]) -> int | None:
    return _scan(text, opening["svg"] or opening["tag"], opening.end(), 1)[0]


def _blank_lines_before(text: str) -> int:
    return text.count("\n", 0, len(text) - len(text.lstrip()))


def _content(state: StateBlock, tag: str, markdown: str, first_line: int) -> list[Token]:
    if _HOLDS_INLINE.fullmatch(tag) or "\n" not in markdown:
        return [inline_token(markdown.strip(), first_line + _blank_lines_before(markdown))]
    if indent := re.match(r"\s*\n([ \t]+)\S", markdown):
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
