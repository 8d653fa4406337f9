"""The status as a table, JSON, Markdown for a pull request, or an HTML heat map."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from unicodedata import combining, east_asian_width

import msgspec

from coursegen.revisions.changes import Change
from coursegen.revisions.parts import SECTION
from coursegen.translation.edits import Edit, word_diff
from coursegen.translation.status import Status

_SIGNS = {
    "source": "·",
    "current": "✓",
    "outdated": "↻",
    "untracked": "?",
    "machine": "⚙",
    "missing": "✗",
    "no-source": "!",
}
_NAMES = {"further": "further reading", SECTION: "introduction"}
_PLAIN_DIFF = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
_MARKDOWN_DIFF = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


class Progress(NamedTuple):
    """Of one language, in words of the source."""

    words: int
    left: int

    @classmethod
    def of(cls, statuses: Iterable[Status]) -> "Progress":
        due = [status for status in statuses if status.state not in ("source", "no-source")]
        return cls(sum(status.words for status in due), sum(status.words_left for status in due))

    @property
    def per_cent(self) -> str:
        """Rounded down, so that 100% means all. Empty where there is nothing to translate."""
        if not self.words:
            return ""
        return f"{100 * (self.words - self.left) // self.words}%"

    @property
    def words_left(self) -> str:
        if not self.words:
            return ""
        return f"{self.left:,}"


class Grid(NamedTuple):
    """One course's statuses: a row for each lesson, and a column for each language."""

    course: str
    languages: list[str]
    rows: dict[str, list[Status]]
    shares: list[str]  # for each language, how many of its translations are current
    progress: list[Progress]  # for each language


class _Lag(NamedTuple):
    """A lesson with the languages that lack the same changes, and those changes, in words."""

    name: str
    changes: str
    edits: tuple[Edit, ...]


def describe(change: Change, status: Status) -> str:
    """A change in words, such as `section "Water" (added)`."""
    if change.part in status.unfinished:
        return f"{_part_name(change)} (unfinished)"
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
        lines += _in_columns(table + _progress_rows(grid, "  ({})"))
        lines.append("")
    lags = _lags(statuses)
    if lags:
        lines.append("Changed in the source, or unfinished:")
        for lag in lags:
            lines.append(f"  {lag.name}: {lag.changes}")
            lines += [f"    {_diff(edit, _PLAIN_DIFF, str)}" for edit in lag.edits]
        lines.append("")
    lines += _language_totals(statuses)
    lines.append(_totals(statuses))
    return "\n".join(lines)


def as_markdown(statuses: list[Status]) -> str:
    """For a comment on a pull request."""
    lines = ["## Translations", "", _totals(statuses), ""]
    if totals := _language_totals(statuses):
        lines += [*(f"- {total}" for total in totals), ""]
    lags = _lags(statuses)
    if lags:
        lines += ["Changed in the source, or unfinished:", ""]
        for lag in lags:
            lines.append(f"- **{_literal(lag.name)}**: {_literal(lag.changes)}")
            lines += [f"  - {_diff(edit, _MARKDOWN_DIFF, _escaped)}" for edit in lag.edits]
        lines.append("")
    for grid in _grids(statuses):
        header = ["Lesson", *grid.languages]
        table = [header, ["---"] * len(header)]
        for lesson, row in grid.rows.items():
            states = [f"{_SIGNS[status.state]} {status.state}" for status in row]
            table.append([_literal(lesson), *states])
        table += _progress_rows(grid, "*{}*")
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
        grids=_grids(statuses),
        totals=_totals(statuses),
        language_totals=_language_totals(statuses),
        signs=_SIGNS,
        describe=describe,
        word_diff=word_diff,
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
        grids.append(Grid(course, languages, rows, shares, list(map(Progress.of, columns))))
    return grids


def _progress_rows(grid: Grid, label: str) -> list[list[str]]:
    return [
        [label.format("translated"), *(each.per_cent for each in grid.progress)],
        [label.format("words left"), *(each.words_left for each in grid.progress)],
    ]


def _language_totals(statuses: list[Status]) -> list[str]:
    """A sentence for each language, over all the courses."""
    totals = []
    for lang in dict.fromkeys(status.lang for status in statuses):
        progress = Progress.of(status for status in statuses if status.lang == lang)
        if progress.words:
            left = f"{progress.words_left} of {progress.words:,} words left"
            totals.append(f"{lang}: {progress.per_cent} translated, {left}.")
        if count := sum(status.machine for status in statuses if status.lang == lang):
            totals.append(f"{lang}: machine translation awaits review in {count:,} of the lessons.")
    return totals


def _diff(edit: Edit, spellings: dict[str, str], escape: Callable[[str], str]) -> str:
    runs = [spellings[run.kind].format(escape(run.text)) for run in word_diff(edit)]
    return "".join(runs).strip()


def _share_current(column: tuple[Status, ...]) -> str:
    counts = Counter(status.state for status in column)
    due = counts.total() - counts["source"] - counts["no-source"]
    if not due:
        return ""
    return f"{counts['current']} of {due}"


def _lags(statuses: list[Status]) -> list[_Lag]:
    languages: dict[_Lag, list[str]] = {}
    for status in statuses:
        if status.changes:
            lesson = f"{status.course}/{status.lesson}"
            changes = "; ".join(describe(change, status) for change in status.changes)
            languages.setdefault(_Lag(lesson, changes, tuple(status.edits)), []).append(status.lang)
    return [
        lag._replace(name=f"{lag.name} ({', '.join(codes)})") for lag, codes in languages.items()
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
    return _escaped(" ".join(text.split()))


def _escaped(one_line: str) -> str:
    """An author's words must not link, mention anyone or break the table."""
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
