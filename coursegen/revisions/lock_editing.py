"""A course's translations.lock, as the `i18n` commands read and write it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import product
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.site import Course
from coursegen.publish.single_file import is_inside, write_file
from coursegen.revisions.changes import changes_since, combined
from coursegen.revisions.layouts import Layouts
from coursegen.revisions.lock import LOCK_NAME, LOCK_VERSION, LockEntry, read_lock
from coursegen.revisions.parts import Part

_JOURNAL = ".translations.pending"
_HEADER = (
    "# What each translation's source said when it was accepted. "
    "Written by 'coursegen i18n'; commit it.\n"
    f'{{"version":{LOCK_VERSION}}}'
)


class LockLine(LockEntry, frozen=True, omit_defaults=True):
    """All that the lock holds for one unit in one language."""

    imported: str = ""  # what the first release kept in place of `wordings`
    wordings: dict[str, str] = {}  # see `history.History`
    words: str = ""  # see `translation.authorship`
    replaced: str = ""  # likewise


class _Expected(Struct):
    """A line that holds as soon as some files have been written."""

    line: LockLine
    files: dict[str, str]  # the hash of each one's text, by its path in the site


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
        self._journal = Path(root, course.folder, _JOURNAL)
        self._was_interrupted = self._journal.exists()
        if self._was_interrupted:
            self._recover()

    def get(self, lang: str, lesson: str, parts: list[Part]) -> LockLine:
        """A translation's line. Several that a merge has left count as one."""
        lines = self._lines.get((lang, lesson)) or [LockLine(lang, lesson)]
        if len(lines) == 1:
            return lines[0]

        def distance(line: LockLine) -> tuple[bool, int]:
            return line.parts is None, len(changes_since(line.parts or {}, parts))

        nearest = replace(
            min(lines, key=distance),
            machine="".join(line.machine for line in lines),
            words="".join(line.words for line in lines),
            replaced="".join(line.replaced for line in lines),
        )
        if nearest.parts is None:
            return nearest
        wordings: dict[str, str] = {}
        for line in lines:
            for sender, joined in line.wordings.items():
                wordings[sender] = wordings.get(sender, "") + joined
        recorded = [line.parts for line in lines if line.parts is not None]
        return replace(nearest, parts=combined(recorded, parts), wordings=wordings)

    def layouts(self, lang: str, lesson: str) -> list[Layouts]:
        """Of each line that a translation has."""
        lines = self._lines.get((lang, lesson), [])
        return [line.layouts for line in lines if line.layouts is not None]

    def put(self, line: LockLine) -> None:
        """In place of any earlier lines for the same translation."""
        key = line.lang, line.lesson
        if [line] != self._lines.get(key):
            self.new_lines[key] = line
        self._lines[key] = [line]
        self._touched_languages.add(line.lang)

    def expect(self, changes: Iterable[tuple[LockLine, dict[str, str]]]) -> None:
        """Notes the lines that will be put once their files, given by path, have these texts.

        Should the command die before `save`, the next one puts those whose files it had written.
        """
        expected = [
            _Expected(line, {path: _hash(text.encode()) for path, text in files.items()})
            for line, files in changes
            if files
        ]
        if expected:
            write_file(self._journal, msgspec.json.encode(expected))

    def _recover(self) -> None:
        # Without the journal a lesson is only untracked or outdated, which is safe.
        with suppress(OSError, msgspec.DecodeError):
            for expected in msgspec.json.decode(self._journal.read_bytes(), type=list[_Expected]):
                if all(self._has_text(*file) for file in expected.files.items()):
                    self.put(expected.line)

    def _has_text(self, path: str, text_hash: str) -> bool:
        file = Path(self._root, path)
        return file.is_file() and _hash(file.read_bytes()) == text_hash

    def save(self, languages: Iterable[str], lessons: Iterable[str]) -> None:
        """Writes the file, and clears up after a command that was interrupted."""
        if self._touched_languages:
            self._write_lines(languages, lessons)
        if self._was_interrupted:
            for leftover in self._journal.parent.rglob(".*.partial"):
                leftover.unlink()
        self._journal.unlink(missing_ok=True)
        self._was_interrupted = False

    def _write_lines(self, languages: Iterable[str], lessons: Iterable[str]) -> None:
        # Git merges changes to lines that lie apart, but not two lines added at one place. So each
        # lesson has a line even before it is translated, each language has a block of its own, and
        # the blocks of languages that this command left alone are written back as they were.
        if not is_inside(self._root, self._folder, self.path):
            raise UsageError(f"{self.path} is a symbolic link. Put a copy in its place.")
        place = os.path.join(self._root, self.path)
        refreshed = set(self._touched_languages)
        if not os.path.exists(place):
            refreshed.update(languages)
        kept = {key: lines for key, lines in self._lines.items() if key[0] not in refreshed}
        for lang, lesson in product(refreshed, lessons):
            kept[lang, lesson] = self._lines.get((lang, lesson)) or [LockLine(lang, lesson)]
        write_file(place, _lock_text(kept))


def _hash(text: bytes) -> str:
    return sha256(text.replace(b"\r\n", b"\n")).hexdigest()


def _lock_text(by_translation: dict[tuple[str, str], list[LockLine]]) -> str:
    paragraphs = [_HEADER]
    block = ""
    for (lang, _), lines in sorted(by_translation.items()):
        if lang != block:
            paragraphs.append(f"# {lang}")
            block = lang
        paragraphs += [msgspec.json.encode(line).decode() for line in lines]
    return "\n\n".join(paragraphs) + "\n"
