"""What the source said when it was translated, beside what it says now."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from msgspec import Struct

from coursegen.markup.writing_systems import UNSPACED, WIDE_PUNCTUATION
from coursegen.revisions.lock import UNTRANSLATED
from coursegen.translation.marks import segment_mark
from coursegen.translation.pairs import TextPair, UnitPair

# Scripts without spaces are compared character by character.
_TOKEN = re.compile(rf"[^\s{UNSPACED}{WIDE_PUNCTUATION}]+\s*|.\s*", re.DOTALL)
_CONTEXT = 4  # words on each side of a change


class Edit(Struct, frozen=True):
    """Neighbouring segments of one part. `before` or `after` is empty if they are new or gone."""

    part: str
    before: str
    after: str


class Run(NamedTuple):
    """Some words of a diff."""

    kind: Literal["same", "removed", "added"]
    text: str


def find_edits(unit: UnitPair) -> list[Edit]:
    """Only those whose earlier words were kept."""
    if not unit.changed_parts:
        return []
    return [edit for text in unit.texts for edit in _edits_in(text, unit)]


def _edits_in(text: TextPair, unit: UnitPair) -> Iterator[Edit]:
    if text.snapshot is None or not text.segments:
        return
    # What was never translated has no earlier words to compare with.
    former = [mark for mark in text.snapshot.marks if mark != UNTRANSLATED]
    if not former:
        return
    former_marks = text.alignment.former_marks
    segments = [pair for pair in text.segments if former_marks.get(pair.number) != UNTRANSLATED]
    present = [segment_mark(pair.source) for pair in segments]
    matcher = SequenceMatcher(None, former, present, autojunk=False)
    for operation, start, end, new_start, new_end in matcher.get_opcodes():
        marks = former[start:end]
        if operation == "equal":
            continue
        if all(mark in unit.former_words for mark in marks):
            pairs = segments[new_start:new_end]
            nearest = pairs[0] if pairs else (segments or text.segments)[max(new_start - 1, 0)]
            before = "\n".join(unit.former_words[mark] for mark in marks)
            after = "\n".join(pair.source.text for pair in pairs)
            if nearest.part in unit.changed_parts or not pairs:
                yield Edit(nearest.part, before, after)


def word_diff(edit: Edit) -> list[Run]:
    """On one line, with a few of the words that stayed around each change."""
    before, after = _tokens(edit.before), _tokens(edit.after)
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    runs = []
    for index, (operation, start, end, new_start, new_end) in enumerate(steps):
        if operation == "equal":
            kept = _shortened(before[start:end], index == 0, index == len(steps) - 1)
            runs.append(Run("same", "".join(kept)))
            continue
        removed, added = "".join(before[start:end]), "".join(after[new_start:new_end])
        runs += [Run("removed", removed.rstrip()), Run("added", added.rstrip())]
        if (added or removed).endswith(" "):
            runs.append(Run("same", " "))
    return [run for run in runs if run.text]


def _tokens(text: str) -> list[str]:
    """Each with the space after it. The last has one too, so that it equals itself elsewhere."""
    return _TOKEN.findall("".join(f"{word} " for word in text.split()))


def _shortened(tokens: list[str], is_first: bool, is_last: bool) -> list[str]:
    head = [] if is_first else tokens[:_CONTEXT]
    tail = [] if is_last else tokens[-_CONTEXT:]
    if len(head) + len(tail) + 1 >= len(tokens):
        return tokens
    return [*head, "… ", *tail]
