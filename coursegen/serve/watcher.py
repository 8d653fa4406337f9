"""Notices changes to a site's sources.

File system events are only a hint to compare the tree, and the tree is compared now and then
without one. So lost events, exhausted inotify limits and mounts that send none all come down to
polling.
"""

import os
import threading
import time
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from coursegen.load.files import is_ignored
from coursegen.load.settings import SITE_SETTINGS
from coursegen.model.paths import PICTURE_SUFFIXES

Stamp = tuple[int, int, int, int]
"""A file's size, its two times and its inode. They are only ever compared as a whole."""

_FOLDERS = ("courses", "pages", "assets", "themes", "vendor")
_CHANGES = frozenset({"created", "deleted", "modified", "moved", "closed"})
_QUIET_SECONDS = 0.005
_LONGEST_BURST_SECONDS = 1.0
_POLL_SECONDS = 0.2
_POLL_SECONDS_WITH_EVENTS = 1.0
_REST_FOR_EACH_SCAN = 20  # times as long as it took, so that a large site is not scanned nonstop


class Watcher(FileSystemEventHandler):
    """Watches one site. With `poll`, it asks the system for no events."""

    def __init__(self, root: str, *, poll: bool) -> None:
        self._root = root
        self._poll = poll
        self._hint = threading.Event()
        self._observer: BaseObserver | None = None
        self._watched: list[tuple[str, int]] | None = None
        self._scan_seconds = 0.0
        self._before = self._tree = self._scan()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in _CHANGES:
            self._hint.set()

    def wait(self) -> bool:
        """Waits for a hint or for the next poll, and says whether the sources have changed."""
        if not self._poll:
            self._observe()
        interval = _POLL_SECONDS_WITH_EVENTS if self._observer else _POLL_SECONDS
        self._hint.wait(max(interval, _REST_FOR_EACH_SCAN * self._scan_seconds))
        self._before = self._tree
        self._tree = self._scan_when_quiet()
        return self._before != self._tree

    def edited(self) -> set[str] | None:
        """The files that the last wait found changed, in the site. None if any came or went."""
        if self._before.keys() != self._tree.keys():
            return None
        changed = [path for path, stamp in self._tree.items() if stamp != self._before[path]]
        # A link may now lead anywhere.
        if any(map(os.path.islink, changed)):
            return None
        return {Path(path).relative_to(self._root).as_posix() for path in changed}

    def _scan_when_quiet(self) -> dict[str, Stamp]:
        """An editor's save and a git checkout are bursts of events. A scan counts as waiting."""
        deadline = time.monotonic() + _LONGEST_BURST_SECONDS
        while True:
            self._hint.clear()
            quiet_at = time.monotonic() + _QUIET_SECONDS
            tree = self._scan()
            if not self._hint.wait(quiet_at - time.monotonic()) or time.monotonic() > deadline:
                return tree

    def close(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer = None

    def _observe(self) -> None:
        """Starts again whenever a watched folder is replaced, since its events stop with it."""
        folders = []
        for path in (self._root, *(os.path.join(self._root, name) for name in _FOLDERS)):
            with suppress(OSError):
                folders.append((path, os.stat(path).st_ino))
        if folders == self._watched:
            return
        self.close()
        self._watched = folders
        self._observer = Observer()
        try:
            for path, _ in folders:
                self._observer.schedule(self, path, recursive=path != self._root)
            self._observer.start()
        except OSError:
            self.close()
        self._hint.set()

    def _scan(self) -> dict[str, Stamp]:
        started = time.thread_time()
        tree: dict[str, Stamp] = {}
        folders = [self._root]
        while folders:
            with suppress(OSError):
                self._scan_folder(folders.pop(), tree, folders)
        self._scan_seconds = time.thread_time() - started
        return tree

    def _scan_folder(self, folder: str, tree: dict[str, Stamp], subfolders: list[str]) -> None:
        """Adds its files to `tree`, and its folders to `subfolders`."""
        is_top = folder == self._root
        follows_links = is_top or folder == os.path.join(self._root, "themes")
        with os.scandir(folder) as entries:
            for entry in entries:
                if (is_top and not _may_be_source(entry.name.lower())) or is_ignored(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=follows_links):
                    subfolders.append(entry.path)
                    continue
                try:
                    stat = entry.stat()
                except OSError:
                    continue
                tree[entry.path] = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)


def _may_be_source(name: str) -> bool:
    """Of what lies in the site's own folder. A picture there may be its logo."""
    is_settings = name in SITE_SETTINGS or fnmatch(name, "coursegen.*.yaml")
    return is_settings or name in _FOLDERS or name.endswith((".svg", *PICTURE_SUFFIXES))
