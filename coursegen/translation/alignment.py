"""Lines a translation's slots up with its source's."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from coursegen.translation.cutting.slots import HEADING, Cut, Slot
from coursegen.translation.marks import Trace, frame_mark, slot_mark

_LANDMARKS = re.compile(r"""\]\(([^()\s]+)|href="([^"]+)|`([^`]+)`|<code>([^<]+)""")


class Alignment(NamedTuple):
    """Indexes of the translation's slots, by those of the source's."""

    pairs: dict[int, int]
    guesses: dict[int, int]  # good enough to suggest, but not to overwrite
    former_marks: dict[int, str]  # of what the paired slot was translated from
    removed: set[int]  # the translation's slots whose source has gone
    is_reshaped: bool  # the source has changed in more than the texts of its slots


def align(source: Cut, own: Cut | None, trace: Trace | None) -> Alignment:
    if own is None:
        return Alignment({}, {}, {}, set(), False)
    if own.markup != source.markup:
        return Alignment({}, _guess(source, own, {}), {}, set(), False)
    marks = [slot_mark(slot) for slot in source.slots]
    is_reframed = trace is not None and frame_mark(source) not in (trace.frame, frame_mark(own))
    if trace is None or own.shape == source.shape:
        pairs = dict(_by_sections(source.shape, own.shape))
        if trace is None:
            return Alignment(pairs, _guess(source, own, pairs), {}, set(), False)
        if trace.shape != own.shape:
            # Where they differ, the translator has followed the source by hand, or else had text of their own.
            former = {new: trace.marks[old] for old, new in _by_sections(trace.shape, own.shape)}
            return Alignment(pairs, {}, former, set(), False)
        # Whether a translation has followed paragraphs that moved cannot be told, so the moved text is a suggestion.
        moved = {
            new: trace.marks.index(each) for new, each in enumerate(marks) if each in trace.marks
        }
        guesses = {new: old for new, old in moved.items() if marks[new] != trace.marks[new]}
        return Alignment(pairs, guesses, dict(enumerate(trace.marks)), set(), is_reframed)

    was, olds = (
        dict(_by_sections(trace.shape, own.shape)),
        dict(_history(trace, source.shape, marks)),
    )
    pairs = {new: was[old] for new, old in olds.items() if old in was}
    former = {new: trace.marks[olds[new]] for new in pairs}
    is_reshaped = is_reframed or trace.shape != source.shape or list(olds) != list(olds.values())
    return Alignment(
        pairs,
        _guess(source, own, pairs),
        former,
        set(was.values()) - set(pairs.values()),
        is_reshaped,
    )


def _sections(shape: str) -> list[range]:
    starts = [0, *(index for index, kind in enumerate(shape) if kind == HEADING)]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(shape)], strict=True)]


def _by_sections(shape: str, other: str) -> Iterator[tuple[int, int]]:
    """If the headings line up, so do the slots of each section that has the same kinds in the same order."""
    if shape.count(HEADING) == other.count(HEADING):
        for number, (ours, theirs) in enumerate(
            zip(_sections(shape), _sections(other), strict=True)
        ):
            if shape[ours.start : ours.stop] == other[theirs.start : theirs.stop]:
                yield from zip(ours, theirs, strict=True)
            elif number:
                yield ours.start, theirs.start


def _history(trace: Trace, shape: str, marks: list[str]) -> list[tuple[int, int]]:
    """For each slot of the source, the earlier one that it is, or that it replaces."""
    found: dict[int, int] = {}
    opcodes = SequenceMatcher(None, trace.marks, marks, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in opcodes:
        if kind == "equal":
            found.update(zip(range(new_start, new_end), range(start, end), strict=True))
    spare = dict.fromkeys(sorted(set(range(len(trace.marks))) - set(found.values())))
    for new, each in enumerate(marks):
        if (
            new not in found
            and (moved := next((old for old in spare if trace.marks[old] == each), None))
            is not None
        ):
            found[new] = moved
            del spare[moved]
    for _, start, end, new_start, new_end in opcodes:
        for new in range(new_start, new_end):
            similar = (
                old for old in range(start, end) if old in spare and trace.shape[old] == shape[new]
            )
            if new not in found and (replaced := next(similar, None)) is not None:
                found[new], start = replaced, replaced
                del spare[replaced]
    return sorted(found.items())


def _guess(source: Cut, own: Cut, pairs: dict[int, int]) -> dict[int, int]:
    """Pairs what is left by kinds, links and code, which a translation shares with its source."""
    taken = {theirs: ours for ours, theirs in pairs.items()}
    ours = [
        str(index) if index in pairs else _signature(slot)
        for index, slot in enumerate(source.slots)
    ]
    theirs = [
        str(taken[index]) if index in taken else _signature(slot)
        for index, slot in enumerate(own.slots)
    ]
    return {
        block.a + step: block.b + step
        for block in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        for step in range(block.size)
        if block.a + step not in pairs
    }


def _signature(slot: Slot) -> str:
    return " ".join(
        [
            slot.kind,
            slot.typed_id,
            *sorted("".join(found) for found in _LANDMARKS.findall(slot.text)),
        ]
    )
