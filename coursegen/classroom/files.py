"""Finds what a teacher was handed: files, folders of them, and zips of those."""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from coursegen.model.diagnostic import UsageError

MOST_FILES = 10_000
MOST_BYTES_IN_A_FILE = 20_000_000  # more than a browser stores for a site
MOST_BYTES = 500_000_000


class Unusable(Exception):
    """A file is to be skipped. The text says why."""


class Handed(NamedTuple):
    """A file that may be a learner's export. One in a zip has the zip as its folder."""

    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        """Raises `Unusable`."""
        if self.size > MOST_BYTES_IN_A_FILE:
            raise Unusable(f"It is larger than {MOST_BYTES_IN_A_FILE // 1_000_000} MB.")
        try:
            with self.open() as file:
                return file.read(self.size)
        # A zip raises RuntimeError for a password, or for a method that it does not know.
        except (OSError, EOFError, ValueError, BadZipFile, zlib.error, LZMAError, RuntimeError):
            raise Unusable("It cannot be read.") from None


def handed_files(paths: list[Path], report: Path, zips: ExitStack) -> list[Handed]:
    """Each once, and not the `report` itself. Too much is refused before any of it is read."""
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"There is no file or folder {path}.")
    files: list[Handed] = []
    size = 0
    for file in _unpacked(_distinct_files(paths, report), zips):
        files.append(file)
        if file.size <= MOST_BYTES_IN_A_FILE:
            size += file.size
        if len(files) > MOST_FILES or size > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 1_000_000} MB"
            raise UsageError(f"That is more than {limits}. Name only one class's exports.")
    return files


def _distinct_files(paths: list[Path], report: Path) -> Iterator[Path]:
    seen = {os.path.realpath(report)}
    for path in paths:
        for file in _files_under(path):
            real = os.path.realpath(file)
            if real not in seen:
                seen.add(real)
                yield file


def _files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _is_hidden(name))
        yield from (Path(folder, name) for name in sorted(names) if not _is_hidden(name))


def _is_hidden(name: str) -> bool:
    """What a file manager adds by itself."""
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _unpacked(files: Iterator[Path], zips: ExitStack) -> Iterator[Handed]:
    for file in files:
        path = PurePosixPath(file.as_posix())
        if not file.is_file():
            yield Handed(path, 0, _refuse)
        elif file.suffix.lower() == ".zip":
            yield from _members(file, path, zips)
        else:
            yield Handed(path, file.stat().st_size, partial(_open, file))


def _members(file: Path, path: PurePosixPath, zips: ExitStack) -> Iterator[Handed]:
    try:
        archive = zips.enter_context(ZipFile(file))
    except (OSError, BadZipFile, ValueError, RuntimeError):
        yield Handed(path, 0, _refuse)
        return
    for member in archive.infolist():
        steps = [step for step in member.filename.split("/") if step not in ("", ".")]
        if not member.is_dir() and not any(map(_is_hidden, steps)):
            yield Handed(path.joinpath(*steps), member.file_size, partial(archive.open, member))


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _refuse() -> IO[bytes]:
    """For a damaged zip, a broken link, or a pipe, which could be waited on for ever."""
    raise OSError
