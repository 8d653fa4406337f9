"""The names of questions and categories. Moodle strips tags from them, and limits their length."""

from html import escape
from typing import NamedTuple

from coursegen.model.digest import digest_of

LONGEST_TEXT = 255  # in the columns that hold names, and the right sides of a matching
_LONGEST_ID = 100
_TITLE = 60
_EXCERPT = 80


class Label(NamedTuple):
    """What a question is known by. Moodle sorts by name, so `number` keeps the course's order."""

    id: str
    number: str
    lesson: str

    @property
    def idnumber(self) -> str:
        if len(self.id) <= _LONGEST_ID:
            return self.id
        ending = f"-{digest_of(self.id)[:8]}"
        return self.id[: _LONGEST_ID - len(ending)] + ending

    def name(self, text: str) -> str:
        """With the beginning of the question's plain text."""
        parts = [_shortened(self.lesson, _TITLE), _shortened(text, _EXCERPT)]
        return f"{self.number} {': '.join(filter(None, parts))}"


def padded(number: int, largest: int) -> str:
    return str(number).zfill(len(str(largest)))


def category(title: str, distinction: str = "") -> str:
    """`distinction` tells it from another of that title."""
    if not distinction:
        return _shortened(title, LONGEST_TEXT)
    ending = f" ({_shortened(distinction, _LONGEST_ID)})"
    return _shortened(title, LONGEST_TEXT - len(ending)) + ending


def category_path(names: list[str]) -> str:
    """A slash in a name is doubled. Moodle trims the space that parts it from a single one."""
    doubled = [name.replace("/", "//") for name in names]
    return "/".join(f" {name} " if name != name.strip("/") else name for name in doubled)


def _shortened(text: str, longest: int) -> str:
    """Escaped, and no longer than `longest` once it is."""
    text = " ".join(text.split())
    if len(escape(text, quote=False)) <= longest:
        return escape(text, quote=False)
    text = text[:longest]
    while len(escape(text, quote=False)) >= longest:
        text = text[:-1]
    return escape(text.rstrip(), quote=False) + "…"
