"""Spreads batches of work over processes. A small job is done here, where it finishes before a pool could start."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from coursegen.model.diagnostic import UsageError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: ProcessPoolExecutor | None = None

    def map(
        self,
        work: Callable[[T], R],
        batches: Sequence[T],
        *,
        lessons: int,
        meanwhile: Callable[[], None] | None = None,
    ) -> Iterator[R]:
        """The results, in order. `lessons` is the size of the whole job.

        `meanwhile` prepares this process for the next job while forked workers do this one. The next workers are
        then forked afresh, and start with what it prepared.
        """
        worthwhile = 8 if self._pool else 30 if can_fork() else 200
        if self.count < 2 or len(batches) < 2 or lessons < worthwhile:
            yield from map(work, batches)
            return
        from concurrent.futures.process import BrokenProcessPool

        try:
            prepare = meanwhile if self._pool is None and can_fork() else None
            results = self._start(len(batches)).map(work, batches)
            if prepare:
                prepare()
            yield from results
            if prepare:
                self.close()
        except BrokenProcessPool:
            raise UsageError(
                "A worker process was killed, perhaps for lack of memory. Try --jobs 1."
            ) from None

    def _start(self, batches: int) -> "ProcessPoolExecutor":
        if self._pool is None:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            context = get_context("fork" if can_fork() else "spawn")
            self._pool = ProcessPoolExecutor(min(self.count, batches, 60), context, _enter_worker)
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def in_batches(items: Sequence[T], workers: int, largest: int) -> list[Sequence[T]]:
    """Batches shrink towards the end, so that the workers finish together."""
    batches, start = [], 0
    while start < len(items):
        size = max(1, min(largest, (len(items) - start) // (2 * workers)))
        batches.append(items[start : start + size])
        start += size
    return batches


def _enter_worker() -> None:
    import signal
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        # An orphan would keep the parent's locks, and write into the next build's staging.
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
