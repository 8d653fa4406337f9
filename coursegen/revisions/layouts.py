"""Notices a translation whose options or questions may have changed places since it was recorded.

The lock's hashes are of the source, and cannot show that. So it also keeps a *layout* of each
translated question and puzzle: a short mark for each of its texts, field by field. A move changes
at least two texts of a field, so one new text there is a correction, and two are cause for doubt.

All of a draft's texts are going to change, so its layout holds the numbers that it was given.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec import Struct

from coursegen.model.fields import stated_fields
from coursegen.revisions.parts import question_key
from coursegen.revisions.sections import words_of

Layout = dict[str, str]
"""By a field's key, its marks with spaces between. This is a stored format."""
Layouts = dict[str, Layout]
"""By the key of a part of the translation."""

SOURCE_PLACE = "sourcePlace"
_PLACE = "place"
_MARK_LENGTH = 5
# Each lists ways to type one answer, so it counts as one text.
_SPELLINGS = ("accept", "answers")


class Graded(NamedTuple):
    """A question or an exercise of a translation."""

    key: str
    record: Struct
    place: int = 0  # in its quiz


def graded_questions(quiz: str, questions: Sequence[Any]) -> list[Graded]:
    """`quiz` is its name in the lock."""
    return [
        Graded(question_key(quiz, question.id, index), question, index)
        for index, question in enumerate(questions)
    ]


def layouts_of(graded: list[Graded]) -> Layouts:
    """What to record of a translation."""
    return {each.key: _layout(each) for each in graded}


def draft_layouts(graded: list[Graded]) -> Layouts:
    """What to record of a copy of the source."""
    return {each.key: {SOURCE_PLACE: _numbers(each.record)} for each in graded}


def moved_parts(graded: list[Graded], recorded: list[Layouts]) -> set[str]:
    """The keys of those that none of the lock's lines vouches for."""
    if not recorded:
        return set()
    now = layouts_of(graded)
    return {
        each.key for each in graded if not any(_is_in_order(each, now, line) for line in recorded)
    }


def edited_parts(graded: list[Graded], recorded: list[Layouts]) -> set[str]:
    """The keys of those that have any other text than was recorded, as a draft's may."""
    layouts = layouts_of(graded).items()
    return {key for key, layout in layouts if all(line.get(key) != layout for line in recorded)}


def _is_in_order(graded: Graded, now: Layouts, recorded: Layouts) -> bool:
    layout = now[graded.key]
    before = recorded.get(graded.key, {})
    if SOURCE_PLACE in before:
        return _numbers(graded.record) == before[SOURCE_PLACE]
    if layout == before:
        return True
    changes = _changes(layout, before)
    if layout[_PLACE] != before.get(_PLACE, layout[_PLACE]) or max(changes, default=0) > 1:
        return False
    # Two questions with the same options may have been swapped, and then reworded.
    others = [key for key in recorded if key != graded.key and now.get(key) != recorded[key]]
    return all(sum(_changes(layout, recorded[key])) > sum(changes) for key in others)


def _changes(layout: Layout, before: Layout) -> list[int]:
    """For each field, how many of its texts differ."""
    counts = []
    for key in (layout.keys() | before.keys()) - {_PLACE}:
        marks = zip_longest(layout.get(key, "").split(), before.get(key, "").split())
        counts.append(sum(mark != was for mark, was in marks))
    return counts


def _layout(graded: Graded) -> Layout:
    marks: dict[str, list[str]] = {}
    for key, text in _graded_texts(graded.record, ""):
        mark = sha256(words_of(text).encode()).hexdigest()[:_MARK_LENGTH]
        marks.setdefault(key, []).append(mark)
    return {_PLACE: str(graded.place)} | {key: " ".join(each) for key, each in marks.items()}


def _graded_texts(value: Any, key: str) -> Iterator[tuple[str, str]]:
    """Each with the key of its field."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for item in value:
            yield from _graded_texts(item, key)
    elif isinstance(value, dict):
        yield from _graded_texts([value[name] for name in sorted(value)], key)
    elif isinstance(value, Struct):
        for field, inner in stated_fields(value):
            declared = field.declared
            if field.key in _SPELLINGS:
                yield field.key, "|".join(inner)
            elif declared.names_item or (declared.is_graded and declared.is_translated):
                # An option is the same whether it is a string or `{text: …}`.
                yield from _graded_texts(inner, key if field.key == "text" else field.key)


def _numbers(value: Any) -> str:
    """Those that a draft's question and its options have."""
    if isinstance(value, list):
        return "".join(map(_numbers, value))
    if not isinstance(value, Struct):
        return ""
    numbers = ""
    for field, inner in stated_fields(value):
        if field.key == SOURCE_PLACE:
            numbers += f"{inner}."
        numbers += _numbers(inner)
    return numbers
