"""Notices a translation whose options or questions have changed places since it was recorded.

The lock's hashes are of the source, and cannot show that. So it also keeps a *layout* of each
translated question and puzzle: a short mark for each of its texts, in their order. A text that is
mended in its place gets a new mark, which is no cause for doubt. A known mark in another place is.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from msgspec import Struct

from coursegen.model.fields import stated_fields
from coursegen.revisions.parts import Part
from coursegen.revisions.sections import words_of

Layouts = dict[str, str]
"""By the key of a part of the translation."""

_MARK_LENGTH = 5


def layouts_of(parts: list[Part]) -> Layouts:
    """Of a translation's own parts."""
    layouts = {part.key: layout_of(part.record) for part in parts if part.record}
    return {key: layout for key, layout in layouts.items() if layout}


def layout_of(record: Struct) -> str:
    """This is a stored format."""
    marks = (sha256(words_of(text).encode()).hexdigest() for text in _graded_texts(record))
    return " ".join(mark[:_MARK_LENGTH] for mark in marks)


def _graded_texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _graded_texts(item)
    elif isinstance(value, Struct):
        for field, inner in stated_fields(value):
            if field.declared.is_graded and field.declared.is_translated:
                yield from _graded_texts(inner)


def has_moved(key: str, layout: str, recorded: Layouts) -> bool:
    """Whether it holds its own texts in another order, or more of another part's than its own."""
    if recorded.get(key, layout) == layout:
        return False
    marks = layout.split()
    before = recorded[key].split()
    shared = {name: len(set(marks) & set(other.split())) for name, other in recorded.items()}
    if shared[key] < max(shared.values()):
        return True
    if len(marks) != len(before):
        return False
    return any(mark != was and mark in before for mark, was in zip(marks, before, strict=True))
