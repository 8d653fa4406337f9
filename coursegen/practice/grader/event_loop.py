"""Lets `asyncio.run` work in every browser.

Pyodide's own loop is the browser's, and only some browsers let a program wait for that. A worker
may block, so programs get Python's ordinary loop, which sleeps where it would watch sockets.
"""

import asyncio
import selectors
import socket
import time
import warnings
from typing import Any


class _Sleeper(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> list[Any]:
        if timeout is None:
            raise RuntimeError("Every task is waiting for something that will never happen")
        time.sleep(timeout)
        return []


class _Unplugged:
    """Stands for the sockets by which another thread would wake the loop."""

    def fileno(self) -> int:
        return 0

    def close(self, *_: object) -> None:
        pass

    setblocking = send = close


def _new_loop() -> asyncio.AbstractEventLoop:
    real = socket.socketpair
    vars(socket)["socketpair"] = lambda: (_Unplugged(), _Unplugged())
    try:
        return asyncio.SelectorEventLoop(_Sleeper())
    finally:
        socket.socketpair = real


def use_blocking_loop() -> None:
    """Before each run, so that none inherits another's loop."""
    # Pyodide marks its loop as running for good, and no other starts beside a running one. This
    # call, which asyncio exports for the authors of loops, is the only way to take the mark off.
    asyncio._set_running_loop(None)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        policy = asyncio.DefaultEventLoopPolicy()
        vars(policy)["new_event_loop"] = _new_loop
        asyncio.set_event_loop_policy(policy)
