"""A shortcut past the inline parser, for text whose only markup is plain `code`, *emphasis* and **bold**.

Most prose is like that, and tokens for it are a tenth of a build. Anything less than obvious goes to the parser,
and a property test holds the two to the same result.
"""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.bidi import escape_text

_PLAIN = r"[^\n\\`*_~\[<&$\0\r]"
_WORD = r"[^\W_]"
_SPAN = re.compile(
    rf"`(?![ `])([^`\n\0\r]++)(?<! )`(?!`)|\*(\*?+)(?={_WORD})({_PLAIN}++)(?<={_WORD})\2\*(?!\*)",
)
_SIMPLE = re.compile(rf"(?:{_PLAIN}++|{_SPAN.pattern}|(?<={_WORD})_(?={_WORD})|(?<=\S)\n(?=\S))*")


def simple_html(markdown: str) -> str | None:
    match = _SIMPLE.match(markdown)
    return _SPAN.sub(_span_html, markdown) if match and match.end() == len(markdown) else None


def _span_html(span: re.Match[str]) -> str:
    if span[1]:
        return f"<code>{escape_text(span[1])}</code>"
    return f"<strong>{span[3]}</strong>" if span[2] else f"<em>{span[3]}</em>"


def parse_inlines(state: StateCore) -> None:
    """Takes the shortcut only when rendering: those who ask for tokens get them all."""
    is_rendering = "is_rendering" in state.env
    for token in state.tokens:
        if token.type != "inline":
            continue
        if is_rendering and (html := simple_html(token.content)) is not None:
            token.children = [Token("html_inline", "", 0, content=html)]
        else:
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])
