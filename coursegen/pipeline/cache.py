"""The `.coursegen/` folder. It holds data, never code, and losing any of it costs only time."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from coursegen.assets.lookup import file_digest
from coursegen.assets.store import AssetStore
from coursegen.model.digest import DIGEST_LENGTH, digest, digest_of
from coursegen.publish.lock import locked

T = TypeVar("T")

Memory = dict[str, tuple[bytes, Any]]
"""Entries as last decoded, which a process that builds again and again may keep."""

FOLDER = ".coursegen"


class BlobLost(Exception):
    """A compiled lesson has gone from the cache, or has been damaged there."""


@cache
def tool_key() -> str:
    """Changes with coursegen's own code, Python, and any installed library."""
    code = [file_digest(path) for path in _modules_in(Path(__file__).resolve().parent.parent)]
    # Folder names give the versions far sooner than importlib.metadata does.
    installed = []
    for folder in filter(os.path.isdir, sys.path):
        installed += [name for name in os.listdir(folder) if name.endswith(".dist-info")]
    return digest_of(code, sys.version, sorted(installed))


def _modules_in(package: Path) -> list[str]:
    """Every build waits for this, and `Path.rglob` takes several times as long."""
    paths = []
    for folder, subfolders, names in os.walk(package):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        paths += [f"{folder}/{name}" for name in names if name.endswith(".py")]
    return sorted(paths)


class Cache:
    """Compiled units as blobs that are named by their hashes, and a few entries by name."""

    def __init__(self, folder: str, memory: Memory | None = None) -> None:
        self.folder = folder
        self._memory = {} if memory is None else memory
        self._blobs = os.path.join(folder, "blobs")
        self.assets = AssetStore(os.path.join(folder, "assets"), tool_key())

    def __reduce__(self) -> tuple[type["Cache"], tuple[str]]:
        """Workers get the folder without the memory."""
        return Cache, (self.folder,)

    def without_memory(self) -> "Cache":
        """For entries that are too large to keep, such as the pieces of print pages."""
        return Cache(self.folder)

    def put(self, data: bytes) -> str:
        """Reading checks each blob against its name, so one cut short by a kill does no harm."""
        name = digest(data)
        with open(f"{self._blobs}/{name}", "wb") as file:
            file.write(data)
        return name

    def get(self, name: str) -> bytes:
        """The blob that `put` gave this name. Raises `BlobLost` unless it is whole."""
        try:
            with open(f"{self._blobs}/{name}", "rb", buffering=0) as file:
                data = file.read()
        except OSError:
            raise BlobLost from None
        if digest(data) != name:
            raise BlobLost
        return data

    def keep_only(self, names: set[str]) -> None:
        for name in set(os.listdir(self._blobs)) - names:
            with suppress(OSError):
                os.unlink(f"{self._blobs}/{name}")

    def load(self, name: str, shape: type[T]) -> T | None:
        """An entry that `save` wrote. None if it is missing, damaged, or from other code."""
        try:
            with open(os.path.join(self.folder, name), "rb") as file:
                seal = file.read(DIGEST_LENGTH)
                if name not in self._memory or self._memory[name][0] != seal:
                    body = file.read()
                    if seal != _seal(body):
                        return None
                    self._memory[name] = seal, msgspec.msgpack.decode(body, type=shape)
        except (OSError, msgspec.DecodeError):
            return None
        value: T = self._memory[name][1]
        return value

    def save(self, name: str, value: object) -> None:
        body = msgspec.msgpack.encode(value)
        seal = _seal(body)
        partial = Path(self.folder, f"{name}.partial")
        partial.write_bytes(seal + body)
        partial.replace(Path(self.folder, name))
        self._memory[name] = seal, value

    @contextmanager
    def staging(self) -> Iterator[str]:
        """An empty folder for a build's files, which is removed afterwards."""
        folder = os.path.join(self.folder, "staging")
        shutil.rmtree(folder, ignore_errors=True)
        os.mkdir(folder)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _seal(body: bytes) -> bytes:
    return digest_of(tool_key(), digest(body)).encode()


@contextmanager
def cache_folder(root: str, *, keep: bool) -> Iterator[str]:
    """The site's own, or a passing one if none is wanted or can be written."""
    folder = os.path.join(root, FOLDER)
    if keep and _prepare(folder):
        yield folder
    else:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="coursegen-") as passing:
            _prepare(passing)
            yield passing


@contextmanager
def open_cache(root: str, memory: Memory | None, *, keep: bool) -> Iterator[Cache]:
    """Waits until no other build has it."""
    with cache_folder(root, keep=keep) as folder, locked(folder):
        yield Cache(folder, memory)


def _prepare(folder: str) -> bool:
    try:
        for name in ("blobs", "assets"):
            os.makedirs(os.path.join(folder, name), exist_ok=True)
        ignore = os.path.join(folder, ".gitignore")
        if not os.path.exists(ignore):
            Path(ignore).write_text("*\n")
    except OSError:
        return False
    return os.access(folder, os.W_OK)
