"""What a reader works with: the source, the report, and the assets that it has taken."""

from collections.abc import Callable

from coursegen.importing import report
from coursegen.importing.markdown.lines import Line
from coursegen.importing.names import UniqueNames, safe_path
from coursegen.importing.source import Source
from coursegen.model.diagnostic import UsageError

# Files that each include the next several times would otherwise fill the memory.
_MOST_INCLUSIONS = 5000


class Intake:
    """One import."""

    def __init__(self, source: Source, embeds: tuple[str, ...]) -> None:
        self.source = source
        self.embeds = embeds  # the hosts whose pages the site may frame
        self.refused_hosts: set[str] = set()
        self.report = report.Report()
        self.assets: dict[str, bytes] = {}  # by path in the course, which is how lessons name them
        self._names = UniqueNames()
        self._added: dict[tuple[str, bytes], str] = {}
        self.paths_read: set[str] = set()
        self._including: list[str] = []
        self._inclusions = 0

    def add_asset(self, name: str, content: bytes) -> str:
        """Returns what a lesson in any folder calls it, such as `assets/img/plot.png`."""
        if (name, content) not in self._added:
            path = self._names.claim(f"assets/{safe_path(name)}")
            self._added[name, content] = path
            self.assets[path] = content
        return self._added[name, content]

    def lines(self, path: str, at: Line | None = None) -> list[Line] | None:
        """Of a text file that is named at `at`. If it cannot be had, that is reported."""
        at = at or Line("", path, 1)
        if self.source.is_outside(path):
            self.report.add(report.OUTSIDE, at)
        elif not self.source.has(path):
            self.report.add(report.MISSING_FILE, at)
        else:
            self.paths_read.add(path)
            try:
                return self.source.lines(path)
            except UsageError as error:
                self.report.add(report.UNREADABLE, at, str(error))
        return None

    def page_lines(self, path: str) -> list[Line]:
        """Like `lines`, but an empty file is reported too."""
        lines = self.lines(path)
        if lines == []:
            self.report.add(report.EMPTY, Line("", path, 1))
        return lines or []

    def include(
        self, path: str, at: Line, convert: Callable[[list[Line]], list[Line]]
    ) -> list[Line] | None:
        """Like `lines`, through a function that may include further files."""
        if not self._including:
            self._inclusions = 0
        self._inclusions += 1
        if path in self._including or self._inclusions > _MOST_INCLUSIONS:
            self.report.add(report.ENDLESS, at)
            return None
        lines = self.lines(path, at)
        if lines is None:
            return None
        self._including.append(path)
        converted = convert(lines)
        self._including.pop()
        return converted

    def place_of(self, path: str, text: str) -> Line:
        """The first line of a settings file that holds `text`: their parsers keep no lines."""
        number = next((line.number for line in self.source.lines(path) if text in line.text), 1)
        return Line(text, path, number)
