"""A course's translations.lock, as the `i18n` commands read and write it."""

import os
from collections.abc import Iterable

import msgspec

from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.site import Course
from coursegen.publish.single_file import is_inside, write_file
from coursegen.revisions.changes import changes_since
from coursegen.revisions.lock import LOCK_NAME, LOCK_VERSION, LockEntry, read_lock
from coursegen.revisions.parts import Part

_HEADER = (
    "# What each translation's source said when it was accepted. Written by 'coursegen i18n'; commit it.\n"
    f'{{"version":{LOCK_VERSION}}}'
)


class LockLine(LockEntry, frozen=True, omit_defaults=True):
    marks: str = ""  # see `marks.Snapshots`
    imported: str = (
        ""  # marks of the texts that the last import wrote, which the same PO file may replace
    )


class Lock:
    def __init__(self, root: str, course: Course, diagnostics: list[Diagnostic]) -> None:
        self._root, self._folder, self.path = root, course.folder, f"{course.folder}/{LOCK_NAME}"
        self._entries: dict[tuple[str, str], list[LockLine]] = {}
        self._touched: set[str] = set()
        for entry in read_lock(root, course, LockLine, diagnostics):
            self._entries.setdefault((entry.lang, entry.lesson), []).append(entry)

    def get(self, lang: str, lesson: str, parts: list[Part]) -> LockLine:
        """Of the lines that a merge may have left for one translation, the nearest to the source."""
        entries = self._entries.get((lang, lesson)) or [LockLine(lang, lesson)]
        if len(entries) == 1:
            return entries[0]
        return min(
            entries,
            key=lambda entry: (entry.parts is None, len(changes_since(entry.parts or {}, parts))),
        )

    def put(self, entry: LockLine) -> None:
        self._entries[entry.lang, entry.lesson] = [entry]
        self._touched.add(entry.lang)

    def save(self, languages: Iterable[str], lessons: Iterable[str]) -> bool:
        """Git merges changes to lines that lie apart, but not two lines added at one place.

        So each lesson has a line even before it is translated, each language has a block of its own, and the blocks
        of languages that this command left alone are written back as they were.
        """
        if not self._touched:
            return False
        if not is_inside(self._root, self._folder, self.path):
            raise UsageError(f"{self.path} is a symbolic link. Put a copy in its place.")
        lessons = set(lessons)
        refreshed = self._touched | (set() if os.path.exists(self._place) else set(languages))
        entries = {
            key: found
            for key, found in self._entries.items()
            if key[0] not in refreshed or key[1] in lessons
        }
        for key in ((lang, lesson) for lang in refreshed for lesson in lessons):
            entries.setdefault(key, [LockLine(*key)])
        lines, block = [_HEADER], ""
        for (lang, _), found in sorted(entries.items()):
            lines += [f"# {lang}"] * (lang != block) + [
                msgspec.json.encode(entry).decode() for entry in found
            ]
            block = lang
        return write_file(self._place, "\n\n".join(lines) + "\n")

    @property
    def _place(self) -> str:
        return os.path.join(self._root, self.path)
