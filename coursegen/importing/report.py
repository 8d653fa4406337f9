"""What came over, and what did not."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from coursegen.importing.markdown.lines import Line

# A kind of loss is named by a sentence that says what became of it. Readers add their own.
OUTSIDE = "Files outside SOURCE, which were not read (if they are yours, name a folder above them)"
MISSING_FILE = "Files that the source names but lacks"
MISSING_PART = "Parts of files that the source names but lacks"
ENDLESS = "Files that include themselves, or thousands of others"
UNREADABLE = "Files that cannot be read, and were left out"
EMPTY = "Empty pages, which were left out"
BROKEN_LINK = "Links to nothing in the course, left as typed"
OLD_HOST = "Links beyond the course, which now name the old site's host"
NO_OLD_HOST = "Links beyond the course, left as typed; --old-url points them at the old site"
GENERATED = "Text that a plugin or template made, whose markup is kept in a comment"
SCRIPTS = "Scripts and style sheets, kept in a comment"
CODE_OPTION = "Options of code blocks that have no counterpart; the code is kept"
OUTLINE_LINK = "Entries of the outline that are no pages of the course"
FRONT_MATTER = "Keys of front matter that have no counterpart, and were left out"
OTHER_COURSE = "Further courses in SOURCE, which need an import each"
NO_LANGUAGE = "Locales that are no known language, and were left out"
EMBED = "Embedded pages from hosts that are not in 'embeds' in coursegen.yaml; now links"
STYLING = "Classes and attributes for the old theme; the text that had them is kept"
FAULT = "Files that a build will refuse; no translation is tracked until they are mended"
BEHIND = "Translations that are behind their source"

FILE_NAME = "import-report.txt"
SHOWN_OF_A_KIND = 25
_LONGEST_DETAIL = 100


class Loss(NamedTuple):
    """A thing that could not be converted."""

    path: str
    line: int
    detail: str

    def __str__(self) -> str:
        entry = f"{self.path}:{self.line}: {self.detail}".removesuffix(": ")
        # The source is a stranger's, and the report goes to a terminal.
        return "".join(filter(str.isprintable, entry))


@dataclass
class Report:
    """`counts` are by a noun in the singular, such as `question`."""

    losses: dict[str, set[Loss]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add(self, kind: str, at: Line, detail: str | None = None) -> None:
        """The detail is by default the line's own text."""
        if detail is None:
            detail = at.text
        detail = " ".join(detail.split())
        if len(detail) > _LONGEST_DETAIL:
            detail = detail[:_LONGEST_DETAIL] + "…"
        self.losses.setdefault(kind, set()).add(Loss(at.path, at.number, detail))

    @property
    def is_long(self) -> bool:
        return any(len(losses) > SHOWN_OF_A_KIND for losses in self.losses.values())

    def listing(self, most: int | None = None) -> str:
        """The losses, grouped by kind: all, or `most` of each."""
        groups = []
        for kind, losses in sorted(self.losses.items()):
            lines = [f"{kind} ({len(losses)}):", *(f"  {loss}" for loss in sorted(losses)[:most])]
            if most and len(losses) > most:
                lines.append(f"  … and {len(losses) - most} more")
            groups.append("\n".join(lines))
        return "\n\n".join(groups)
