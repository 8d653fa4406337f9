"""Where a target's files go, once every job has succeeded."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest
from coursegen.pipeline.cache import Cache
from coursegen.pipeline.fingerprints import Signature, signature
from coursegen.publish.archive import write_zip
from coursegen.publish.commit import Changes, commit
from coursegen.publish.lock import locked
from coursegen.publish.single_file import stream_file
from coursegen.render.jobs import Made
from coursegen.validate.hosts import check_host_limits

if TYPE_CHECKING:
    from coursegen.pipeline.rendering import Rendering


class Sink(ABC):
    """Takes files from staging to `path`."""

    def __init__(self, path: str) -> None:
        self.path = path

    @contextmanager
    def opened(self, cache: Cache) -> Iterator[None]:
        """Lasts from before the first job until the files are in place."""
        yield

    def kept_files(self, job_key: str) -> dict[str, Made] | None:
        """The files of that very job, if they are still in place from an earlier build."""
        return None

    def after_stage(self, rendering: "Rendering") -> None:
        """Hears that one of the target's stages has succeeded."""
        return

    def check(self, rendering: "Rendering") -> Iterable[Diagnostic]:
        """What is wrong with the files as a whole."""
        return ()

    @abstractmethod
    def receive(self, rendering: "Rendering") -> Changes:
        """Puts the files in place."""


class FolderRecord(Struct):
    """What a folder holds."""

    jobs: dict[str, dict[str, Made]] = {}  # by the job's key
    signatures: dict[str, Signature | None] = {}
    context: str = ""  # the digest of what all its pages depend on


class FolderSink(Sink):
    """A folder, in which only what has changed is made again."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.before = FolderRecord()
        self._name_in_cache = f"output-{digest(os.fsencode(path))}"
        self._cache: Cache

    @contextmanager
    def opened(self, cache: Cache) -> Iterator[None]:
        os.makedirs(self.path, exist_ok=True)
        with locked(self.path):
            self._cache = cache
            self.before = cache.load(self._name_in_cache, FolderRecord) or FolderRecord()
            yield

    def kept_files(self, job_key: str) -> dict[str, Made] | None:
        files = self.before.jobs.get(job_key)
        for path in files or ():
            if signature(f"{self.path}/{path}") != self.before.signatures[path]:
                return None
        return files

    def check(self, rendering: "Rendering") -> Iterable[Diagnostic]:
        sizes = {path: made.size for path, made in rendering.files.items()}
        return check_host_limits(sizes, rendering.context.settings)

    def receive(self, rendering: "Rendering") -> Changes:
        changes = commit(self.path, rendering.staging, rendering.staged, set(rendering.files))
        signatures = {}
        for path in rendering.files:
            if path in rendering.staged:
                signatures[path] = signature(f"{self.path}/{path}")
            else:
                signatures[path] = self.before.signatures[path]
        record = FolderRecord(rendering.jobs, signatures, rendering.context_digest)
        if record != self.before:
            self._cache.save(self._name_in_cache, record)
        return changes


class ZipSink(Sink):
    """A zip file, whose bytes depend only on what it holds."""

    def receive(self, rendering: "Rendering") -> Changes:
        files = {path: Path(rendering.staging, path) for path in rendering.files}
        is_written = stream_file(self.path, lambda output: write_zip(output, files))
        return Changes(written=int(is_written), removed=0)
