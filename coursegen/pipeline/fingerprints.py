"""Content hashes of files, without reading those that cannot have changed."""

import os
import time

from coursegen.assets.lookup import UNREADABLE, file_digest

Signature = tuple[int, int, int, int]
Known = dict[str, tuple[Signature, str]]

# The coarsest clock among common file systems.
_TICK_NANOSECONDS = 2_000_000_000


def signature(path: str) -> Signature | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % 2**63


class Fingerprints:
    def __init__(self, known: Known) -> None:
        self._known, self._settled = known, time.time_ns() - _TICK_NANOSECONDS
        self._digests: dict[str, str] = {}
        self._signatures: dict[str, Signature] = {}
        self.reliable: Known = {}

    def digest(self, path: str) -> str:
        if path not in self._digests:
            if (now := signature(path)) is None:
                return UNREADABLE
            before, self._signatures[path] = self._known.get(path), now
            self._digests[path] = before[1] if before and before[0] == now else file_digest(path)
            # A file changed within the last tick could change again and keep its signature.
            if now[2] < self._settled:
                self.reliable[path] = now, self._digests[path]
        return self._digests[path]

    def is_unchanged(self, path: str) -> bool:
        """Since its digest was taken."""
        return signature(path) == self._signatures.get(path)
