"""Code without the words that a translator may change: comments, strings and the text of markup."""

from functools import lru_cache

from pygments.token import Token

from coursegen.markup.highlight import lexer_for
from coursegen.model.limits import MAX_HIGHLIGHTED_CHARACTERS

_PROSE_LANGUAGES = frozenset(
    {"Markdown", "reStructuredText", "Text only", "TeX", "Diff", "Gettext Catalog"}
)
_MARKUP_LANGUAGES = frozenset({"HTML", "XML", "JSX", "TSX", "Vue"})
_WORDS = frozenset(
    {Token.Comment, Token.String, Token.Literal.Scalar, Token.Generic.Output, Token.Name.Entity}
)


@lru_cache(maxsize=256)
def code_skeleton(code: str, language: str) -> list[tuple[str, str]]:
    """Each line that holds more than words: what is left of it, and the line as typed. Plain text has none."""
    lexer = lexer_for(language.lower()) if len(code) <= MAX_HIGHLIGHTED_CHARACTERS else None
    if lexer is None or lexer.name in _PROSE_LANGUAGES:
        return []
    typed = code.split("\n")
    kept = [""] * (len(typed) + 1)
    line = statement = fields = 0
    for _, kind, text in lexer.get_tokens_unprocessed(code + "\n"):
        # A translation may reorder the fields of an f-string.
        if kind is Token.String.Interpol:
            fields = max(0, fields + text.count("{") - text.count("}"))
        is_words = fields or (
            kind is not Token.Comment.Preproc and not _WORDS.isdisjoint(kind.split())
        )
        if not is_words and not (kind is Token.Text and lexer.name in _MARKUP_LANGUAGES):
            kept[min(statement, len(typed))] += "".join(text.split())
        line += text.count("\n")
        # What follows a string of several lines belongs to the line on which the string began.
        if Token.String not in kind.split():
            statement = line
    lines = [(rest, typed[index]) for index, rest in enumerate(kept[:-1]) if rest]
    if lexer.name == "Python":
        indents = sorted({_indent(text) for _, text in lines})
        lines = [(" " * indents.index(_indent(text)) + rest, text) for rest, text in lines]
    return [(rest, text.strip()) for rest, text in lines]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
