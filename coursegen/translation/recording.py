"""Works out the lock's line for a translation that an import has written."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from coursegen.revisions.lock_editing import LockLine
from coursegen.revisions.parts import SECTION
from coursegen.revisions.vouching import PENDING, TORN
from coursegen.translation.history import History
from coursegen.translation.marks import Snapshots
from coursegen.translation.merging import Merge
from coursegen.translation.pairs import UnitPair


@dataclass
class _Outcome:
    """The keys of a unit's parts, by what an import found and did in them."""

    unfinished: set[str] = field(default_factory=set)  # a message is not reviewed, or not in place
    changed: set[str] = field(default_factory=set)  # a segment has changed in the source
    rebuilt: set[str] = field(default_factory=set)  # laid out afresh
    # The hash that such a part had no longer describes what the translation holds there.
    rewritten: set[str] = field(default_factory=set)


def lock_line_after(unit: UnitPair, merges: list[Merge], history: History) -> LockLine:
    """A part becomes current once each of its messages is reviewed and in place."""
    line = replace(unit.lock_line, wordings=history.stored())
    outcome = _outcome(unit, merges)
    # That an untracked translation went out and came back untouched does not show it to be current.
    is_untracked = unit.recorded is None and not unit.is_new
    is_untouched = not any(merge.is_edited for merge in merges)
    # The lock must know of a question that is rewritten, even if the rest is unfinished.
    written = {merge.text.segments[number].part for merge in merges for number in merge.rewritten}
    has_new_key = bool(written & unit.keyed_parts)
    if is_untracked and (outcome.unfinished or is_untouched) and not has_new_key:
        return replace(line, parts=None, marks="")

    parts = _part_hashes(unit, outcome)
    if unit.recorded and not all(merge.is_in_shape for merge in merges):
        # The translation still has the sections that the source has lost.
        for key, digest in unit.recorded.items():
            if key.startswith(SECTION):
                parts.setdefault(key, digest)
    of_texts = [(merge.text.key, merge.snapshot()) for merge in merges]
    snapshots = Snapshots.stored([*of_texts, *unit.fields.snapshots])
    return replace(line, parts=parts, marks=snapshots)


def _outcome(unit: UnitPair, merges: list[Merge]) -> _Outcome:
    outcome = _Outcome(rewritten=unit.fields.shifted_parts)
    for merge in merges:
        for pair in merge.text.segments:
            # Another translator's file may have brought a segment up to date.
            was_current = unit.recorded is not None and pair.translation and not pair.is_changed
            if not (pair.number in merge.settled or was_current) or not merge.is_in_shape:
                outcome.unfinished.add(pair.part)
            if merge.is_rebuilt:
                outcome.rebuilt.add(pair.part)
            if pair.is_changed:
                outcome.changed.add(pair.part)
            if pair.is_changed and pair.number in merge.rewritten:
                outcome.rewritten.add(pair.part)
    outcome.unfinished |= unit.fields.doubtful_parts
    return outcome


def _part_hashes(unit: UnitPair, outcome: _Outcome) -> dict[str, str]:
    source_parts = unit.original.parts
    if unit.recorded is None:
        reviewed = {part.key for part in source_parts}
    else:
        # A change that no message shows, such as to an answer or a picture, is left to `accept`.
        reviewed = outcome.changed | outcome.rebuilt
    done = reviewed - outcome.unfinished
    recorded = unit.recorded or {}
    # The import has put a question that only moved in its new place.
    only_moved = {
        part.key for part in source_parts if part.has_key and recorded.get(part.key) == part.digest
    }
    in_doubt = (unit.changed_parts - only_moved) | (outcome.changed & outcome.unfinished)

    recorded_hashes = set(recorded.values())
    present_hashes = {part.digest for part in source_parts}
    hashes = {}
    for part in source_parts:
        is_intact = part.digest in recorded_hashes and part.key not in in_doubt
        if part.key in done or is_intact:
            hashes[part.key] = part.digest
        elif part.key in outcome.rewritten or recorded.get(part.key) in present_hashes:
            hashes[part.key] = TORN
        elif part.key in recorded:
            hashes[part.key] = recorded[part.key]
        elif part.has_key:
            hashes[part.key] = PENDING
    return hashes
