"""Notices changes to a site's sources.

File system events are only a hint to compare the tree, and the tree is compared now and then without one.
So lost events, exhausted inotify limits and mounts that send none all come down to polling.
"""

import os
import threading
import time
from contextlib import suppress

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from coursegen.load.files import is_ignored
from coursegen.load.settings import SITE_SETTINGS

Tree = dict[str, tuple[int, int, int, int]]

_FOLDERS = ("courses", "themes", "vendor")
_CHANGES = frozenset({"created", "deleted", "modified", "moved", "closed"})
_QUIET_SECONDS = 0.005
_LONGEST_BURST_SECONDS = 1.0


class Watcher(FileSystemEventHandler):
    def __init__(self, root: str, *, poll: bool) -> None:
        self._root, self._poll = root, poll
        self._hint = threading.Event()
        self._observer: BaseObserver | None = None
        self._watched: list[tuple[str, int]] | None = None
        self._scan_seconds = 0.0
        self._tree = self._scan()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in _CHANGES:
            self._hint.set()

    def wait(self) -> bool:
        """Waits for a hint or for the next poll, and says whether the sources have changed."""
        if not self._poll:
            self._observe()
        interval = max(1.0 if self._observer else 0.2, 20 * self._scan_seconds)
        if self._hint.wait(interval):
            # An editor's save and a git checkout are bursts of events.
            deadline = time.monotonic() + _LONGEST_BURST_SECONDS
            self._hint.clear()
            while self._hint.wait(_QUIET_SECONDS) and time.monotonic() < deadline:
                self._hint.clear()
        before, self._tree = self._tree, self._scan()
        return before != self._tree

    def close(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer = None

    def _observe(self) -> None:
        """Starts again whenever a watched folder is another one than before, since its events stop with it."""
        folders = []
        for path in (self._root, *(os.path.join(self._root, name) for name in _FOLDERS)):
            with suppress(OSError):
                folders.append((path, os.stat(path).st_ino))
        if folders == self._watched:
            return
        self.close()
        self._watched, self._observer = folders, Observer()
        try:
            for path, _ in folders:
                self._observer.schedule(self, path, recursive=path != self._root)
            self._observer.start()
        except OSError:
            self.close()
        self._hint.set()

    def _scan(self) -> Tree:
        started, tree = time.thread_time(), Tree()
        folders = [self._root]
        while folders:
            with suppress(OSError), os.scandir(folder := folders.pop()) as entries:
                for entry in entries:
                    is_top = folder == self._root
                    if is_ignored(entry.name) or (
                        is_top and entry.name.lower() not in _FOLDERS + SITE_SETTINGS
                    ):
                        continue
                    if entry.is_dir(
                        follow_symlinks=is_top or folder == os.path.join(self._root, "themes")
                    ):
                        folders.append(entry.path)
                        continue
                    try:
                        status = entry.stat()
                    except OSError:
                        continue
                    tree[entry.path] = (
                        status.st_size,
                        status.st_mtime_ns,
                        status.st_ctime_ns,
                        status.st_ino,
                    )
        self._scan_seconds = time.thread_time() - started
        return tree
