"""Moves a finished build from staging into the output folder.

The manifest names each file before it arrives and until it has gone, and files arrive by rename. So a
build killed at any point leaves whole files, all of which the next build knows to be its own.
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
    folders: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def _refuse_links(output: str, paths: set[str]) -> None:
    present = set(os.listdir(output))
    for folder in _folders_of({path for path in paths if path.partition("/")[0] in present}):
        if os.path.islink(place := os.path.join(output, folder)):
            raise UsageError(
                f"{place} is a symbolic link, and coursegen does not write through links. Remove it."
            )


def _in_the_way(output: str, new: set[str], stale: set[str]) -> set[str]:
    """Our own stale files that must go first. On a disk that ignores case, a renamed lesson leaves such files."""
    present = {name.casefold() for name in os.listdir(output)}
    new = {path for path in new if path.partition("/")[0].casefold() in present}
    by_folded = {path.casefold(): path for path in stale}
    blocking = set()
    for path in [*new, *_folders_of(new)]:
        place = os.path.join(output, path)
        if os.path.lexists(place) and (path in new or not os.path.isdir(place)):
            if path.casefold() not in by_folded:
                raise UsageError(
                    f"{place} was not written by coursegen, and the site needs its place. Move it away."
                )
            blocking.add(by_folded[path.casefold()])
    return blocking


def _merge(source: str, target: str, partial: str) -> int:
    """Returns how many files were there already; they keep their times, so deploy tools skip them."""
    unchanged = 0
    # `-` holds the assets, which must be there before the pages that use them; the root's own files come last.
    for entry in sorted(
        os.scandir(source), key=lambda entry: (not entry.is_dir(), entry.name != "-")
    ):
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
    for path in paths:
        if not os.path.isdir(place := os.path.join(output, path)):
            with suppress(FileNotFoundError, NotADirectoryError):
                os.unlink(place)
    for folder in sorted(_folders_of(paths), reverse=True):
        with suppress(OSError):
            os.rmdir(os.path.join(output, folder))
