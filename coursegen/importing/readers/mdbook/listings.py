"""Blocks of code: their attributes, and the lines that a book hides."""

import re
from itertools import count

from coursegen.importing import report
from coursegen.importing.markdown.blocks import Fence
from coursegen.importing.markdown.lines import Line, trimmed
from coursegen.importing.markdown.spelling import fenced
from coursegen.importing.readers.mdbook.book import Book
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
_AQUASCOPE_HIDDEN = re.compile(r"\s*#(?![\[!])")
_AQUASCOPE_MARK = re.compile(r"`(?:(?P<state>\[\])|\([^`]*\)|\{[^`]*\})`")


def listing(fence: Fence, book: Book, losses: report.Report, title: str = "") -> list[Line] | None:
    """None if the fence needs no change."""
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
        return fenced(fence.line, "rust", options, _without_aquascope(fence.code))
    if language in _TEXT_DRAWINGS:
        losses.add(_DRAWING, fence.line)
        return fenced(fence.line, "text", options, fence.code)
    for name in typed:
        if name not in _CAUTIONS and not _FOR_RUNNING.fullmatch(name):
            losses.add(report.CODE_OPTION, fence.line, name)
    prefixes = as_map(as_map(book.html.get("code")).get("hidelines"))
    code = _shown(fence.code, language, str(typed.get("hidelines") or prefixes.get(language, "")))
    if fence.info == language and code == fence.code and not options:
        return None
    return fenced(fence.line, language, options, code)


def _shown(code: list[Line], language: str, prefix: str) -> list[Line]:
    if prefix:
        shown = [line for line in code if not line.text.lstrip().startswith(prefix)]
    elif language in ("rust", "rs"):
        shown = [
            line._replace(text=re.sub(r"^(\s*)##", r"\1#", line.text))
            for line in code
            if not _RUST_HIDDEN.match(line.text)
        ]
    else:
        return code
    if len(shown) < len(code):
        return trimmed(shown)
    return shown


def _without_aquascope(code: list[Line]) -> list[Line]:
    """The prose names the places at which the state was drawn: L1, L2 and so on."""
    numbers = count(1)

    def label(mark: re.Match[str]) -> str:
        if mark["state"]:
            return f" /* L{next(numbers)} */ "
        return ""

    labelled = [line._replace(text=_AQUASCOPE_MARK.sub(label, line.text).rstrip()) for line in code]
    return [line for line in labelled if not _AQUASCOPE_HIDDEN.match(line.text)]
