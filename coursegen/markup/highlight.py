"""Syntax highlighting, with a few short classes that the theme colours."""

from functools import cache, lru_cache
from typing import Any

from pygments.lexer import Lexer
from pygments.token import Token

from coursegen.markup.bidi import escape_text, has_rtl, isolate_html
from coursegen.model.limits import MAX_HIGHLIGHTED_CHARACTERS

_CLASSES = {
    Token.Comment: "c",
    Token.Comment.Preproc: "k",
    Token.Keyword: "k",
    Token.Keyword.Constant: "m",
    Token.Operator.Word: "k",
    Token.String: "s",
    Token.Number: "m",
    Token.Name.Builtin: "nb",
    Token.Name.Exception: "nb",
    Token.Name.Function: "nf",
    Token.Name.Class: "nf",
    Token.Name.Decorator: "nf",
    Token.Name.Tag: "k",
    Token.Name.Attribute: "nb",
    Token.Name.Variable: "nb",
    Token.Generic.Prompt: "c",
    Token.Generic.Heading: "nf",
    Token.Generic.Subheading: "nf",
    Token.Generic.Inserted: "gi",
    Token.Generic.Deleted: "gd",
    Token.Generic.Error: "gd",
}
_PLAIN = frozenset({"", "text", "txt", "plain", "plaintext", "output", "error", "raw"})


@lru_cache(maxsize=256)
def highlight(code: str, language: str) -> str:
    """Escaped HTML with exactly the text of `code`. Translations share most listings, hence the cache."""
    return _as_html(_runs(code, language), bool(has_rtl(code)))


def highlight_lines(code: str, language: str) -> list[str]:
    lines: list[list[tuple[str, str]]] = [[]]
    for style, text in _runs(code, language):
        first, *others = text.split("\n")
        lines[-1].append((style, first))
        lines += [[(style, other)] for other in others]
    return [_as_html(line, True) for line in lines]


def _as_html(runs: list[tuple[str, str]], may_have_rtl: bool) -> str:
    as_html = (lambda text: isolate_html(text, "ltr")) if may_have_rtl else escape_text
    return "".join(
        [
            f'<span class="{style}">{as_html(text)}</span>' if style else as_html(text)
            for style, text in runs
        ]
    )


def _runs(code: str, language: str) -> list[tuple[str, str]]:
    """The code, cut wherever its class changes."""
    lexer = _fresh_lexer(language.lower()) if len(code) <= MAX_HIGHLIGHTED_CHARACTERS else None
    if lexer is None:
        return [("", code)]
    runs, current, start, position = [], "", 0, 0
    # Only the lengths of the tokens are trusted, so a lexer that drops or adds text cannot change the code.
    for _, kind, text in lexer.get_tokens_unprocessed(code + "\n"):
        if (style := _class_of(kind)) != current:
            runs.append((current, code[start:position]))
            current, start = style, position
        position += len(text)
    runs.append((current, code[start:]))
    return [run for run in runs if run[1]]


@cache
def _class_of(kind: Any) -> str:
    return _CLASSES.get(kind) or (_class_of(kind.parent) if kind.parent else "")


def _fresh_lexer(language: str) -> Lexer | None:
    """Some lexers remember the last text that they read, which would make a page depend on the order of work."""
    if (known := lexer_for(language)) is None:
        return None
    return type(known)()


@cache
def lexer_for(language: str) -> Lexer | None:
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return None if language in _PLAIN else get_lexer_by_name(language)
    except ClassNotFound:
        return None
