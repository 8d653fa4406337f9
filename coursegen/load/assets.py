"""Looks up the files that a lesson uses, and remembers each lookup for the cache."""

import hashlib
import os
import posixpath
from collections.abc import Iterable
from unicodedata import normalize

from coursegen.load.text import read_text
from coursegen.model.digest import DIGEST_LENGTH

ABSENT = ""
UNREADABLE = "unreadable"


def file_digest(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            hasher = hashlib.sha256()
            while chunk := file.read(1 << 16):
                hasher.update(chunk)
            return hasher.hexdigest()[:DIGEST_LENGTH]
    except OSError:
        return UNREADABLE


class CourseAssets:
    """Only files in the course's listing can be found, so no spelling of a path reaches outside it."""

    def __init__(self, root: str, listing: dict[str, str]) -> None:
        self._root, self._listing = root, listing
        self.lookups: dict[str, str] = {}

    def find(self, name: str, folders: Iterable[str]) -> str | None:
        """The path in the course of the first file called `name` in `folders`."""
        name = normalize("NFC", name).replace("\\", "/")
        # `assets/plot.png` is a natural way to name a shared file.
        for folder in (*folders, "") if name.startswith("assets/") else folders:
            path = posixpath.normpath(posixpath.join(folder, name))
            if path not in self.lookups:
                self.lookups[path] = (
                    file_digest(self._on_disk(path)) if path in self._listing else ABSENT
                )
            if self.lookups[path] not in (ABSENT, UNREADABLE):
                return path
        return None

    def digest(self, path: str) -> str:
        return self.lookups[path]

    def site_path(self, path: str) -> str:
        return self._listing[path]

    def text(self, path: str) -> str:
        return read_text(self._on_disk(path))

    def _on_disk(self, path: str) -> str:
        return os.path.join(self._root, self._listing[path])
