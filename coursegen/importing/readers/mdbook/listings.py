"""Blocks of code: their attributes, and the lines that a book hides."""

import re
from itertools import count

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.blocks import Fence
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.spelling import fenced
from coursegen.importing.readers.mdbook.book import Book
from coursegen.importing.readers.mdbook.hidden import CodeLine, with_hidden_kept
from coursegen.importing.source import as_map
from coursegen.markup.options import parse_options

_DRAWING = "Figures that a plugin drew; the code or text that they were drawn from is shown"

# They tell the playground and `mdbook test` what to do, and a reader never saw them.
_FOR_RUNNING = re.compile(
    r"editable|noplay(ground|pen)|ignore(-.*)?|no_run|should_panic|compile_fail|test_harness"
    r"|edition\d+|mdbook-runnable|hidelines|E\d+"
)
# Books that use ferris.js mark such code with a picture, and their prose relies on it.
_CAUTIONS = ("does_not_compile", "panics", "not_desired_behavior")
_TEXT_DRAWINGS = ("bob", "svgbob", "dot", "plantuml")
_RUST_HIDDEN = re.compile(r"\s*#( |$)")
_AQUASCOPE_HIDDEN = re.compile(r"^\s*#(?![\[!])")
_AQUASCOPE_MARK = re.compile(r"`(?:(?P<state>\[\])|\([^`]*\)|\{[^`]*\})`")


def listing(fence: Fence, book: Book, intake: Intake, title: str = "") -> list[Line] | None:
    """None if the fence needs no change."""
    losses = intake.report
    language, _, rest = re.sub(r"\s*,\s*", " ", fence.info).partition(" ")
    if _FOR_RUNNING.fullmatch(language):
        language, rest = "rust", f"{language} {rest}"
    typed = parse_options(rest)
    cautions = [name.replace("_", " ") for name in typed if name in _CAUTIONS]
    options = {}
    if title := " · ".join(filter(None, [title or typed.pop("title", ""), *cautions])):
        options["title"] = title
    if language == "aquascope":
        losses.add(_DRAWING, fence.line)
        return with_hidden_kept(intake, fence.line, "rust", options, _without_aquascope(fence.code))
    if language in _TEXT_DRAWINGS:
        losses.add(_DRAWING, fence.line)
        return fenced(fence.line, "text", options, fence.code)
    for name in typed:
        if name not in _CAUTIONS and not _FOR_RUNNING.fullmatch(name):
            losses.add(report.CODE_OPTION, fence.line, name)
    prefixes = as_map(as_map(book.html.get("code")).get("hidelines"))
    prefix = str(typed.get("hidelines") or prefixes.get(language, ""))
    code = [_unmarked(line, language, prefix) for line in fence.code]
    if fence.info == language and [each.line for each in code] == fence.code and not options:
        return None
    return with_hidden_kept(intake, fence.line, language, options, code)


def _unmarked(line: Line, language: str, prefix: str) -> CodeLine:
    if prefix:
        if line.text.lstrip().startswith(prefix):
            return CodeLine(line._replace(text=line.text.replace(prefix, "", 1)), True)
    elif language in ("rust", "rs"):
        if mark := _RUST_HIDDEN.match(line.text):
            return CodeLine(line._replace(text=line.text[mark.end() :]), True)
        line = line._replace(text=re.sub(r"^(\s*)##", r"\1#", line.text))
    return CodeLine(line, False)


def _without_aquascope(code: list[Line]) -> list[CodeLine]:
    """The prose names the places at which the state was drawn: L1, L2 and so on."""
    numbers = count(1)

    def label(mark: re.Match[str]) -> str:
        if mark["state"]:
            return f" /* L{next(numbers)} */ "
        return ""

    lines = []
    for line in code:
        text, marks = _AQUASCOPE_HIDDEN.subn("", _AQUASCOPE_MARK.sub(label, line.text).rstrip())
        lines.append(CodeLine(line._replace(text=text), is_hidden=marks > 0))
    return lines
