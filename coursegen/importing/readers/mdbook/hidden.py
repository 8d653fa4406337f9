"""Keeps the lines of code that a book hides until its reader asks for them."""

import re
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line, text_of, trimmed
from coursegen.importing.markdown.spelling import fenced, line_ranges, set_aside
from coursegen.markup.excerpts import BadSelection, lines_of, region_of

_HIDDEN = "Hidden lines of code, which no reader can unfold now; kept in a comment or a file"
_SELECTORS: dict[str, Callable[[str, str], str]] = {"region": region_of, "lines": lines_of}


class CodeLine(NamedTuple):
    """Without any mark that hid it."""

    line: Line
    is_hidden: bool


def with_hidden_kept(
    intake: Intake, at: Line, language: str, options: dict[str, str], code: list[CodeLine]
) -> list[Line]:
    """A listing of the lines that were shown."""
    shown = [each.line for each in code if not each.is_hidden]
    if len(shown) == len(code):
        return fenced(at, language, options, shown)
    shown = trimmed(shown)
    hidden = [
        f"{number}: {each.line.text}"
        for number, each in enumerate(code, 1)
        if each.is_hidden and each.line.text.strip()
    ]
    if not hidden:
        return fenced(at, language, options, shown)
    intake.report.add(_HIDDEN, at, "")
    if excerpt := _excerpt(intake, at, code, shown):
        return fenced(at, language, excerpt | options, [])
    comment = set_aside("\n".join(["hidden lines of the code below, by number", *hidden]))
    return [*at.saying(comment), *fenced(at, language, options, shown)]


def _excerpt(intake: Intake, at: Line, code: list[CodeLine], shown: list[Line]) -> dict[str, str]:
    """The options that show just these lines, if the listing is all from one included file."""
    path, *others = {each.line.path for each in code}
    if others or path == at.path or not shown:
        return {}
    whole = intake.source.text(path)
    wanted = dedent(text_of(shown))
    selections = [("region", name) for name in re.findall(r"ANCHOR:\s*([\w-]+)", whole)]
    selections.append(("lines", line_ranges(line.number for line in shown)))
    for option, value in selections:
        with suppress(BadSelection):
            if _SELECTORS[option](whole, value).strip("\n") == wanted:
                return {"file": intake.add_asset(path, whole.encode()), option: value}
    return {}
