"""Finds a course's files, and tells lessons from assets."""

import os
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import KINDS_BY_ID

RECORD_SUFFIXES = frozenset({"md", "json", "yaml", "yml"})
_MAX_FOLDER_DEPTH = 20
_LEFTOVERS = ("~", ".swp", ".orig", "___jb_tmp___", "___jb_old___")


class CourseFiles(NamedTuple):
    settings: list[str]
    records: list[
        tuple[str, str, str]
    ]  # the language's folder, the unit's id, the path in the site
    assets: dict[str, str]


def is_ignored(name: str) -> bool:
    """Dotfiles, and what editors and archivers leave behind."""
    return (
        name.startswith((".", "~$", "__MACOSX"))
        or name.endswith(_LEFTOVERS)
        or name[0] == name[-1] == "#"
    )


def visible_entries(
    root: str, folder: str, diagnostics: list[Diagnostic]
) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(os.path.join(root, folder)) as found:
            entries = sorted(found, key=lambda entry: entry.name)
    except OSError as error:
        message = f"The folder cannot be read: {error.strerror}."
        diagnostics.append(
            Diagnostic(folder, 1, "error", Code.UNREADABLE, message, hint="Check its permissions.")
        )
        return
    for entry in entries:
        name = entry.name
        if is_ignored(name):
            continue
        if name.isascii() or name.encode(errors="replace").decode() == name:
            yield entry
        else:
            path = f"{folder}/{name.encode(errors='replace').decode()}"
            diagnostics.append(
                Diagnostic(
                    path, 1, "error", Code.ENCODING, "The name is not UTF-8.", hint="Rename it."
                )
            )


def skipped_symlink(path: str) -> Diagnostic:
    message = "This symbolic link is skipped: only a link to a file of the same course is followed."
    return Diagnostic(path, 1, "warning", Code.SYMLINK, message, hint="Put a copy in its place.")


def find_course_files(root: str, folder: str, diagnostics: list[Diagnostic]) -> CourseFiles:
    files = CourseFiles([], [], {})
    for path in _walk(root, folder, folder, diagnostics):
        inner = normalize("NFC", path[len(folder) + 1 :])
        top, _, rest = inner.partition("/")
        if not rest and top.lower() in ("course.yaml", "course.yml"):
            files.settings.append(path)
        elif rest and top != "assets" and not top.startswith("_") and (unit := unit_id(rest)):
            files.records.append((top, unit, path))
        else:
            files.assets[inner] = path
    return files


def _walk(root: str, course: str, folder: str, diagnostics: list[Diagnostic]) -> Iterator[str]:
    for entry in visible_entries(root, folder, diagnostics):
        path = f"{folder}/{entry.name}"
        if entry.is_symlink():
            target = os.path.relpath(
                os.path.realpath(entry.path), os.path.realpath(os.path.join(root, course))
            )
            if os.path.isfile(entry.path) and not any(
                part.startswith(".") for part in target.split(os.sep)
            ):
                yield path
            else:
                diagnostics.append(skipped_symlink(path))
        elif entry.is_file():
            yield path
        elif entry.is_dir() and path.count("/") > _MAX_FOLDER_DEPTH:
            message = f"Folders are nested more than {_MAX_FOLDER_DEPTH} deep."
            diagnostics.append(
                Diagnostic(path, 1, "error", Code.TOO_DEEP, message, hint="Flatten them.")
            )
        elif entry.is_dir():
            yield from _walk(root, course, path, diagnostics)


def unit_id(path: str) -> str | None:
    """The id of the record at `path` in a language's folder, or None for an asset."""
    stem, _, suffix = path.rpartition(".")
    suffix = suffix.lower()
    if suffix not in RECORD_SUFFIXES:
        return None
    if stem in KINDS_BY_ID and suffix != "md":
        return stem
    *folders, name = stem.split("/")
    is_data = "assets" in folders or ("data" in folders and suffix != "md")
    return (
        None
        if is_data or name.lower() == "readme" or stem.startswith("_") or "/_" in stem
        else stem
    )
