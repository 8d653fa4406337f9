"""Spreads batches of work over processes. A job too small to repay a pool is done in this one."""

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


# The fewest lessons that repay the use of workers.
_WORTH_SENDING = 8
_WORTH_FORKING = 12
_WORTH_SPAWNING = 200


def core_count() -> int:
    """Of those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_fork() -> bool:
    """Forking is fastest, but safe only on Linux and with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1


class Workers:
    """A pool of up to `count` processes, which starts when a job first needs it."""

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

        `meanwhile` prepares this process for the next job while forked workers do this one. The
        next workers are then forked afresh, and start with what it prepared.
        """
        if self.count < 2 or len(batches) < 2 or lessons < self._smallest_job():
            yield from map(work, batches)
            return
        from concurrent.futures.process import BrokenProcessPool

        try:
            forks_now = self._pool is None and can_fork()
            results = self._start(len(batches)).map(work, batches)
            if meanwhile and forks_now:
                meanwhile()
                yield from results
                self.close()
            else:
                yield from results
        except BrokenProcessPool:
            raise UsageError(
                "A worker process was killed, perhaps for lack of memory. Try --jobs 1."
            ) from None

    def _smallest_job(self) -> int:
        if self._pool:
            return _WORTH_SENDING
        if can_fork():
            return _WORTH_FORKING
        return _WORTH_SPAWNING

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


def in_batches(
    items: Sequence[T], weigh: Callable[[T], int], workers: int, heaviest: int
) -> list[list[T]]:
    """Batches get lighter towards the end, so that the workers finish together."""
    left = sum(map(weigh, items))
    batches: list[list[T]] = []
    room = 0
    for item in items:
        if room <= 0:
            batches.append([])
            room = min(heaviest, left // (2 * workers))
        batches[-1].append(item)
        room -= weigh(item)
        left -= weigh(item)
    return batches


def _enter_worker() -> None:
    import signal
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        # An orphan would keep the parent's locks, and write into the next build's staging.
        parent = parent_process()
        if parent:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
