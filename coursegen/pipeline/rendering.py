"""The second half of a build: runs each job whose inputs or files have changed, into staging."""

import os
import shutil
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from msgspec import msgpack

from coursegen.assets.lookup import file_digest
from coursegen.model.catalogue import Edition
from coursegen.model.compiled import Patch
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import DIGEST_LENGTH, digest, digest_of, hasher
from coursegen.pipeline.cache import Cache
from coursegen.pipeline.compiling import Progress
from coursegen.pipeline.sinks import Sink
from coursegen.pipeline.workers import Workers, in_batches
from coursegen.render.jobs import Context, Copy, Job, Made, ThemeFault
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_WEIGHT_OF_A_BATCH = 200  # a job weighs one, and one more for each unit that it shows
_JOBS_AS_SLOW_AS_A_LESSON = 4
_STAMP_LENGTH = 8


class _DueJob(NamedTuple):
    key: str
    job: Job

    @property
    def edition(self) -> tuple[str, str]:
        return self.job.course, self.job.lang


class _Batch(NamedTuple):
    context: bytes
    editions: list[Edition]
    cache: Cache
    staging: str
    jobs: list[_DueJob]


class Rendering:
    """One target, on its way to one sink."""

    def __init__(self, planner: Planner, sink: Sink, staging: str, cache: Cache) -> None:
        self.context = planner.context
        self.staging = staging
        self.jobs: dict[str, dict[str, Made]] = {}  # the files of each, by its key
        self.files: dict[str, Made] = {}
        self.staged: set[str] = set()  # the rest of `files` are in the sink already
        self.faults: list[Diagnostic] = []
        self._planner = planner
        self._sink = sink
        self._cache = cache
        self._packed_context = msgpack.encode(planner.context)
        self.context_digest = digest(self._packed_context)
        self._editions = {(each.id, each.lang): each for each in planner.editions_and_pages}
        self._edition_digests = {
            name: digest_of(self.context_digest, edition)
            for name, edition in self._editions.items()
        }

    def run(self, workers: Workers, progress: Progress) -> None:
        """Stage by stage, until one has faults."""
        for stage in self.context.target.stages:
            self._planner.files = dict(sorted(self.files.items()))
            self._run_due(self._due(plan_stage(stage, self._planner)), workers, progress)
            if self.faults:
                return
            self._sink.after_stage(self)

    def _due(self, jobs: Iterable[Job]) -> list[_DueJob]:
        """A job that is planned twice, even in two stages, runs once."""
        due = {}
        for job in jobs:
            shared = self._edition_digests.get((job.course, job.lang), self.context_digest)
            key = digest_of(shared, job)
            if key in self.jobs:
                continue
            kept = self._sink.kept_files(key)
            if kept is None:
                due[key] = _DueJob(key, job)
            else:
                self.jobs[key] = kept
                self.files |= kept
        return list(due.values())

    def _run_due(self, due: list[_DueJob], workers: Workers, progress: Progress) -> None:
        batches = [self._batch(jobs) for jobs in _in_batches(due, workers.count)]
        # Jobs that show no unit are done sooner than they could be sent to a worker.
        size = sum(bool(each.job.units) for each in due) // _JOBS_AS_SLOW_AS_A_LESSON
        done = 0
        for results, faults in workers.map(_render_batch, batches, lessons=size):
            for key, files in results.items():
                self.jobs[key] = files
                self.files |= files
                self.staged.update(files)
            self.faults += faults
            done += len(results)
            progress("Rendering", done, len(due))

    def _batch(self, jobs: list[_DueJob]) -> _Batch:
        names = dict.fromkeys(each.edition for each in jobs)
        editions = [self._editions[name] for name in names if name in self._editions]
        return _Batch(self._packed_context, editions, self._cache, self.staging, jobs)


def plan_stage(outputs: Iterable[str], planner: Planner) -> list[Job]:
    """The jobs of some outputs, which are given by their full names."""
    return [job for name in outputs for job in import_module(name).plan(planner)]


def _in_batches(due: list[_DueJob], workers: int) -> list[list[_DueJob]]:
    """A worker that stays with one course and language builds their shared views once."""
    due = sorted(due, key=lambda each: (each.edition, -len(each.job.units)))
    return in_batches(due, lambda each: 1 + len(each.job.units), workers, _WEIGHT_OF_A_BATCH)


def renderer_for(context: Context) -> "Renderer":
    """The one that this process renders that context's jobs with."""
    return _renderer(msgpack.encode(context))


@lru_cache(maxsize=1)
def _renderer(context: bytes) -> "Renderer":
    """Kept between batches, and between builds, so that templates are loaded once."""
    from coursegen.render.renderer import Renderer

    return Renderer(msgpack.decode(context, type=Context))


def _render_batch(batch: _Batch) -> tuple[dict[str, dict[str, Made]], list[Diagnostic]]:
    renderer = _renderer(batch.context)
    renderer.prepare(batch.editions, batch.cache.without_memory())
    rendered = {}
    faults = []
    for key, job in batch.jobs:
        try:
            rendered[key] = list(renderer.run(job))
        except ThemeFault as fault:
            faults.append(fault.diagnostic)
    stage = _stage_stamped if renderer.context.target.has("downloads") else _stage
    made = {
        key: {path: stage(f"{batch.staging}/{path}", content) for path, content in files}
        for key, files in rendered.items()
    }
    return made, faults


def _stage_stamped(path: str, content: str | bytes | Copy) -> Made:
    if not path.endswith(".html") or not isinstance(content, str):
        return _stage(path, content)
    page = content.encode()
    # At the end, so that a page that is cut short has none. A host's minifier drops comments.
    end = page.rfind(b"</body>")
    if end < 0:
        end = len(page)
    start = memoryview(page)[:end]
    hashed = hasher(start)
    unstamped = hashed.copy()
    unstamped.update(page[end:])
    stamp = unstamped.hexdigest()[:_STAMP_LENGTH]
    ending = f'<template title="{stamp}"></template>'.encode() + page[end:]
    hashed.update(ending)
    _write(path, start, ending)
    return Made(end + len(ending), hashed.hexdigest()[:DIGEST_LENGTH], stamp)


def _stage(path: str, content: str | bytes | Copy) -> Made:
    if isinstance(content, Copy):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        shutil.copyfile(content.source, path)
        _patch(path, content.patches)
        return Made(os.path.getsize(path), file_digest(path))
    if isinstance(content, str):
        content = content.encode()
    _write(path, content)
    return Made(len(content), digest(content))


def _write(path: str, *pieces: bytes | memoryview) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.writelines(pieces)


def _patch(path: str, patches: list[Patch]) -> None:
    with open(path, "r+b") as file:
        for patch in patches:
            file.seek(patch.offset)
            file.write(patch.content + bytes(patch.zeros))
