"""Decides which files are one learner's, and what to call each learner.

An export has no identifier, and two learners may share a name. But two exports from one browser
hold entries that were written in the very same millisecond.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from coursegen.classroom.export import Entries, Entry, Export, Key, one_line

# What the Export button calls a file that has no name in it, and what browsers add to a second.
_GIVEN_NAME = re.compile(r"progress(-\d{4}-\d\d-\d\d)?|(\s*\(\d+\))?\.json$")
# A zip's suffix, and what Moodle adds to a learner's in "Download all submissions".
_PACKING = re.compile(r"\.zip$|_\d+_assignsubmission_file_?")
# Of different seconds. Learners in one room can match once by chance.
_MOMENTS_THAT_PROVE = 3
_FIRST_TRIES = ("first-answers", "first-attempt")
_LASTING = (*_FIRST_TRIES, "finished", "solved")

_Stamp = tuple[Key, float]


class Learner(NamedTuple):
    """`files` are as the teacher would tell them apart."""

    name: str
    files: list[str]
    courses: dict[str, Entries]


class _Copy(NamedTuple):
    """An export, with all that says whose it is."""

    export: Export
    file: str
    typed_name: str
    filed_under: str
    stamps: set[_Stamp]
    moments: int  # among the stamps that a later export would still have


def learners_of(exports: list[Export]) -> list[Learner]:
    """By name."""
    folders = [os.path.abspath(export.path.parent) for export in exports]
    top = os.path.commonpath(folders)
    groups: list[list[_Copy]] = []
    holders: dict[_Stamp, set[int]] = defaultdict(set)
    for export in exports:
        copy = _copy_of(export, top)
        candidates = sorted(set[int]().union(*(holders[stamp] for stamp in copy.stamps)))
        index = next((each for each in candidates if _belongs(copy, groups[each])), len(groups))
        if index == len(groups):
            groups.append([])
        groups[index].append(copy)
        for stamp in copy.stamps:
            holders[stamp].add(index)
    return sorted(map(_joined, groups), key=lambda learner: _natural_order(learner.name))


def _copy_of(export: Export, top: str) -> _Copy:
    path = PurePosixPath(os.path.relpath(export.path, top).replace(os.sep, "/"))
    steps = [*path.parent.parts, _GIVEN_NAME.sub("", path.name)]
    names = [_PACKING.sub("", step).strip(" -_") for step in steps]
    filed_under = one_line("/".join(filter(None, names)))
    stamps = set(_stamps_of(export))
    lasting = {(key, at) for key, at in stamps if key.kind in _LASTING}
    return _Copy(export, one_line(str(path)), export.name, filed_under, stamps, _moments(lasting))


def _stamps_of(export: Export) -> Iterator[_Stamp]:
    for key, entry in export.entries.items():
        if key.kind in _FIRST_TRIES:
            yield from ((key._replace(part=name), tried.at) for name, tried in entry.value.items())
        else:
            yield key, entry.at


def _moments(stamps: set[_Stamp]) -> int:
    return len({at // 1000 for _, at in stamps})


def _belongs(copy: _Copy, group: list[_Copy]) -> bool:
    if not all(_are_named_alike(copy, other) for other in group):
        return False
    return any(_share_a_past(copy, other) for other in group)


def _are_named_alike(one: _Copy, other: _Copy) -> bool:
    """A file that two learners handed in must leave neither of them out."""
    if one.typed_name and other.typed_name:
        return one.typed_name.casefold() == other.typed_name.casefold()
    return one.filed_under == other.filed_under or not (one.filed_under and other.filed_under)


def _share_a_past(one: _Copy, other: _Copy) -> bool:
    needed = min(_MOMENTS_THAT_PROVE, one.moments, other.moments)
    if one.typed_name and other.typed_name:
        needed = 1
    return _moments(one.stamps & other.stamps) >= max(needed, 1)


def _joined(group: list[_Copy]) -> Learner:
    courses: dict[str, Entries] = {}
    for copy in group:
        for key, entry in copy.export.entries.items():
            if key.course:
                add_entry(courses.setdefault(key.course, {}), key, entry)
    names = [copy.typed_name for copy in group] + [copy.filed_under for copy in group]
    files = [copy.file for copy in group]
    return Learner(next(filter(None, names), files[0]), files, courses)


def add_entry(entries: Entries, key: Key, entry: Entry[Any]) -> None:
    """Of two under one key, the better result stays, or else the later entry."""
    held = entries.setdefault(key, entry)
    if key.kind == "assessment":
        entries[key] = max(held, entry, key=lambda each: (each.value.passed, each.value.percent))
    elif entry.at > held.at:
        entries[key] = entry


def _natural_order(name: str) -> list[str]:
    """Learner 2 comes before Learner 10."""
    return [
        piece.zfill(20) if piece.isdecimal() else piece
        for piece in re.split(r"(\d+)", name.casefold())
    ]
