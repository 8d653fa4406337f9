"""Moves a finished build from staging into the output folder.

The manifest names each file before it arrives and until it has gone, and files arrive by rename.
So a build killed at any point leaves whole files, all of which the next build knows to be its own.
"""

import errno
import filecmp
import os
import shutil
from contextlib import suppress
from typing import NamedTuple

from coursegen.model.diagnostic import UsageError
from coursegen.publish.manifest import PARTIAL, read_manifest, write_manifest


class Changes(NamedTuple):
    """How many files a build wrote and removed. Those that were the same already do not count."""

    written: int
    removed: int


def commit(output: str, staging: str, staged: set[str], wanted: set[str]) -> Changes:
    """`staged` are the files in `staging`; the rest of `wanted` are in the output already."""
    owned = read_manifest(output)
    stale = owned - wanted
    _refuse_links(output, staged | stale)
    in_the_way = _in_the_way(output, staged - owned, stale)
    if wanted - owned:
        write_manifest(output, owned | wanted)
    _remove(output, in_the_way)
    unchanged = _merge(staging, output, os.path.join(output, PARTIAL))
    _remove(output, stale - in_the_way)
    if stale:
        write_manifest(output, wanted)
    with suppress(FileNotFoundError):
        os.unlink(os.path.join(output, PARTIAL))
    with suppress(FileExistsError):
        open(os.path.join(output, ".nojekyll"), "x").close()
    return Changes(len(staged) - unchanged, len(stale))


def _folders_of(paths: set[str]) -> set[str]:
    """Every folder on the way to any of the paths."""
    folders: set[str] = set()
    for path in paths:
        folder = path.rpartition("/")[0]
        while folder and folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    return folders


def _refuse_links(output: str, paths: set[str]) -> None:
    present = set(os.listdir(output))
    under_present = {path for path in paths if path.partition("/")[0] in present}
    for folder in _folders_of(under_present):
        place = os.path.join(output, folder)
        if os.path.islink(place):
            raise UsageError(
                f"{place} is a symbolic link, and coursegen does not write through links. "
                "Remove it."
            )


def _in_the_way(output: str, new: set[str], stale: set[str]) -> set[str]:
    """Our own stale files that must go first.

    On a disk that ignores case, a renamed lesson leaves such files.
    """
    present = {name.casefold() for name in os.listdir(output)}
    new = {path for path in new if path.partition("/")[0].casefold() in present}
    stale_by_folded = {path.casefold(): path for path in stale}
    blocking = set()
    for path in [*new, *_folders_of(new)]:
        place = os.path.join(output, path)
        is_taken = os.path.lexists(place) and (path in new or not os.path.isdir(place))
        if not is_taken:
            continue
        if path.casefold() not in stale_by_folded:
            raise UsageError(
                f"{place} was not written by coursegen, and the site needs its place. Move it away."
            )
        blocking.add(stale_by_folded[path.casefold()])
    return blocking


def _arrival_order(entry: os.DirEntry[str]) -> tuple[bool, bool]:
    """Folders before files, and first of all `-`: its assets must precede pages that use them."""
    return not entry.is_dir(), entry.name != "-"


def _merge(source: str, target: str, partial: str) -> int:
    """Returns how many files were there already. They keep their times, so deploys skip them."""
    unchanged = 0
    for entry in sorted(os.scandir(source), key=_arrival_order):
        place = os.path.join(target, entry.name)
        if entry.is_dir():
            if os.path.isdir(place) or not _rename(entry.path, place):
                os.makedirs(place, exist_ok=True)
                unchanged += _merge(entry.path, place, partial)
        elif os.path.isfile(place) and not os.path.islink(place) and _is_same(entry.path, place):
            unchanged += 1
        elif not _rename(entry.path, place):
            shutil.copyfile(entry.path, partial)
            os.replace(partial, place)
    return unchanged


def _is_same(first: str, second: str) -> bool:
    filecmp.clear_cache()
    return filecmp.cmp(first, second, shallow=False)


def _rename(source: str, target: str) -> bool:
    """False if the two are on different disks."""
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        return False
    return True


def _remove(output: str, paths: set[str]) -> None:
    """Deletes the files, and the folders that this leaves empty."""
    for path in paths:
        place = os.path.join(output, path)
        if not os.path.isdir(place):
            with suppress(FileNotFoundError, NotADirectoryError):
                os.unlink(place)
    for folder in sorted(_folders_of(paths), reverse=True):
        with suppress(OSError):
            os.rmdir(os.path.join(output, folder))
