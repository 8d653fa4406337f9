"""`:::name Title` blocks, as elements that the HTML pass hands to their directives.

Opening and closing lines are found like any other block and paired afterwards, so that the number
of colons never matters and a `:::` inside a code fence is just code.
"""

import re
from html import escape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.markdown.reading import Reading, reading_of
from coursegen.markup.markdown.tokens import first_line, html_token, inline_token
from coursegen.model.codes import Code

# In the `meta` of a block's first and last tokens, with its name.
OPENS = "opens"
CLOSES = "closes"

_COLON_LINE = re.compile(r":{3,}+[ \t]*+(?:\{?\.?(?P<name>\w[\w-]*+)\}?(?P<title>.*))?$")
_OPTIONS = re.compile(r"""(?:^|(?<=[\s\]]))\{((?>(?:[^{}"']|"[^"]*+"|'[^']*+')*))\}$""")


class _Open(NamedTuple):
    level: int  # of the lists and quotes around it
    line: int
    name: str


def containers_plugin(parser: MarkdownIt) -> None:
    """A `colon_line` token has the name as `info`, and the title as `content`."""
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("fence", "colon_line", _colon_line, {"alt": interrupts})
    parser.core.ruler.after("block", "containers", _pair_containers)


def _colon_line(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(":::", start) or state.is_code_block(line):
        return False
    match = _COLON_LINE.match(state.src[start : state.eMarks[line]])
    if match is None:
        return False
    if not silent:
        token = state.push("colon_line", "", 0)
        token.info = match["name"] or ""
        token.content = _bare_title(match["title"] or "")
        token.map = [line, line + 1]
        state.line = line + 1
    return True


def _bare_title(title: str) -> str:
    """Without the colons that may follow it, or the brackets that may stand around it."""
    title = title.strip()
    if title.endswith(":::"):
        title = title.rstrip(": \t")
    if title.startswith("[") and title.endswith("]"):
        return title[1:-1]
    return title


def _pair_containers(state: StateCore) -> None:
    reading = reading_of(state.env)
    if reading and ":::" in state.src:
        state.tokens = _Pairer(reading, state.tokens).paired()


class _Pairer:
    def __init__(self, reading: Reading, tokens: list[Token]) -> None:
        self._reading = reading
        self._tokens = tokens
        self._paired: list[Token] = []
        self._open: list[_Open] = []
        self._level = 0
        self._closings_due = 0
        # A block with no content needs no closing line, and takes one only if others can spare it.
        names = [token.info for token in tokens if token.type == "colon_line"]
        self._spare_closings = names.count("") - sum(map(self._needs_closing, names))

    def _needs_closing(self, name: str) -> bool:
        return bool(name) and self._reading.directives.container(name).has_content

    def paired(self) -> list[Token]:
        follows_empty_block = False
        for token in self._tokens:
            is_colon_line = token.type == "colon_line"
            if not is_colon_line:
                self._level += token.nesting
                self._close_unclosed(above=self._level)
                self._paired.append(token)
            elif token.info:
                self._opening_line(token)
            else:
                self._closing_line(token, follows_empty_block)
            is_opening = is_colon_line and bool(token.info)
            follows_empty_block = is_opening and not self._needs_closing(token.info)
            # A closing line that is indented into a list takes effect when the list ends.
            while self._closings_due and self._open and self._open[-1].level == self._level:
                self._close()
                self._closings_due -= 1
        self._close_unclosed(above=-1)
        return self._paired

    def _opening_line(self, token: Token) -> None:
        name = token.info
        line = first_line(token)
        directive = self._reading.directives.container(name)
        title = token.content
        argument = ""
        if not directive.has_content:
            argument = title
            title = ""
        elif directive.takes_options and (options := _OPTIONS.search(title)):
            title = _bare_title(title[: options.start()])
            argument = options[1]
        # An `aside`, because a stray `</div>` inside would close a `div`.
        opening = f'<aside data-directive="{escape(name)}" data-argument="{escape(argument)}">'
        self._paired.append(html_token(opening, line))
        self._paired[-1].meta[OPENS] = name
        if title:
            self._paired.append(html_token("<p data-title>", line))
            self._paired.append(inline_token(title, line))
            self._paired.append(html_token("</p>", line))
        self._paired.append(html_token("\n", line))
        self._open.append(_Open(self._level, line, name))
        if not directive.has_content:
            self._close()

    def _closing_line(self, token: Token, follows_empty_block: bool) -> None:
        if follows_empty_block and self._spare_closings > 0:
            self._spare_closings -= 1
        elif len(self._open) > self._closings_due:
            self._closings_due += 1
        else:
            message = "This ':::' closes nothing."
            self._reading.warn(first_line(token), Code.UNBALANCED_BLOCK, message, "Remove it.")

    def _close(self) -> None:
        block = self._open.pop()
        self._paired.append(html_token("</aside>\n", block.line))
        self._paired[-1].meta[CLOSES] = block.name

    def _close_unclosed(self, above: int) -> None:
        while self._open and self._open[-1].level > above:
            block = self._open[-1]
            message = f"':::{block.name}' is never closed."
            self._reading.warn(block.line, Code.UNBALANCED_BLOCK, message, "End it with ':::'.")
            self._close()
