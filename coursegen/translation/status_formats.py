"""The status as a table, JSON, Markdown for a pull request, or an HTML heat map."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unicodedata import combining, east_asian_width

import msgspec

from coursegen.load.revision import SECTION, Change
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
    course: str
    languages: list[str]
    rows: dict[str, list[Status]]
    shares: list[str]  # for each language, how many of its translations are current


def describe(change: Change) -> str:
    kind, _, name = change.part.partition(":")
    if change.part in _NAMES or not name:
        what = _NAMES.get(change.part, kind)
    elif change.part.startswith(SECTION):
        what = f'section "{change.heading or name}"'
    else:
        what = f"{kind.replace('-', ' ')} {name.replace(':', ', question ') if kind == 'checkpoint' else name}"
    return what if change.change == "changed" else f"{what} ({change.change})"


def as_json(statuses: list[Status]) -> str:
    return msgspec.json.format(msgspec.json.encode(statuses)).decode()


def as_table(statuses: list[Status]) -> str:
    lines = []
    for grid in _grids(statuses):
        table = [[grid.course, *grid.languages]]
        table += [
            [f"  {lesson}", *(status.state for status in row)] for lesson, row in grid.rows.items()
        ]
        widths = [max(map(_width, column)) + 2 for column in zip(*table, strict=True)]
        for cells in table:
            padded = (
                cell + " " * (width - _width(cell))
                for cell, width in zip(cells, widths, strict=True)
            )
            lines.append("".join(padded).rstrip())
        lines.append("")
    if outdated := _outdated(statuses):
        lines += [
            "Changed in the source:",
            *(f"  {name}: {changes}" for name, changes in outdated),
            "",
        ]
    return "\n".join([*lines, _totals(statuses)])


def as_markdown(statuses: list[Status]) -> str:
    lines = ["## Translations", "", _totals(statuses), ""]
    if outdated := _outdated(statuses):
        lines += ["Changed in the source:", ""]
        lines += [
            *(f"- **{_literal(name)}**: {_literal(changes)}" for name, changes in outdated),
            "",
        ]
    for grid in _grids(statuses):
        table = [["Lesson", *grid.languages], ["---"] * (len(grid.languages) + 1)]
        for lesson, row in grid.rows.items():
            table.append(
                [_literal(lesson), *(f"{_SIGNS[status.state]} {status.state}" for status in row)]
            )
        lines += [
            f"### {_literal(grid.course)}",
            "",
            *(f"| {' | '.join(cells)} |" for cells in table),
            "",
        ]
    return "\n".join(lines).rstrip()


def as_html(statuses: list[Status]) -> str:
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
        courses.setdefault(status.course, {}).setdefault(status.lesson, []).append(status)
    grids = []
    for course, rows in courses.items():
        columns = list(zip(*rows.values(), strict=True))
        counts = [Counter(status.state for status in column) for column in columns]
        due = [count.total() - count["source"] - count["no-source"] for count in counts]
        shares = [
            f"{count['current']} of {total}" if total else ""
            for count, total in zip(counts, due, strict=True)
        ]
        grids.append(Grid(course, [column[0].lang for column in columns], rows, shares))
    return grids


def _outdated(statuses: list[Status]) -> list[tuple[str, str]]:
    """Languages that lag by the same changes share a line."""
    languages: dict[tuple[str, str], list[str]] = {}
    for status in statuses:
        if status.changes:
            changes = "; ".join(map(describe, status.changes))
            languages.setdefault((f"{status.course}/{status.lesson}", changes), []).append(
                status.lang
            )
    return [
        (f"{name} ({', '.join(langs)})", changes) for (name, changes), langs in languages.items()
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
    return re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", " ".join(text.split())).replace("@", "@\u2060")


def _width(text: str) -> int:
    return sum(
        0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text
    )
