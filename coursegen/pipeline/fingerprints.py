"""Content hashes of files, without reading those that cannot have changed."""

import os
import time

from coursegen.assets.lookup import UNREADABLE, file_digest

Signature = tuple[int, int, int, int]
"""A file's size, the times at which it was modified and changed, and its inode."""
Known = dict[str, tuple[Signature, str]]
"""By path, a file's signature and the hash that it had then."""

# The coarsest clock among common file systems.
_TICK_NANOSECONDS = 2_000_000_000


def signature(path: str) -> Signature | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % 2**63


class Fingerprints:
    """The hashes that one build asks for. `reliable` is what the next may take as known."""

    def __init__(self, known: Known) -> None:
        self._known = known
        self._settled_before = time.time_ns() - _TICK_NANOSECONDS
        self._digests: dict[str, str] = {}
        self._signatures: dict[str, Signature] = {}
        self.reliable: Known = {}

    def trust_all_but(self, changed: set[str]) -> None:
        """For a caller that has just compared every file, and found only these changed."""
        for path, known in self._known.items():
            if path not in changed:
                self.reliable[path] = known
                self._signatures[path], self._digests[path] = known

    def digest(self, path: str) -> str:
        """The same throughout a build, even if the file changes meanwhile."""
        if path in self._digests:
            return self._digests[path]
        now = signature(path)
        if now is None:
            return UNREADABLE
        before, digest = self._known.get(path, (None, ""))
        if before != now:
            digest = file_digest(path)
        self._signatures[path] = now
        self._digests[path] = digest
        # A file changed within the last tick could change again and keep its signature.
        _, _, changed_at, _ = now
        if changed_at < self._settled_before:
            self.reliable[path] = now, digest
        return digest

    def size(self, path: str) -> int:
        """In bytes, when its digest was taken."""
        size, *_ = self._signatures.get(path, (0,))
        return size

    def is_unchanged(self, path: str) -> bool:
        """Since its digest was taken."""
        return signature(path) == self._signatures.get(path)
