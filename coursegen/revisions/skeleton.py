"""Code without the words that a translator may change: comments, strings and the text of markup."""

from functools import lru_cache
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import Token

from coursegen.markup.highlight import lexer_for, tokens_of
from coursegen.model.limits import MAX_HIGHLIGHTED_CHARACTERS

_PROSE_LANGUAGES = frozenset(
    {"Markdown", "reStructuredText", "Text only", "TeX", "Diff", "Gettext Catalog"}
)
_MARKUP_LANGUAGES = frozenset({"HTML", "XML", "JSX", "TSX", "Vue"})
_WORDS = frozenset(
    {Token.Comment, Token.String, Token.Literal.Scalar, Token.Generic.Output, Token.Name.Entity}
)


class CodeLine(NamedTuple):
    """A line that holds more than words."""

    number: int  # from 0
    meaning: str  # what is left of it without them
    typed: str


@lru_cache(maxsize=256)
def code_skeleton(code: str, language: str) -> list[CodeLine]:
    """Plain text has no such lines."""
    lexer = lexer_for(language.lower())
    if lexer is None or lexer.name in _PROSE_LANGUAGES or len(code) > MAX_HIGHLIGHTED_CHARACTERS:
        return []
    typed = code.split("\n")
    meanings = _meanings(code, lexer)
    numbers = [number for number in range(len(typed)) if meanings[number]]
    if lexer.name == "Python":
        # Depth has meaning there, though its width has none.
        indents = sorted({_indent(typed[number]) for number in numbers})
        for number in numbers:
            meanings[number] = " " * indents.index(_indent(typed[number])) + meanings[number]
    return [CodeLine(number, meanings[number], typed[number].strip()) for number in numbers]


def _meanings(code: str, lexer: Lexer) -> list[str]:
    """Each line without its words and spaces."""
    meanings = [""] * (code.count("\n") + 2)
    line = 0
    statement_line = 0
    open_fields = 0
    for kind, text in tokens_of(code, lexer):
        # A translation may reorder the fields of an f-string.
        if kind is Token.String.Interpol:
            open_fields = max(0, open_fields + text.count("{") - text.count("}"))
        is_words = kind is not Token.Comment.Preproc and not _WORDS.isdisjoint(kind.split())
        is_markup_text = kind is Token.Text and lexer.name in _MARKUP_LANGUAGES
        if not (open_fields or is_words or is_markup_text):
            meanings[min(statement_line, len(meanings) - 1)] += "".join(text.split())
        line += text.count("\n")
        # What follows a string of several lines belongs to the line on which the string began.
        if Token.String not in kind.split():
            statement_line = line
    return meanings


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
