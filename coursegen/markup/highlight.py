"""Syntax highlighting, with a few short classes that the theme colours."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter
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
_MOST_SPACES = 40
_SURPLUS_SPACES = re.compile(rf"\s{{{_MOST_SPACES}}}(\s+)(?=\s)")
_KIND_AND_TEXT = itemgetter(1, 2)
_WORTH_QUICKENING = 8000  # characters of code in one language
_lexed: Counter[type[Lexer]] = Counter()

_Run = tuple[str, str]
"""A class, which may be empty, and the text that has it. A plain tuple, since there are so many."""


@lru_cache(maxsize=256)
def highlight(code: str, language: str) -> str:
    """Escaped HTML with exactly the text of `code`. Cached, since translations share listings."""
    return _as_html(_runs(code, language), bool(has_rtl(code)))


@lru_cache(maxsize=256)
def highlight_lines(code: str, language: str) -> list[str]:
    """Like `highlight`, with each line's markup complete in itself."""
    lines: list[list[_Run]] = [[]]
    for style, text in _runs(code, language):
        first, *others = text.split("\n")
        lines[-1].append((style, first))
        lines += [[(style, other)] for other in others]
    return [_as_html(line, may_have_rtl=True) for line in lines]


def _as_html(runs: list[_Run], may_have_rtl: bool) -> str:
    escape = _isolated if may_have_rtl else escape_text
    pieces = []
    for style, text in runs:
        if style:
            pieces.append(f'<span class="{style}">{escape(text)}</span>')
        else:
            pieces.append(escape(text))
    return "".join(pieces)


def _isolated(text: str) -> str:
    return isolate_html(text, "ltr")


def _runs(code: str, language: str) -> list[_Run]:
    """The code, cut wherever its class changes."""
    known = lexer_for(language.lower())
    if known is None or len(code) > MAX_HIGHLIGHTED_CHARACTERS:
        return [("", code)]
    lexer = _fresh_lexer(type(known), len(code))
    runs = []
    current = ""
    start = 0
    position = 0
    # Only the tokens' lengths are trusted, so a lexer that drops or adds text changes no code.
    for kind, text in tokens_of(code, lexer):
        style = _class_of(kind)
        if style != current:
            runs.append((current, code[start:position]))
            current = style
            start = position
        position += len(text)
    runs.append((current, code[start:]))
    return [(style, text) for style, text in runs if text]


def tokens_of(code: str, lexer: Lexer) -> Iterator[tuple[Any, str]]:
    """Each token's kind and text, up to a last line break.

    Some lexers take time by the square of a run of spaces, so they are shown only the run's ends.
    """
    code += "\n"
    if _SURPLUS_SPACES.search(code):
        return _tokens_with_cut_spaces(code, lexer)
    return map(_KIND_AND_TEXT, lexer.get_tokens_unprocessed(code))


def _tokens_with_cut_spaces(code: str, lexer: Lexer) -> Iterator[tuple[Any, str]]:
    cuts = [run.span(1) for run in _SURPLUS_SPACES.finditer(code)][::-1]
    shortened = _SURPLUS_SPACES.sub(lambda run: run[0][:_MOST_SPACES], code)
    end = 0
    for _, kind, text in lexer.get_tokens_unprocessed(shortened):
        start = end
        end += len(text)
        while cuts and cuts[-1][0] <= end:
            cut_start, cut_end = cuts.pop()
            end += cut_end - cut_start
        yield kind, code[start:end]


@cache
def _class_of(kind: Any) -> str:
    if kind in _CLASSES or not kind.parent:
        return _CLASSES.get(kind, "")
    return _class_of(kind.parent)


def _fresh_lexer(known: type[Lexer], length: int) -> Lexer:
    """Some lexers remember their last text, which would make a page depend on the order of work."""
    _lexed[known] += length
    if _lexed[known] > _WORTH_QUICKENING:
        return quick_lexer(known)()
    return known()


@cache
def quick_lexer(known: type[Lexer]) -> type[Lexer]:
    """It gives the same colours in a third of the time, but takes time to make."""
    from coursegen.markup.quick_lexers import quickened

    return quickened(known, lambda kind: not _class_of(kind))


@cache
def lexer_for(language: str) -> Lexer | None:
    """None for plain text, and for a language that Pygments does not know."""
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    if language in _PLAIN:
        return None
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None
