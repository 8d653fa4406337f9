"""Checks the names and titles that a user types. A bad one raises `UsageError`."""

import unicodedata

from coursegen.load.files import unit_id
from coursegen.model.diagnostic import UsageError
from coursegen.model.paths import RESERVED_COURSE_NAMES, is_safe_name


def course_id(typed: str) -> str:
    """Composed (NFC), and fit to be a folder and part of a URL."""
    name = unicodedata.normalize("NFC", typed)
    if "/" in name or not _is_usable(name) or name.casefold() in RESERVED_COURSE_NAMES:
        raise UsageError(
            f"{typed!r} cannot name a course. Use letters, digits and hyphens, as in python-basics."
        )
    return name


def lesson_id(typed: str) -> str:
    """Composed (NFC), and without `.md`. It may have folders."""
    name = unicodedata.normalize("NFC", typed).removesuffix(".md")
    if not _is_usable(name) or unit_id(f"{name}.md") != name:
        raise UsageError(
            f"{typed!r} cannot name a lesson. Use letters, digits and hyphens, as in first-steps."
        )
    return name


def _is_usable(name: str) -> bool:
    if not is_safe_name(name):
        return False
    # Windows drops a name's trailing dots and spaces.
    return all(part[0] not in "_ " and part[-1] not in ". " for part in name.split("/"))


def plain_title(typed: str) -> str:
    """On one line, with single spaces."""
    title = " ".join(typed.split())
    if not title or any(unicodedata.category(character) in ("Cc", "Cs") for character in title):
        raise UsageError(f"{typed!r} cannot be a title: it is empty, or holds a control character.")
    return title
