"""Finds, for each item of a source's list, the translation's item that stands for it."""

from difflib import SequenceMatcher
from typing import Any, NamedTuple

from coursegen.translation.marks import Snapshot, mark

NAMING_KEYS = ("id", "url")


class Matching(NamedTuple):
    """The first two hold indexes into the translation's list."""

    indexes: list[int | None]  # for each of the source's items
    removed: set[int]  # the items whose source has gone
    untraced: set[int]  # the source's items with a name, which only a position has matched


def item_name(item: Any) -> str:
    """Its id or address. Empty if it has neither."""
    if isinstance(item, dict):
        for key in NAMING_KEYS:
            if key in item:
                return str(item[key])
    return ""


def item_marks(items: list[Any]) -> list[str]:
    """What a snapshot holds of a list."""
    return [mark(item_name(item) or repr(item)) for item in items]


def match_items(source: list[Any], own: list[Any], before: Snapshot | None) -> Matching:
    """By name, or else by position, allowing for what the source has gained or lost."""
    former_marks = before.marks if before else []
    was_in_step = before is not None and len(former_marks) == len(own) != len(source)
    positions = {index: index for index in range(min(len(source), len(own)))}
    if was_in_step:
        positions = _former_positions(former_marks, item_marks(source))
    by_name = {item_name(item): index for index, item in enumerate(own) if item_name(item)}
    taken_marks = {*former_marks, *(mark(item_name(item)) for item in source)}

    indexes = []
    untraced = set()
    for index, item in enumerate(source):
        found = by_name.get(item_name(item))
        guess = positions.get(index)
        if found is None and guess is not None and _may_stand_for(own[guess], item, taken_marks):
            found = guess
            # Whether a translation without ids has followed items that moved cannot be told.
            was_there = len(former_marks) == len(own) and former_marks[guess] == mark(
                item_name(item)
            )
            if item_name(item) and not was_there:
                untraced.add(index)
        indexes.append(found)

    removed = set()
    for index in set(range(len(own))) - set(indexes):
        name = item_name(own[index])
        if mark(name) in former_marks if name else was_in_step:
            removed.add(index)
    return Matching(indexes, removed, untraced)


def _may_stand_for(own: Any, source: Any, taken_marks: set[str]) -> bool:
    """An item with a name does not, if that is or was another's, or if the two have other ids."""
    name = item_name(own)
    if not name:
        return True
    have_ids = all(isinstance(item, dict) and "id" in item for item in (own, source))
    return not have_ids and mark(name) not in taken_marks


def _former_positions(old: list[str], new: list[str]) -> dict[int, int]:
    """For each new item, the old one that it is or that it replaces."""
    pairs: dict[int, int] = {}
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        pairs.update(zip(range(new_start, new_end), range(start, end), strict=False))
    return pairs
