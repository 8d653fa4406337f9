"""`:::name Title` blocks: callouts, figures, tabs and quizzes.

Opening and closing lines are found like any other block and paired afterwards, so that the number of
colons never matters and a `:::` inside a code fence is just code.
"""

import re
from html import escape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.model.codes import Code

COLON_LINE = re.compile(r":{3,}+[ \t]*+(?:\{?\.?(?P<name>\w[\w-]*+)\}?(?P<title>.*))?$")


class _Open(NamedTuple):
    level: int
    line: int
    name: str
    closing: list[Token]


def containers_plugin(parser: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("fence", "colon_line", _colon_line, {"alt": interrupts})
    parser.core.ruler.after("block", "containers", _pair_containers)


def html_token(html: str, nesting: int = 0) -> Token:
    token = Token("html_block", "", 0, content=html)
    token.nesting = nesting  # type: ignore[assignment]
    return token


def inline_token(markdown: str) -> Token:
    return Token("inline", "", 0, content=markdown, children=[])


def _colon_line(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(":::", start) or state.is_code_block(line):
        return False
    if not (match := COLON_LINE.match(state.src[start : state.eMarks[line]])):
        return False
    if not silent:
        token = state.push("colon_line", "", 0)
        title = (match["title"] or "").strip()
        title = title.rstrip(": \t") if title.endswith(":::") else title
        title = title[1:-1] if title[:1] + title[-1:] == "[]" else title
        token.info, token.content, token.map = match["name"] or "", title, [line, line + 1]
        state.env["has_containers"] = True
        state.line = line + 1
    return True


def _pair_containers(state: StateCore) -> None:
    if "has_containers" not in state.env:
        return
    names = [token.info for token in state.tokens if token.type == "colon_line"]
    # `:::quiz` needs no closing line, and takes one only if the other containers can spare it.
    spare_closers = names.count("") - sum(name not in ("", "quiz") for name in names)
    paired: list[Token] = []
    stack: list[_Open] = []
    level = closes_due = 0
    follows_quiz = False

    def close_unclosed(above: int) -> None:
        while stack and stack[-1].level > above:
            unclosed = stack.pop()
            state.env["problems"].append(
                (
                    unclosed.line,
                    Code.UNBALANCED_BLOCK,
                    f"':::{unclosed.name}' is never closed.",
                    "End it with ':::'.",
                )
            )
            paired.extend(unclosed.closing)

    for token in state.tokens:
        if token.type != "colon_line":
            level += token.nesting
            close_unclosed(level)
            paired.append(token)
        elif token.info == "quiz":
            paired.append(html_token(f'<div data-questions="{escape(token.content)}"></div>\n'))
        elif token.info:
            opening, closing = _container(token.info, token.content)
            stack.append(_Open(level, (token.map or [0])[0], token.info, closing))
            paired += opening
        elif follows_quiz and spare_closers > 0:
            spare_closers -= 1
        elif len(stack) > closes_due:
            closes_due += 1
        else:
            state.env["problems"].append(
                (
                    (token.map or [0])[0],
                    Code.UNBALANCED_BLOCK,
                    "This ':::' closes nothing.",
                    "Remove it.",
                )
            )
        follows_quiz = token.type == "colon_line" and token.info == "quiz"
        # A closing line indented into a list takes effect when the list ends.
        while closes_due and stack and stack[-1].level == level:
            paired += stack.pop().closing
            closes_due -= 1
    close_unclosed(-1)
    state.tokens = paired


def _container(name: str, title: str) -> tuple[list[Token], list[Token]]:
    def titled(opening: str, closing: str) -> list[Token]:
        return [html_token(opening), inline_token(title), html_token(closing)] if title else []

    if name == "figure":
        return [html_token("<figure>\n")], [
            *titled("<figcaption>", "</figcaption>"),
            html_token("</figure>\n"),
        ]
    if name == "tabs":
        return [html_token('<div class="tabs">\n'), *titled("<p>", "</p>")], [
            html_token("</div>\n")
        ]
    opening = html_token(f'<aside class="callout callout-{escape(name)}">\n')
    return [opening, *titled('<p class="callout-title">', "</p>\n")], [html_token("</aside>\n")]
