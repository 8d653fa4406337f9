"""Writes single files outside the output folder: exports, and the files that `i18n` edits."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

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
    folder, name = os.path.split(os.path.abspath(path))
    partial = os.path.join(folder, f".{name[:100]}.{os.getpid()}.partial")
    before = None
    try:
        with suppress(FileNotFoundError), open(path, "rb") as existing:
            before = existing.read()
        if isinstance(content, str):
            if before and b"\r\n" in before:
                content = content.replace("\n", "\r\n")
            content = content.encode()
        if content == before:
            return False
        os.makedirs(folder, exist_ok=True)
        with open(partial, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if before is not None:
            shutil.copymode(path, partial)
        os.replace(partial, path)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            os.unlink(partial)
    return True
