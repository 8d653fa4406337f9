"""Writes single files outside the output folder: exports, and the files that `i18n` edits."""

import filecmp
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from coursegen.model.diagnostic import UsageError


def refuse_unless_ours(path: Path, is_ours: Callable[[Path], bool]) -> None:
    """Raises `UsageError` if something is at `path`, other than a file that `is_ours` accepts."""
    if not os.path.lexists(path):
        return
    with suppress(OSError):
        if path.is_file() and not path.is_symlink() and is_ours(path):
            return
    raise UsageError(
        f"{path} exists, and is not an earlier export. "
        "Move it away, or choose another place with -o."
    )


def is_inside(root: str, folder: str, path: str) -> bool:
    """Whether `path` is in `folder`, with no symbolic link on the way. Both start from `root`."""
    place = os.path.join(root, *path.split("/"))
    return path.startswith(f"{folder}/") and os.path.realpath(place) == place


def write_file(path: str | Path, content: str | bytes) -> bool:
    """Writes all at once or not at all. False if the file had this content already.

    Text keeps the line ends of the file that it replaces.
    """

    def write(file: IO[bytes]) -> None:
        if isinstance(content, bytes):
            file.write(content)
        elif os.path.exists(path) and b"\r\n" in Path(path).read_bytes():
            file.write(content.replace("\n", "\r\n").encode())
        else:
            file.write(content.encode())

    return stream_file(path, write)


def stream_file(path: str | Path, write: Callable[[IO[bytes]], None]) -> bool:
    """Like `write_file`, for content that `write` makes bit by bit."""
    folder, name = os.path.split(os.path.abspath(path))
    partial = os.path.join(folder, f".{name[:100]}.{os.getpid()}.partial")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(partial, "xb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            if filecmp.cmp(path, partial, shallow=False):
                return False
            shutil.copymode(path, partial)
        os.replace(partial, path)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        # It remembers files by their size and time, which the next may share.
        filecmp.clear_cache()
        with suppress(OSError):
            os.unlink(partial)
    return True
