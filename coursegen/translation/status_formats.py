"""The status as a table, JSON, Markdown for a pull request, or an HTML heat map."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unicodedata import combining, east_asian_width

import msgspec

from coursegen.revisions.changes import Change
from coursegen.revisions.parts import SECTION
from coursegen.translation.status import Status

_SIGNS = {
    "source": "·",
    "current": "✓",
    "outdated": "↻",
    "untracked": "?",
    "missing": "✗",
    "no-source": "!",
}
_NAMES = {"further": "further reading", SECTION: "introduction"}


class Grid(NamedTuple):
    """One course's statuses: a row for each lesson, and a column for each language."""

    course: str
    languages: list[str]
    rows: dict[str, list[Status]]
    shares: list[str]  # for each language, how many of its translations are current


class _Lag(NamedTuple):
    """A lesson with the languages that lack the same changes, and those changes, in words."""

    name: str
    changes: str


def describe(change: Change) -> str:
    """A change in words, such as `section "Water" (added)`."""
    if change.change == "changed":
        return _part_name(change)
    return f"{_part_name(change)} ({change.change})"


def _part_name(change: Change) -> str:
    kind, _, name = change.part.partition(":")
    if change.part in _NAMES:
        return _NAMES[change.part]
    if not name:
        return kind
    if change.part.startswith(SECTION):
        return f'section "{change.heading or name}"'
    if kind == "checkpoint":
        name = name.replace(":", ", question ")
    return f"{kind.replace('-', ' ')} {name}"


def as_json(statuses: list[Status]) -> str:
    return msgspec.json.format(msgspec.json.encode(statuses)).decode()


def as_table(statuses: list[Status]) -> str:
    """For a terminal."""
    lines = []
    for grid in _grids(statuses):
        table = [[grid.course, *grid.languages]]
        for lesson, row in grid.rows.items():
            table.append([f"  {lesson}", *(status.state for status in row)])
        lines += _in_columns(table)
        lines.append("")
    lags = _lags(statuses)
    if lags:
        lines.append("Changed in the source:")
        lines += [f"  {lag.name}: {lag.changes}" for lag in lags]
        lines.append("")
    lines.append(_totals(statuses))
    return "\n".join(lines)


def as_markdown(statuses: list[Status]) -> str:
    """For a comment on a pull request."""
    lines = ["## Translations", "", _totals(statuses), ""]
    lags = _lags(statuses)
    if lags:
        lines += ["Changed in the source:", ""]
        lines += [f"- **{_literal(lag.name)}**: {_literal(lag.changes)}" for lag in lags]
        lines.append("")
    for grid in _grids(statuses):
        header = ["Lesson", *grid.languages]
        table = [header, ["---"] * len(header)]
        for lesson, row in grid.rows.items():
            states = [f"{_SIGNS[status.state]} {status.state}" for status in row]
            table.append([_literal(lesson), *states])
        lines += [f"### {_literal(grid.course)}", ""]
        lines += [f"| {' | '.join(cells)} |" for cells in table]
        lines.append("")
    return "\n".join(lines).rstrip()


def as_html(statuses: list[Status]) -> str:
    """A heat map, as one page that needs no other file."""
    from jinja2 import StrictUndefined, Template

    source = Path(__file__).with_name("heat_map.html").read_text("utf-8")
    template = Template(
        source, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page: str = template.render(
        grids=_grids(statuses), totals=_totals(statuses), signs=_SIGNS, describe=describe
    )
    return page


FORMATS = {"table": as_table, "json": as_json, "markdown": as_markdown, "html": as_html}


def _grids(statuses: list[Status]) -> list[Grid]:
    courses: dict[str, dict[str, list[Status]]] = {}
    for status in statuses:
        rows = courses.setdefault(status.course, {})
        rows.setdefault(status.lesson, []).append(status)
    grids = []
    for course, rows in courses.items():
        columns = list(zip(*rows.values(), strict=True))
        languages = [column[0].lang for column in columns]
        shares = [_share_current(column) for column in columns]
        grids.append(Grid(course, languages, rows, shares))
    return grids


def _share_current(column: tuple[Status, ...]) -> str:
    counts = Counter(status.state for status in column)
    due = counts.total() - counts["source"] - counts["no-source"]
    if not due:
        return ""
    return f"{counts['current']} of {due}"


def _lags(statuses: list[Status]) -> list[_Lag]:
    languages: dict[tuple[str, str], list[str]] = {}
    for status in statuses:
        if status.changes:
            lesson = f"{status.course}/{status.lesson}"
            changes = "; ".join(map(describe, status.changes))
            languages.setdefault((lesson, changes), []).append(status.lang)
    return [
        _Lag(f"{lesson} ({', '.join(codes)})", changes)
        for (lesson, changes), codes in languages.items()
    ]


def _totals(statuses: list[Status]) -> str:
    counts = Counter[str](status.state for status in statuses if status.state != "source")
    totals = (
        f"{counts[state]:,} {state.replace('no-', 'without a ')}"
        for state in _SIGNS
        if counts[state]
    )
    return (", ".join(totals) or "No translations") + "."


def _literal(text: str) -> str:
    """An author's words must not link, mention anyone or break the table."""
    one_line = " ".join(text.split())
    escaped = re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", one_line)
    return escaped.replace("@", "@\u2060")


def _in_columns(table: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) + 2 for column in zip(*table, strict=True)]
    lines = []
    for cells in table:
        line = ""
        for cell, width in zip(cells, widths, strict=True):
            line += cell + " " * (width - _width(cell))
        lines.append(line.rstrip())
    return lines


def _width(text: str) -> int:
    """In a terminal's columns."""
    spacing = [character for character in text if not combining(character)]
    wide = [character for character in spacing if east_asian_width(character) in ("W", "F")]
    return len(spacing) + len(wide)
