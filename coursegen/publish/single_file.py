"""Writes an exported file whole, and only over an earlier export."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from coursegen.model.diagnostic import UsageError


def refuse_unless_ours(path: Path, is_ours: Callable[[Path], bool]) -> None:
    if not os.path.lexists(path):
        return
    with suppress(OSError):
        if path.is_file() and not path.is_symlink() and is_ours(path):
            return
    raise UsageError(f"{path} exists, and is not an earlier export. Move it away, or choose another place with -o.")


def replace_file(path: Path, data: bytes) -> None:
    partial = path.with_name(f".coursegen-{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
