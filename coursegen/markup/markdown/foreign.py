"""Names other tools' markup, which readers would see as it was typed."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.markdown.reading import reading_of
from coursegen.markup.markdown.tokens import first_line
from coursegen.model.codes import Code

IMPORT_HINT = (
    "'coursegen import' converts courses from MkDocs, mdBook, MDX and notebooks. "
    "If the text is meant as typed, put it in backticks."
)
_INCLUDE = (
    r"(?<!\\)\{\{\s*#(?:include|rustdoc_include|playground|quiz)\b"  # mdBook
    r"|^--8<--|^\{[!*][ !>].*[!*]\}$"  # MkDocs' extensions
)
_IN_CODE = re.compile(_INCLUDE, re.MULTILINE)
_IN_PROSE = re.compile(
    rf"{_INCLUDE}"
    r"|^(?:!!!|\?\?\?\+?|////?) +[a-z][\w-]*(?= *$| +[\"|])"  # MkDocs' blocks
    r"|^=== +\""  # MkDocs' tabs
    r"|^\{[#:/]if\b|^\{:else\b"  # Svelte's conditions
    r"|^import .* from ['\"]"  # MDX
    r"|\{\{[<%] *\w+|\{% *\w.{0,200}%\}",  # Hugo's shortcodes, and Jekyll's tags
    re.MULTILINE,
)
# Looking for these is far quicker than the patterns, which can match only where one occurs.
_has_brace_sign = re.compile(r"\{(?:[{%!*]|[#/]if|:else)").search
_SIGNS = ("!!!", "???", "///", "=== ", "--8<", " from '", ' from "')
_CODE_SPAN = re.compile(r"(?<!`)(`++)[^`]++\1|\$[^$]+\$")


def foreign_plugin(parser: MarkdownIt) -> None:
    """Components such as `<Tip>` are tags, so `markup.tags` names those."""
    parser.core.ruler.after("block", "foreign", _report_foreign)


def _report_foreign(state: StateCore) -> None:
    reading = reading_of(state.env)
    if not reading or not _has_sign(state.src):
        return
    for token in state.tokens:
        if token.content and _has_sign(token.content) and (found := _foreign_in(token)):
            line = first_line(token) + found.string.count("\n", 0, found.start())
            line += token.type == "fence"
            typed = found.string[found.start() :].partition("\n")[0][:40]
            message = f"'{typed}' is another tool's markup, so it is shown as text."
            reading.warn(line, Code.FOREIGN_MARKUP, message, IMPORT_HINT)


def _has_sign(text: str) -> bool:
    return bool(_has_brace_sign(text)) or any(sign in text for sign in _SIGNS)


def _foreign_in(token: Token) -> re.Match[str] | None:
    if token.type == "inline":
        return _IN_PROSE.search(_CODE_SPAN.sub(_only_line_breaks, token.content))
    # A listing of Markdown may well be about such markup.
    if token.type == "fence" and not token.info.startswith(("md", "markdown", "text", "hbs")):
        return _IN_CODE.search(token.content)
    return None


def _only_line_breaks(found: re.Match[str]) -> str:
    return "…" + "\n" * found[0].count("\n")
