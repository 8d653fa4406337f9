"""Lines a translation's segments up with its source's. Segments are named by their indexes."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from coursegen.translation.marks import Snapshot, frame_mark, segment_mark
from coursegen.translation.segmenting.segments import HEADING, Segment, SegmentedText, landmarks_in


@dataclass(frozen=True)
class Alignment:
    """What the translation has for each segment of the source, by the source's index."""

    pairs: dict[int, int] = field(default_factory=dict)
    # Good enough to suggest, but not to overwrite.
    guesses: dict[int, int] = field(default_factory=dict)
    # Of what the paired segment was translated from.
    former_marks: dict[int, str] = field(default_factory=dict)
    # The translation's segments whose source has gone.
    removed: set[int] = field(default_factory=set)
    # The source has changed in more than the texts of its segments.
    is_reshaped: bool = False


def align(
    source: SegmentedText, translation: SegmentedText | None, snapshot: Snapshot | None
) -> Alignment:
    """`snapshot` is the source as it was when it was translated, if the lock knows that."""
    if translation is None:
        return Alignment()
    if translation.markup != source.markup:
        return Alignment(guesses=_guess(source, translation, {}))
    if snapshot is None:
        pairs = _by_sections(source.shape, translation.shape)
        return Alignment(pairs, _guess(source, translation, pairs))
    if translation.shape == source.shape:
        return _align_by_position(source, translation, snapshot)
    return _align_by_history(source, translation, snapshot)


def _align_by_position(
    source: SegmentedText, translation: SegmentedText, snapshot: Snapshot
) -> Alignment:
    pairs = {index: index for index in range(len(source.segments))}
    if snapshot.shape != translation.shape:
        # The translator has followed the source by hand, or else had text of their own.
        followed = _by_sections(snapshot.shape, translation.shape)
        former_marks = {new: snapshot.marks[old] for old, new in followed.items()}
        return Alignment(pairs, former_marks=former_marks)
    # Whether a translation has followed paragraphs that moved cannot be told, so the moved text is
    # only a suggestion.
    guesses = {}
    for index, mark in enumerate(map(segment_mark, source.segments)):
        if mark != snapshot.marks[index] and mark in snapshot.marks:
            guesses[index] = snapshot.marks.index(mark)
    return Alignment(
        pairs,
        guesses,
        former_marks=dict(enumerate(snapshot.marks)),
        is_reshaped=_has_new_frame(source, translation, snapshot),
    )


def _align_by_history(
    source: SegmentedText, translation: SegmentedText, snapshot: Snapshot
) -> Alignment:
    """Goes from the source to its snapshot, and from that to the translation."""
    earlier = _earlier_segments(source, snapshot)
    translated = _by_sections(snapshot.shape, translation.shape)
    pairs = {new: translated[old] for new, old in earlier.items() if old in translated}
    has_moves = any(new != old for new, old in earlier.items())
    has_new_shape = snapshot.shape != source.shape
    return Alignment(
        pairs,
        _guess(source, translation, pairs),
        former_marks={new: snapshot.marks[earlier[new]] for new in pairs},
        removed=set(translated.values()) - set(pairs.values()),
        is_reshaped=has_moves or has_new_shape or _has_new_frame(source, translation, snapshot),
    )


def _has_new_frame(source: SegmentedText, translation: SegmentedText, snapshot: Snapshot) -> bool:
    return frame_mark(source) not in (snapshot.frame, frame_mark(translation))


def _sections(shape: str) -> list[range]:
    """What precedes the first heading, and then each heading with what follows it."""
    headings = [index for index, kind in enumerate(shape) if kind == HEADING]
    starts = [0, *headings]
    ends = [*headings, len(shape)]
    return [range(start, end) for start, end in zip(starts, ends, strict=True)]


def _by_sections(shape: str, other: str) -> dict[int, int]:
    """If the headings line up, so do the segments of each section that has the same shape."""
    if shape.count(HEADING) != other.count(HEADING):
        return {}
    pairs: dict[int, int] = {}
    sections = zip(_sections(shape), _sections(other), strict=True)
    for number, (ours, theirs) in enumerate(sections):
        if shape[ours.start : ours.stop] == other[theirs.start : theirs.stop]:
            pairs.update(zip(ours, theirs, strict=True))
        elif number > 0:
            pairs[ours.start] = theirs.start  # the headings alone
    return pairs


def _earlier_segments(source: SegmentedText, snapshot: Snapshot) -> dict[int, int]:
    """For each segment of the source, the one of the snapshot that it is, or that it replaces."""
    marks = [segment_mark(segment) for segment in source.segments]
    matcher = SequenceMatcher(None, snapshot.marks, marks, autojunk=False)
    earlier = {new: old for old, new in _matching_indexes(matcher)}
    spare = sorted(set(range(len(snapshot.marks))) - set(earlier.values()))

    # A segment that has moved still has its mark.
    for new, mark in enumerate(marks):
        if new in earlier:
            continue
        moved = next((old for old in spare if snapshot.marks[old] == mark), None)
        if moved is not None:
            earlier[new] = moved
            spare.remove(moved)

    # One that was reworded replaces the next of its kind in the same run of changes.
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        for new in range(new_start, new_end):
            if new in earlier:
                continue
            kind = source.segments[new].kind
            alike = (old for old in spare if start <= old < end and snapshot.shape[old] == kind)
            replaced = next(alike, None)
            if replaced is not None:
                earlier[new] = replaced
                spare.remove(replaced)
                start = replaced
    return dict(sorted(earlier.items()))


def _guess(
    source: SegmentedText, translation: SegmentedText, pairs: dict[int, int]
) -> dict[int, int]:
    """Pairs what is left by kinds, links and code, which a translation shares with its source."""
    if len(pairs) == len(source.segments):
        return {}
    ours = [_signature(segment) for segment in source.segments]
    theirs = [_signature(segment) for segment in translation.segments]
    for our_index, their_index in pairs.items():
        # Segments that are paired already match each other and nothing else.
        ours[our_index] = str(our_index)
        theirs[their_index] = str(our_index)
    matches = _matching_indexes(SequenceMatcher(None, ours, theirs, autojunk=False))
    return {our_index: their_index for our_index, their_index in matches if our_index not in pairs}


def _matching_indexes(matcher: "SequenceMatcher[str]") -> list[tuple[int, int]]:
    return [
        (block.a + step, block.b + step)
        for block in matcher.get_matching_blocks()
        for step in range(block.size)
    ]


def _signature(segment: Segment) -> str:
    return " ".join([segment.kind, segment.typed_id, *sorted(landmarks_in(segment.text))])
