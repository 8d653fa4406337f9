"""Keeps the words that translations were made from, since the lock holds only their marks.

Each revision of a source is one file, named by its content and shared by all languages, so branches
never conflict. The files only explain changes: without them no lesson's state differs.
"""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from coursegen.publish.single_file import is_inside
from coursegen.translation.marks import segment_mark
from coursegen.translation.segmenting.segments import SegmentedText

FOLDER = ".translated-from"
_NAME_LENGTH = 12
_NAME_PATTERN = "[0-9a-f]" * _NAME_LENGTH + ".json"

Words = dict[str, str]
"""The text of each segment, by its mark."""


class FormerSources:
    """Those of one course."""

    def __init__(self, root: str, course_folder: str) -> None:
        self._root = root
        self._course_folder = course_folder
        self.present: dict[str, list[SegmentedText]] = {}  # of each unit that has been paired

    def words(self, unit: str) -> Words:
        """Of all the revisions that are kept."""
        words: Words = {}
        for file in self.files(unit):
            words |= _read(file)
        return words

    def files(self, unit: str) -> list[Path]:
        folder = self._folder(unit)
        if folder is None:
            return []
        return sorted(file for file in folder.glob(_NAME_PATTERN) if not file.is_symlink())

    def keep(self, unit: str, marks: str) -> None:
        """Writes the present revision, and deletes those that the lock's `marks` no longer need."""
        folder = self._folder(unit)
        if folder is None or not marks:
            return
        words = _words_of(self.present[unit])
        content = msgspec.json.format(msgspec.json.encode(words)) + b"\n"
        newest = folder / f"{sha256(content).hexdigest()[:_NAME_LENGTH]}.json"
        if not newest.is_symlink() and _read(newest) != words:
            folder.mkdir(parents=True, exist_ok=True)
            newest.write_bytes(content)
        for file in self.files(unit):
            if file != newest and not any(mark in marks for mark in _read(file).keys() - words):
                file.unlink()

    def _folder(self, unit: str) -> Path | None:
        path = f"{self._course_folder}/{FOLDER}/{unit}"
        if is_inside(self._root, self._course_folder, path):
            return Path(self._root, path)
        return None


def _words_of(texts: Iterable[SegmentedText]) -> Words:
    return {segment_mark(segment): segment.text for text in texts for segment in text.segments}


def _read(file: Path) -> Words:
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(file.read_bytes(), type=Words)
    return {}
