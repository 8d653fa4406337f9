"""Keeps two builds from working in one folder at once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """Waits for the folder. The system releases the lock if the process is killed."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(os.path.join(folder, ".coursegen-lock")):
            yield
    else:
        import fcntl

        # Locking the folder itself leaves no file behind to be deployed.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
