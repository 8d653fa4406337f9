"""A file being read, and the problems found in it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic

FieldPath = tuple[str | int, ...]

# Each search reads the file, so past this many only the field's own line is given.
_MOST_SEARCHES = 3000
_CODE = re.compile(r"(?<=\n)(?:```.*\n(?:(?!```).*\n)*+```)|`[^`\n]+`")


class Unreadable(Exception):
    """A fault that stops the reading of a file."""

    def __init__(self, code: Code, message: str, line: int, hint: str) -> None:
        super().__init__(message)
        self.code, self.message, self.line, self.hint = code, message, line, hint


def field_name(at: FieldPath) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in at).lstrip(".")


def _blanked(code: re.Match[str]) -> str:
    """A fence keeps its first line, which holds its options."""
    kept = code[0].index("\n") if "\n" in code[0] else 0
    return code[0][:kept].ljust(len(code[0]))


class Document:
    """Lines are worked out only when something needs one, which keeps clean files fast."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.text = ""
        self.body_offset: int | None = None
        self.map_lines: Callable[[], dict[FieldPath, int]] = dict
        self.diagnostics: list[Diagnostic] = []
        self._resume: dict[tuple[FieldPath, str, str], int] = {}
        self._searches = 0

    @cached_property
    def _lines(self) -> dict[FieldPath, int]:
        return self.map_lines()

    @cached_property
    def _line_offsets(self) -> list[int]:
        offsets = [0]
        for line in self.text.split("\n"):
            offsets.append(offsets[-1] + len(line) + 1)
        return offsets

    @cached_property
    def _without_code(self) -> str:
        """Blanked where Markdown shows markup as code, since a fault is unlikely to be there."""
        return _CODE.sub(_blanked, self.text) if "`" in self.text else self.text

    def line_of(self, at: FieldPath) -> int:
        """The line of a field, or of the nearest field around it that the file has."""
        if at == ("markdown",) and self.body_offset is not None:
            return bisect_right(self._line_offsets, self.body_offset)
        while at and at not in self._lines:
            at = at[:-1]
        return self._lines[at] if at else 1

    def find(self, at: FieldPath, *spellings: str, purpose: str = "") -> int:
        """The line of the first of `spellings` that occurs in a field. Each call for a purpose finds the next one."""
        self._searches += 1
        if self.path.lower().endswith(".json") or self._searches > _MOST_SEARCHES:
            return self.line_of(at)
        first = self._line_offsets[min(self.line_of(at), len(self._line_offsets)) - 1]
        for spelling in spellings:
            start = self._resume.get((at, purpose, spelling), first)
            offset = self._without_code.find(spelling, start)
            offset = self.text.find(spelling, start) if offset < 0 else offset
            if offset >= 0:
                self._resume[at, purpose, spelling] = offset + 1
                return bisect_right(self._line_offsets, offset)
        return self.line_of(at)

    def report(
        self, severity: Severity, code: Code, message: str, at: FieldPath, hint: str, line: int = 0
    ) -> None:
        field = "body" if at == ("markdown",) and self.body_offset is not None else field_name(at)
        self.diagnostics.append(
            Diagnostic(self.path, line or self.line_of(at), severity, code, message, field, hint)
        )

    def error(self, code: Code, message: str, at: FieldPath, hint: str, line: int = 0) -> None:
        self.report("error", code, message, at, hint, line)

    def warn(self, code: Code, message: str, at: FieldPath, hint: str, line: int = 0) -> None:
        self.report("warning", code, message, at, hint, line)
