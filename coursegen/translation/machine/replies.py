"""Keeps each good reply as it arrives, so that a run that is cut short is not paid for twice."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from coursegen.model.diagnostic import UsageError
from coursegen.pipeline.cache import FOLDER, cache_folder
from coursegen.publish.single_file import is_inside
from coursegen.translation.machine.selection import Need

_PATH = f"{FOLDER}/replies.jsonl"


class _Reply(Struct):
    model: str
    need: str
    words: str


class Replies:
    """Those of one model, in the site's cache. Threads may share it."""

    def __init__(self, root: str, model: str) -> None:
        self._root = root
        self._model = model
        self._file = Path(root, _PATH)
        self._lock = Lock()
        self._words: dict[str, str] = {}
        if not is_inside(root, FOLDER, _PATH):
            raise UsageError(f"{_PATH} lies behind a symbolic link. Remove the link.")
        if self._file.is_file():
            self._read()

    def _read(self) -> None:
        for line in self._file.read_bytes().splitlines():
            with suppress(ValueError, msgspec.DecodeError):  # a kill may have cut it short
                reply = msgspec.json.decode(line, type=_Reply)
                if reply.model == self._model:
                    self._words[reply.need] = reply.words

    def prepare(self) -> None:
        """Raises `UsageError` if no reply could be kept. Call it before any is paid for."""
        with cache_folder(self._root, keep=True):
            self._append(b"\n")

    def get(self, need: Need) -> str:
        """Empty if there is none."""
        return self._words.get(need.identity, "")

    def put(self, need: Need, words: str) -> None:
        with self._lock:
            self._words[need.identity] = words
            self._append(msgspec.json.encode(_Reply(self._model, need.identity, words)) + b"\n")

    def _append(self, line: bytes) -> None:
        try:
            with self._file.open("ab") as file:
                file.write(line)
        except OSError as error:
            raise UsageError(f"{_PATH} cannot be written: {error.strerror}.") from error
