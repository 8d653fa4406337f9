"""A file being read, and the problems found in it."""

from collections.abc import Callable
from functools import cached_property

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic

FieldPath = tuple[str | int, ...]
"""Keys as a file spells them, and indexes: `("quiz", 0, "answer")`."""

_FILE_BODY = ("markdown",)


class Unreadable(Exception):
    """A fault that stops the reading of a file."""

    def __init__(self, code: Code, message: str, line: int, hint: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.line = line
        self.hint = hint

    def diagnostic(self, path: str) -> Diagnostic:
        """The error to report on the file."""
        return Diagnostic(path, self.line, "error", self.code, self.message, hint=self.hint)


def field_name(at: FieldPath) -> str:
    """As in `quiz[0].answer`."""
    name = ""
    for step in at:
        if isinstance(step, int):
            name += f"[{step}]"
        else:
            name += f".{step}"
    return name.lstrip(".")


class Document:
    """Its lines are the parser's. They are worked out only when needed, which keeps JSON fast."""

    def __init__(self, path: str, text: str = "") -> None:
        self.path = path
        self.text = text
        self.body_offset: int | None = None  # where a Markdown file's body starts
        self.map_lines: Callable[[], dict[FieldPath, int]] = dict
        # The first line of each text that the file holds line for line, as YAML's `|` does.
        self.text_starts: dict[FieldPath, int] = {}
        self.diagnostics: list[Diagnostic] = []

    @cached_property
    def _lines(self) -> dict[FieldPath, int]:
        return self.map_lines()

    def line_of(self, at: FieldPath) -> int:
        """The line of a field, or of the nearest field around it that the file has."""
        if self._is_file_body(at):
            return self.text_starts[at]
        while at and at not in self._lines:
            at = at[:-1]
        return self._lines.get(at, 1)

    def line_in(self, at: FieldPath, offset: int | None) -> int:
        """The line that holds a text's line `offset`, from 0, or else the field's own."""
        if offset is not None and at in self.text_starts:
            return self.text_starts[at] + offset
        return self.line_of(at)

    def set_body(self, offset: int) -> None:
        """Takes the text from `offset` on as the field `markdown`."""
        self.body_offset = offset
        self.text_starts[_FILE_BODY] = self.text.count("\n", 0, offset) + 1

    def field_name(self, at: FieldPath) -> str:
        """As the author knows the field: a Markdown file's body has no key."""
        if self._is_file_body(at):
            return "body"
        return field_name(at)

    def _is_file_body(self, at: FieldPath) -> bool:
        return at == _FILE_BODY and self.body_offset is not None

    def has_report_at(self, at: FieldPath) -> bool:
        """Whether anything has been said of a field."""
        return any(item.field == field_name(at) for item in self.diagnostics)

    def report(
        self,
        severity: Severity,
        code: Code,
        message: str,
        at: FieldPath,
        hint: str,
        line: int = 0,
        subject: str = "",
    ) -> None:
        """Adds a diagnostic, at the field's own line unless another is given."""
        line = line or self.line_of(at)
        self.diagnostics.append(
            Diagnostic(self.path, line, severity, code, message, self.field_name(at), hint, subject)
        )

    def error(self, code: Code, message: str, at: FieldPath, hint: str, line: int = 0) -> None:
        """Reports what would publish something wrong."""
        self.report("error", code, message, at, hint, line)

    def warn(self, code: Code, message: str, at: FieldPath, hint: str, line: int = 0) -> None:
        """Reports what stops a build only under `--strict`."""
        self.report("warning", code, message, at, hint, line)
