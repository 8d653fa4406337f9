"""Tokens that the dialect's rules make. `line` counts from 0, as in the parser's own."""

from markdown_it.token import Token


def html_token(html: str, line: int, nesting: int = 0) -> Token:
    """Raw HTML. `nesting` is 1 if the tokens after it lie inside it, and -1 where those end."""
    token = Token("html_block", "", 0, content=html, map=[line, line + 1])
    token.nesting = nesting  # type: ignore[assignment]
    return token


def inline_token(markdown: str, line: int) -> Token:
    """Text that is yet to be parsed."""
    return Token("inline", "", 0, content=markdown, children=[], map=[line, line + 1])


def first_line(token: Token) -> int:
    """Of a block's token."""
    return (token.map or [0])[0]
