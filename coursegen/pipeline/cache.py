"""The `.coursegen/` folder. It holds data, never code, and losing any of it costs only time."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from coursegen.model.digest import DIGEST_LENGTH, digest, digest_of
from coursegen.publish.lock import locked

T = TypeVar("T")

FOLDER = ".coursegen"
_LIBRARIES = (
    "babel", "jinja2", "latex2mathml", "markdown_it_py", "markupsafe", "mdit_py_plugins", "msgspec", "nh3", "pygments",
    "pyyaml", "rcssmin", "rjsmin", "selectolax", "tinycss2",
)  # fmt: skip


class BlobLost(Exception):
    """A compiled lesson has gone from the cache, or has been damaged there."""


@cache
def tool_key() -> str:
    """Changes with coursegen's own code, Python, and the libraries that shape the output."""
    package = Path(__file__).resolve().parent.parent
    code = [path.read_bytes() for path in sorted(package.rglob("*.py"))]
    # Folder names give the versions far sooner than importlib.metadata does.
    installed = [
        name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder) if name.endswith("-info")
    ]
    return digest_of(
        code, sys.version, sorted(name for name in installed if name.lower().partition("-")[0] in _LIBRARIES)
    )


class Cache:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._blobs = os.path.join(folder, "blobs")

    def put(self, data: bytes) -> str:
        """Reading checks each blob against its name, so one cut short by a kill does no harm."""
        name = digest(data)
        with open(f"{self._blobs}/{name}", "wb") as file:
            file.write(data)
        return name

    def get(self, name: str) -> bytes:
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
        try:
            data = Path(self.folder, name).read_bytes()
            seal, body = data[:DIGEST_LENGTH], data[DIGEST_LENGTH:]
            return msgspec.msgpack.decode(body, type=shape) if seal == _seal(body) else None
        except (OSError, msgspec.DecodeError):
            return None

    def save(self, name: str, value: object) -> None:
        body = msgspec.msgpack.encode(value)
        partial = Path(self.folder, "partial")
        partial.write_bytes(_seal(body) + body)
        partial.replace(Path(self.folder, name))

    @contextmanager
    def staging(self) -> Iterator[str]:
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
    if keep and _prepare(folder := os.path.join(root, FOLDER)):
        yield folder
    else:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="coursegen-") as passing:
            _prepare(passing)
            yield passing


@contextmanager
def open_cache(root: str, *, keep: bool) -> Iterator[Cache]:
    with cache_folder(root, keep=keep) as folder, locked(folder):
        yield Cache(folder)


def _prepare(folder: str) -> bool:
    try:
        os.makedirs(os.path.join(folder, "blobs"), exist_ok=True)
        if not os.path.exists(ignore := os.path.join(folder, ".gitignore")):
            Path(ignore).write_text("*\n")
    except OSError:
        return False
    return os.access(folder, os.W_OK)
