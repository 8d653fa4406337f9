"""A course's translations.lock, as the `i18n` commands read and write it."""

import os
from collections.abc import Iterable
from itertools import product

import msgspec

from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.site import Course
from coursegen.publish.single_file import is_inside, write_file
from coursegen.revisions.changes import changes_since
from coursegen.revisions.lock import LOCK_NAME, LOCK_VERSION, LockEntry, read_lock
from coursegen.revisions.parts import Part

_HEADER = (
    "# What each translation's source said when it was accepted. "
    "Written by 'coursegen i18n'; commit it.\n"
    f'{{"version":{LOCK_VERSION}}}'
)


class LockLine(LockEntry, frozen=True, omit_defaults=True):
    """All that the lock holds for one unit in one language."""

    marks: str = ""  # see `marks.Snapshots`
    # Marks of the texts that the last import wrote, which the same PO file may replace.
    imported: str = ""


class Lock:
    """A lock's lines, by language and lesson. Changes reach the file only with `save`."""

    def __init__(self, root: str, course: Course, diagnostics: list[Diagnostic]) -> None:
        self.path = f"{course.folder}/{LOCK_NAME}"
        self._root = root
        self._folder = course.folder
        self._lines: dict[tuple[str, str], list[LockLine]] = {}
        self._touched_languages: set[str] = set()
        self.new_lines: dict[tuple[str, str], LockLine] = {}  # made since the file was read
        for line in read_lock(root, course, LockLine, diagnostics):
            self._lines.setdefault((line.lang, line.lesson), []).append(line)

    def get(self, lang: str, lesson: str, parts: list[Part]) -> LockLine:
        """A translation's line. Of several that a merge has left, the nearest to the source."""
        lines = self._lines.get((lang, lesson)) or [LockLine(lang, lesson)]
        if len(lines) == 1:
            return lines[0]

        def distance(line: LockLine) -> tuple[bool, int]:
            return line.parts is None, len(changes_since(line.parts or {}, parts))

        return min(lines, key=distance)

    def put(self, line: LockLine) -> None:
        """In place of any earlier lines for the same translation."""
        key = line.lang, line.lesson
        if not any(line is earlier for earlier in self._lines.get(key, [])):
            self.new_lines[key] = line
        self._lines[key] = [line]
        self._touched_languages.add(line.lang)

    def save(self, languages: Iterable[str], lessons: Iterable[str]) -> bool:
        """Writes the file, and says whether it has changed.

        Git merges changes to lines that lie apart, but not two lines added at one place. So each
        lesson has a line even before it is translated, each language has a block of its own, and
        the blocks of languages that this command left alone are written back as they were.
        """
        if not self._touched_languages:
            return False
        if not is_inside(self._root, self._folder, self.path):
            raise UsageError(f"{self.path} is a symbolic link. Put a copy in its place.")
        place = os.path.join(self._root, self.path)
        refreshed = set(self._touched_languages)
        if not os.path.exists(place):
            refreshed.update(languages)
        kept = {key: lines for key, lines in self._lines.items() if key[0] not in refreshed}
        for lang, lesson in product(refreshed, lessons):
            kept[lang, lesson] = self._lines.get((lang, lesson)) or [LockLine(lang, lesson)]
        return write_file(place, _lock_text(kept))


def _lock_text(by_translation: dict[tuple[str, str], list[LockLine]]) -> str:
    paragraphs = [_HEADER]
    block = ""
    for (lang, _), lines in sorted(by_translation.items()):
        if lang != block:
            paragraphs.append(f"# {lang}")
            block = lang
        paragraphs += [msgspec.json.encode(line).decode() for line in lines]
    return "\n\n".join(paragraphs) + "\n"
