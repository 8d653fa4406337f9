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


class RecordFile(NamedTuple):
    """A unit's file in one language."""

    folder: str  # the language's, as spelt on disk
    unit: str
    path: str  # in the site


class CourseFiles(NamedTuple):
    """A course's files, by their paths in the site."""

    settings: list[str]
    records: list[RecordFile]
    assets: dict[str, str]  # by composed (NFC) path in the course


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
    """In the order of their names. Those that cannot be used are reported instead."""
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
            message = "The name is not UTF-8."
            diagnostics.append(
                Diagnostic(path, 1, "error", Code.ENCODING, message, hint="Rename it.")
            )


def skipped_symlink(path: str) -> Diagnostic:
    message = "This symbolic link is skipped: only a link to a file of the same course is followed."
    return Diagnostic(path, 1, "warning", Code.SYMLINK, message, hint="Put a copy in its place.")


def find_course_files(root: str, folder: str, diagnostics: list[Diagnostic]) -> CourseFiles:
    """Sorts the files in a course's `folder` by their names alone."""
    files = CourseFiles([], [], {})
    for path in _walk(root, folder, folder, diagnostics):
        in_course = normalize("NFC", path[len(folder) + 1 :])
        top, _, rest = in_course.partition("/")
        unit = None
        if rest and top != "assets" and not top.startswith("_"):
            unit = unit_id(rest)
        if unit:
            files.records.append(RecordFile(top, unit, path))
        elif not rest and top.lower() in ("course.yaml", "course.yml"):
            files.settings.append(path)
        else:
            files.assets[in_course] = path
    return files


def _walk(root: str, course: str, folder: str, diagnostics: list[Diagnostic]) -> Iterator[str]:
    for entry in visible_entries(root, folder, diagnostics):
        path = f"{folder}/{entry.name}"
        if entry.is_symlink():
            if _links_to_file_in(entry.path, os.path.join(root, course)):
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


def _links_to_file_in(link: str, folder: str) -> bool:
    """A step that starts with a dot either leaves the folder, or is hidden."""
    target = os.path.relpath(os.path.realpath(link), os.path.realpath(folder))
    has_dotted_step = any(step.startswith(".") for step in target.split(os.sep))
    return os.path.isfile(link) and not has_dotted_step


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
    is_private = stem.startswith("_") or "/_" in stem
    if is_data or is_private or name.lower() == "readme":
        return None
    return stem
