"""What the lock knows of the source that a translated question or exercise was made from."""

import shlex
from enum import IntEnum

from coursegen.revisions.parts import EXERCISE, Part

# An import records these in place of a hash. No source matches them.
TORN = "0"  # the translation is half one revision of the source and half another
PENDING = "-"  # it is not finished; this keeps the places of the questions after it


class Standing(IntEnum):
    """From the best to the worst."""

    VOUCHED = 0  # the source is as it was
    CORRECTED = 1  # only its answer has changed
    REWORDED = 2  # its words have changed, or the translation was made of none that the lock knows
    TORN = 3
    UNTRACKED = 4  # the lock has nothing on the whole translation


def standing_of(
    part: Part, recorded: list[dict[str, str]], group: str, position: int | None
) -> Standing:
    """`part` is the source's, and `group` starts the keys of the list that it is in.

    `position` is given if that is all that pairs the two, though the part's key does not say it.
    """
    standings = [_compared(_recorded(part, parts, group, position), part) for parts in recorded]
    return min(standings, default=Standing.UNTRACKED)


def _recorded(part: Part, parts: dict[str, str], group: str, position: int | None) -> str:
    if position is None:
        # A lone exercise's key is the group itself.
        return parts.get(part.key) or parts.get(group, PENDING)
    return parts.get(key_at(parts, group, position), PENDING)


def key_at(parts: dict[str, str], group: str, position: int) -> str:
    """The key of what the source had at a place in one of its lists. Empty if it had nothing."""
    keys = [key for key in parts if f"{key}:".startswith(f"{group}:")]
    if position < len(keys):
        return keys[position]
    return ""


def place_of_lone(parts: list[Part], recorded: list[dict[str, str]]) -> int | None:
    """Which of a source's exercises a translation with no id was made from. None if unknown."""
    exercises = [part for part in parts if part.key.partition(":")[0] == EXERCISE]
    if len(exercises) < 2:
        return 0
    for hashes in recorded:
        first = key_at(hashes, EXERCISE, 0)
        for place, part in enumerate(exercises):
            if first == part.key or hashes.get(first) == part.digest:
                return place
    return None


def _compared(recorded: str, part: Part) -> Standing:
    if recorded == part.digest:
        return Standing.VOUCHED
    if recorded == TORN:
        return Standing.TORN
    if recorded.partition(".")[0] == part.digest.partition(".")[0]:
        return Standing.CORRECTED
    return Standing.REWORDED


def accept_command(course: str, unit: str, lang: str) -> str:
    """The command that vouches for one translation, and for no other."""
    return shlex.join(["coursegen", "i18n", "accept", f"{course}/{unit}", "--lang", lang])
