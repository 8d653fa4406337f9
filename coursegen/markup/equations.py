"""A unit's labelled equations, and the references to them, which may come first."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath


class Citation(NamedTuple):
    """A reference to an equation, and where it was typed."""

    label: str
    document: Document
    at: FieldPath
    line: int


@dataclass
class Equations:
    """Of one language of a unit."""

    numbers: dict[str, str] = field(default_factory=dict)  # by label
    citations: list[Citation] = field(default_factory=list)

    def cite(self, citation: Citation) -> int:
        """Returns its index, for a reference."""
        self.citations.append(citation)
        return len(self.citations) - 1

    def cited_numbers(self) -> list[str]:
        """For each citation, once the whole unit is compiled. Warns of labels that are missing."""
        for label, document, at, line in self.citations:
            if label not in self.numbers:
                message = f"No equation here has the label '{label}'."
                hint = f"Put \\label{{{label}}} in the equation, in the same lesson."
                document.warn(Code.BAD_MATH, message, at, hint, line)
        return [self.numbers.get(citation.label, "??") for citation in self.citations]
