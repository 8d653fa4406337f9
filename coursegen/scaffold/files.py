"""Adds files to a site: all of them or none, each one whole, and only inside its folder."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from coursegen.model.diagnostic import UsageError

Files = Mapping[str, str | bytes]


class AlreadyExists(UsageError):
    """Something is in the place of a file."""


def create_files(root: Path, files: Files, *, may_replace: bool = False) -> None:
    """`files` are by their paths from `root`. Raises `UsageError` if any cannot be written.

    Each is written under a hidden name, and then all are renamed, in their order. If the program
    is killed among the renames, the same call finishes the work.
    """
    try:
        due = _still_to_write(root, files, may_replace)
        with ExitStack() as undo:
            partials = {path: _write_hidden(path, content, undo) for path, content in due.items()}
            for path, partial in partials.items():
                if not path.exists():
                    undo.callback(path.unlink, missing_ok=True)
                os.replace(partial, path)
            undo.pop_all()
    except OSError as error:
        raise UsageError(
            f"{error.filename or root} cannot be written: {error.strerror}."
        ) from error


def as_bytes(content: str | bytes) -> bytes:
    if isinstance(content, str):
        return content.encode()
    return content


def _still_to_write(root: Path, files: Files, may_replace: bool) -> dict[Path, bytes]:
    is_unfinished = not all(os.path.lexists(root / name) for name in files)
    due = {}
    for name, content in files.items():
        _refuse_links_above(root, name)
        path = root / name
        is_file = path.is_file() and not path.is_symlink()
        if is_file and is_unfinished and path.read_bytes() == as_bytes(content):
            continue
        if os.path.lexists(path) and not (is_file and may_replace):
            raise AlreadyExists(f"{path} already exists, so nothing was written.")
        due[path] = as_bytes(content)
    return due


def _refuse_links_above(root: Path, name: str) -> None:
    for folder in Path(name).parents[:-1]:
        if (root / folder).is_symlink():
            raise UsageError(
                f"{root / folder} is a symbolic link, and coursegen does not write through links."
            )


def _write_hidden(path: Path, content: bytes, undo: ExitStack) -> Path:
    for folder in reversed(list(takewhile(lambda folder: not folder.exists(), path.parents))):
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)
    # The name is always the same, so that a second try clears away what the first one left.
    partial = path.with_name(f".{sha256(path.name.encode()).hexdigest()[:16]}.partial")
    partial.unlink(missing_ok=True)
    undo.callback(partial.unlink, missing_ok=True)
    with partial.open("xb") as file:
        file.write(content)
    return partial


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
