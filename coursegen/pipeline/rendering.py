"""The second half of a build: runs each job whose inputs or files have changed, into staging."""

import os
import shutil
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from coursegen.load.assets import file_digest
from coursegen.model.catalogue import Edition
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest, digest_of
from coursegen.pipeline.cache import Cache
from coursegen.pipeline.compiling import Progress
from coursegen.pipeline.fingerprints import Signature, signature
from coursegen.pipeline.workers import Workers, in_batches
from coursegen.render.jobs import Context, Copy, Job, Made, Planner, ThemeFault
from coursegen.render.outputs import CONTENT, INDEXES, assets, lesson

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


class Rendered(Struct):
    """What one output folder holds."""

    jobs: dict[str, dict[str, Made]] = {}  # by the job's key
    signatures: dict[str, Signature | None] = {}
    context: str = ""


class _Batch(NamedTuple):
    context: bytes
    editions: list[Edition]
    cache: Cache
    staging: str
    jobs: Sequence[tuple[str, Job]]


class Rendering:
    def __init__(
        self, planner: Planner, before: Rendered, output: str, staging: str, cache: Cache
    ) -> None:
        self._planner, self._before, self._output, self._staging, self._cache = (
            planner,
            before,
            output,
            staging,
            cache,
        )
        self._context = msgpack.encode(planner.context)
        self._editions = {(edition.id, edition.lang): edition for edition in planner.editions}
        shared = digest(self._context)
        self._keys = {
            place: digest_of(shared, edition) for place, edition in self._editions.items()
        }
        self._shared, self._modules = shared, CONTENT
        self._jobs: dict[str, dict[str, Made]] = {}
        self.files: dict[str, Made] = {}
        self.staged: set[str] = set()
        self.diagnostics: list[Diagnostic] = []

    def run_lessons(self, workers: Workers, progress: Progress) -> bool:
        """Does the lesson pages ahead of the rest, and says whether they can be shown ahead of it too."""
        if self._before.context != self._shared:
            return False
        self._modules = [module for module in CONTENT if module not in (lesson, assets)]
        self._run([*lesson.plan(self._planner), *assets.plan(self._planner)], workers, progress)
        return bool(self.staged) and not self.diagnostics

    def run(self, workers: Workers, progress: Progress, *, rehearses: bool = False) -> None:
        jobs = [job for module in self._modules for job in module.plan(self._planner)]
        if rehearses:
            sample = {
                self._key(job)
                for job in {(job.kind, job.lang): job for job in jobs if job.course}.values()
            }
            kept = {key: made for key, made in self._before.jobs.items() if key not in sample}
            self._before = replace(self._before, jobs=kept)
        self._run(jobs, workers, progress)
        if not self.diagnostics:
            files = dict(sorted(self.files.items()))
            self._run(
                [job for module in INDEXES for job in module.plan(self._planner, files)],
                Workers(1),
                progress,
            )

    def record(self) -> Rendered:
        """For the next build, once the staged files are in place."""
        known = self._before.signatures
        signatures = {
            path: signature(f"{self._output}/{path}") if path in self.staged else known[path]
            for path in self.files
        }
        return Rendered(self._jobs, signatures, self._shared)

    def _run(self, jobs: Iterable[Job], workers: Workers, progress: Progress) -> None:
        due = []
        for job in jobs:
            key = self._key(job)
            made = self._before.jobs.get(key)
            if made is not None and all(
                signature(f"{self._output}/{path}") == self._before.signatures[path]
                for path in made
            ):
                self._jobs[key] = made
                self.files |= made
            else:
                due.append((key, job))
        # A worker that stays with one course and language builds their shared views once.
        due.sort(key=lambda item: (item[1].course, item[1].lang, -len(item[1].parts)))
        editions = [
            list(group) for _, group in groupby(due, lambda item: (item[1].course, item[1].lang))
        ]
        groups = [
            group[start : start + 64] for group in editions for start in range(0, len(group), 64)
        ]
        largest = max(1, 64 * len(groups) // max(len(due), 1))
        batches = []
        for some in in_batches(groups, workers.count, largest):
            part = [item for group in some for item in group]
            batches.append(
                _Batch(self._context, self._editions_of(part), self._cache, self._staging, part)
            )
        done = 0
        for results, faults in workers.map(_render_batch, batches, lessons=len(due) // 4):
            for key, made in results.items():
                self._jobs[key] = made
                self.files |= made
                self.staged.update(made)
            self.diagnostics += faults
            progress("Rendering", done := done + len(results), len(due))

    def _key(self, job: Job) -> str:
        return digest_of(self._keys.get((job.course, job.lang), self._shared), job)

    def _editions_of(self, jobs: Sequence[tuple[str, Job]]) -> list[Edition]:
        places = dict.fromkeys((job.course, job.lang) for _, job in jobs)
        return [self._editions[place] for place in places if place in self._editions]


def warm_up(context: Context) -> None:
    _renderer(msgpack.encode(context)).warm_up()


@lru_cache(maxsize=1)
def _renderer(context: bytes) -> "Renderer":
    """Kept between batches, and between a preview's builds, so that templates are compiled once."""
    from coursegen.render.renderer import Renderer

    return Renderer(msgpack.decode(context, type=Context))


def _render_batch(batch: _Batch) -> tuple[dict[str, dict[str, Made]], list[Diagnostic]]:
    renderer = _renderer(batch.context)
    renderer.prepare(batch.editions, batch.cache.get)
    rendered, faults = {}, []
    for key, job in batch.jobs:
        try:
            rendered[key] = list(renderer.run(job))
        except ThemeFault as fault:
            faults.append(fault.diagnostic)
    made = {
        key: {path: _stage(f"{batch.staging}/{path}", content) for path, content in files}
        for key, files in rendered.items()
    }
    return made, faults


def _stage(path: str, content: str | bytes | Copy) -> Made:
    try:
        os.mkdir(folder := os.path.dirname(path))
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        pass
    if isinstance(content, Copy):
        shutil.copyfile(content.source, path)
        return Made(os.path.getsize(path), file_digest(path))
    data = content.encode() if isinstance(content, str) else content
    with open(path, "wb") as file:
        file.write(data)
    return Made(len(data), digest(data))
