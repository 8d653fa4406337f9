"""What has changed in a source since the lock recorded its parts."""

from typing import Literal

from msgspec import Struct

from coursegen.revisions.parts import SECTION, Part
from coursegen.revisions.vouching import PENDING, TORN


class Change(Struct, frozen=True):
    """What became of one part. `heading` is that of a section."""

    part: str
    change: Literal["changed", "added", "removed", "moved"]
    heading: str = ""


def changes_since(recorded: dict[str, str], parts: list[Part]) -> list[Change]:
    """A part whose words are intact is the same one, even if its position gives it another key."""
    recorded = {key: digest for key, digest in recorded.items() if digest != PENDING}
    digests_now = {part.digest for part in parts}
    recorded_keys = list(recorded)
    key_positions = {key: index for index, key in enumerate(recorded)}
    positions = {digest: index for index, digest in enumerate(recorded.values())}
    gone = dict.fromkeys(key for key, digest in recorded.items() if digest not in digests_now)
    intact = iter(digest for digest in recorded.values() if digest in digests_now)
    lost_sections = {key for key in gone if key.startswith(SECTION)} - {part.key for part in parts}

    changes = []
    position = -1  # in the record, of the last part that was recognised
    for part in parts:
        heading = part.section.heading if part.section else ""
        if part.digest in positions:
            position = positions[part.digest]
            if next(intact, part.digest) != part.digest:
                changes.append(Change(part.key, "moved", heading))
            continue
        former_key = part.key
        if part.section and part.key not in gone:
            former_key = _renamed_from(
                part, recorded_keys[position + 1 : position + 2], lost_sections
            )
        if former_key in gone:
            changes.append(Change(part.key, "changed", heading))
            position = key_positions[former_key]
            del gone[former_key]
        else:
            changes.append(Change(part.key, "added", heading))
    return changes + [Change(key, "removed") for key in gone]


def never_finished(changes: list[Change], records: list[dict[str, str]]) -> list[str]:
    """Of an unfinished translation's changes, the keys of the parts that it has yet to complete."""
    begun = {key for recorded in records for key, digest in recorded.items() if digest == TORN}
    return [each.part for each in changes if each.change == "added" or each.part in begun]


def combined(records: list[dict[str, str]], parts: list[Part]) -> dict[str, str]:
    """One record for the several that a merge has left of one translation.

    It is the nearest to the source, with each part that another has brought up to date.
    """
    nearest = min(records, key=lambda recorded: len(changes_since(recorded, parts)))
    changes = changes_since(nearest, parts)
    if len(records) == 1 or any(change.change in ("moved", "removed") for change in changes):
        return nearest
    merged = {}
    for part in parts:
        if any(recorded.get(part.key) == part.digest for recorded in records):
            merged[part.key] = part.digest
        elif part.key in nearest:
            merged[part.key] = nearest[part.key]
    return min(nearest, merged, key=lambda recorded: len(changes_since(recorded, parts)))


def _renamed_from(section: Part, next_recorded: list[str], lost_sections: set[str]) -> str:
    """A section that stands where another has vanished is that one, under a new heading."""
    for key in next_recorded:
        if key in lost_sections:
            return key
    return section.key
