"""`{{#include}}` and its kin, which mdBook replaces wherever they stand, in code too."""

import posixpath
import re
from functools import partial

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.spelling import fenced
from coursegen.importing.source import joined

_INCLUDE = re.compile(
    r"\\(?P<escaped>\{\{#.*?\}\})"
    r"|\{\{\s*#(?P<kind>include|rustdoc_include|playground|playpen)\s+"
    r"(?P<file>[^\s:}]+)(?::(?P<part>[^\s}]*))?[^}]*\}\}"
)
_ANCHOR = re.compile(r"ANCHOR(?P<end>_END)?:\s*(?P<name>[\w-]+)")
_RANGE = re.compile(r"(?P<first>\d*)(?P<colon>:)?(?P<last>\d*)")


def with_includes(intake: Intake, lines: list[Line]) -> list[Line]:
    """One that cannot be had stays as it was typed."""
    return [new for line in lines for new in _expanded(intake, line)]


def _expanded(intake: Intake, line: Line) -> list[Line]:
    if "{{" not in line.text:
        return [line]
    pieces = [line._replace(text="")]
    done = 0
    for match in _INCLUDE.finditer(line.text):
        before = line.text[done : match.start()]
        first, *others = _replacement(intake, match, line) or line.saying("")
        pieces[-1] = first._replace(text=pieces[-1].text + before + first.text)
        # So that the lines stay within the list or quote of the first.
        indent = before if not before.strip(" >") else ""
        pieces += [other._replace(text=indent + other.text) for other in others]
        done = match.end()
    pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + line.text[done:])
    return pieces


def _replacement(intake: Intake, match: re.Match[str], at: Line) -> list[Line]:
    if match["escaped"]:
        return at.saying(match["escaped"])
    path = joined(posixpath.dirname(at.path), match["file"])
    lines = intake.include(path, at, partial(_wanted, intake, match, at))
    if lines is None:
        return at.saying(match[0])
    if match["kind"].startswith("play"):
        return fenced(at, "rust", {}, lines)
    return lines


def _wanted(intake: Intake, match: re.Match[str], at: Line, whole: list[Line]) -> list[Line]:
    part = match["part"] or ""
    if numbers := _RANGE.fullmatch(part):
        last = numbers["last"] if numbers["colon"] else numbers["first"]
        lines = whole[max(int(numbers["first"] or 1) - 1, 0) : int(last or len(whole))]
    else:
        lines = _anchored(whole, part)
    if part and not lines:
        intake.report.add(report.MISSING_PART, at)
    if match["kind"] == "rustdoc_include" and match["file"].endswith(".rs"):
        lines = _with_the_rest_hidden(lines, whole)
    return with_includes(intake, lines)


def _with_the_rest_hidden(shown: list[Line], whole: list[Line]) -> list[Line]:
    wanted = set(shown)
    lines = []
    for line in whole:
        if line in wanted:
            lines.append(line)
        elif not _ANCHOR.search(line.text):
            lines.append(line._replace(text=f"# {line.text}"))
    return lines


def _anchored(lines: list[Line], name: str) -> list[Line]:
    """Without the lines that mark this anchor or any other."""
    kept = []
    is_within = False
    for line in lines:
        anchor = _ANCHOR.search(line.text)
        if anchor and anchor["name"] == name:
            if anchor["end"] and is_within:
                break
            is_within = not anchor["end"]
        elif is_within and not anchor:
            kept.append(line)
    return kept
