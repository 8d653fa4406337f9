"""The four spellings of an include: `--8<--`, `{! !}`, `{* *}` and `{% include %}`."""

import posixpath
import re
from typing import NamedTuple

from coursegen.importing import report
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.source import as_list, joined

_SCISSORS = r"-+8<-+"
INCLUDE = re.compile(
    rf"""{_SCISSORS} +["'](?P<snippet>[^"']+)["']\s*$"""
    r"|\{!>? *(?P<included>[^\s!]+) *(?:!? *(?:\[?ln:|lines=)(?P<lines>[\d, -]+)\]? *)?!?\}\s*$"
    r"""|\{%-? *include(?:-markdown)? +["'](?P<templated>[^"']+)["'] *-?%\}\s*$"""
)
SNIPPET_LIST = re.compile(rf"{_SCISSORS}\s*$")
_SECTION_MARK = re.compile(rf"{_SCISSORS} +\[ *(?P<edge>start|end) *: *(?P<name>[\w-]+) *\]")


class Include(NamedTuple):
    """A file, or the lines or the section of it that are wanted."""

    path: str
    lines: str = ""  # such as 1:3,7:
    section: str = ""


class Includes:
    """Finds the files that includes name."""

    def __init__(self, intake: Intake, config: Config) -> None:
        self._intake = intake
        self._config = config

    def named_by(self, match: re.Match[str], at: Line) -> Include:
        """`match` is of `INCLUDE`."""
        if match["snippet"]:
            return self.snippet(match["snippet"], at)
        numbers = re.findall(r"(\d+)(?:-(\d+))?", match["lines"] or "")
        lines = ",".join(f"{first}:{last or first}" for first, last in numbers)
        return Include(self.find(match["included"] or match["templated"], at), lines)

    def snippet(self, typed: str, at: Line) -> Include:
        name, _, part = typed.strip().partition(":")
        if re.fullmatch(r"[\d:,]*", part):
            return Include(self.find(name, at), lines=part)
        return Include(self.find(name, at), section=part)

    def find(self, name: str, at: Line) -> str:
        """The first that exists, of the places where the extensions look."""
        config = self._config
        bases = [
            joined(config.folder, base)
            for options in config.extensions.values()
            for base in as_list(options.get("base_path"))
            if isinstance(base, str)
        ]
        bases += [config.folder, posixpath.dirname(at.path), config.docs, ""]
        paths = [joined(base, name) for base in bases]
        return next(filter(self._intake.source.has, paths), paths[0])

    def part_of(self, include: Include, lines: list[Line], at: Line) -> list[Line]:
        """What is wanted of the file's lines, without the marks of its sections."""
        if include.section:
            lines = _section(lines, include.section)
        elif include.lines:
            lines = [line for span in include.lines.split(",") for line in _span(lines, span)]
        if not lines and (include.section or include.lines):
            self._intake.report.add(report.MISSING_PART, at)
        return [line for line in lines if not _SECTION_MARK.search(line.text)]


def _span(lines: list[Line], span: str) -> list[Line]:
    first, _, last = span.partition(":")
    return lines[max(int(first or 1) - 1, 0) : int(last.strip(":") or len(lines))]


def _section(lines: list[Line], name: str) -> list[Line]:
    marks = [_SECTION_MARK.search(line.text) for line in lines]
    edges = {mark["edge"]: at for at, mark in enumerate(marks) if mark and mark["name"] == name}
    if "start" not in edges:
        return []
    return lines[edges["start"] : edges.get("end")]
