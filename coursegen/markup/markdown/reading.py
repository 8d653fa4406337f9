"""What the dialect's rules share while they read one text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.utils import EnvType

from coursegen.markup.directives import Directives
from coursegen.model.codes import Code, Severity


class Problem(NamedTuple):
    """A fault in the Markdown itself."""

    offset: int  # its line, counted from 0
    code: Code
    message: str
    hint: str
    severity: Severity = "warning"


@dataclass
class Reading:
    """One text on its way through the parser."""

    directives: Directives
    footnote_prefix: str | None = None  # keeps apart the footnotes of a lesson's fields
    marks_lines: bool = False  # see `markup.lines`
    shows_instructor_notes: bool = False
    has_instructor_notes: bool = False
    cited_in_notes: set[str] = field(default_factory=set)  # footnotes, by notes that are left out
    problems: list[Problem] = field(default_factory=list)

    def warn(self, offset: int, code: Code, message: str, hint: str) -> None:
        """Adds a problem."""
        self.problems.append(Problem(offset, code, message, hint))


def reading_of(env: EnvType) -> Reading | None:
    """None while only a line, or only the blocks, are being parsed."""
    reading: Reading | None = env.get("reading")
    return reading
