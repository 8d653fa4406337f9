"""Marks: short hashes of single segments, which tell the changed ones in a changed section.

Unlike the hashes of parts, they decide no lesson's state. Should a later release segment a text
differently, more of a changed section's messages are fuzzy, and that is all.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from coursegen.revisions.sections import words_of
from coursegen.translation.segmenting.segments import CODE, Segment, SegmentedText

_LENGTH = 5

_IDS = re.compile(r""" ?\{:? ?#[^{}]*\}|(?<=<h\d) id="[^"]*\"""")


@lru_cache(maxsize=1024)  # a unit's texts are each marked several times
def mark(*texts: str) -> str:
    """A hash of five characters. Locks and PO files store these, so it must never change."""
    digest = sha256("\0".join(texts).encode()).digest()
    return urlsafe_b64encode(digest).decode()[:_LENGTH]


def split_marks(joined: str) -> list[str]:
    """A lock stores marks with nothing between them."""
    return [joined[start : start + _LENGTH] for start in range(0, len(joined), _LENGTH)]


def segment_mark(segment: Segment) -> str:
    """The mark of a segment's words, however they are wrapped. Code counts exactly as typed."""
    if segment.kind == CODE:
        return mark(segment.text)
    return mark(words_of(segment.text))


def frame_of(text: SegmentedText) -> str:
    """What lies around a text's segments, less the headings' ids, which a translation may gain."""
    if len(text.segments) == 1 and text.segments[0].text == text.text:
        return "\0"  # as most fields are
    return words_of(_IDS.sub("", text.frame))


def frame_mark(text: SegmentedText) -> str:
    """The mark of a text's frame. Empty for the many texts that are one segment and no more."""
    frame = frame_of(text)
    if frame == "\0":
        return ""
    return mark(frame)


class Snapshot(NamedTuple):
    """A source's text, or one of its lists, as the translation last saw it."""

    shape: str  # a letter for the kind of each segment or item
    marks: list[str]  # one for each
    frame: str = ""  # the mark of what lies around them

    @classmethod
    def of(cls, text: SegmentedText) -> "Snapshot":
        """The text as it is now."""
        marks = [segment_mark(segment) for segment in text.segments]
        return cls(text.shape, marks, frame_mark(text))


class Snapshots:
    """Those of one translation. A lock stores each as `key:shape:marks:frame`, spaces between."""

    def __init__(self, stored: str = "") -> None:
        self._by_key_mark = {}
        for item in stored.split():
            padded = [*item.split(":"), "", "", ""]
            key_mark, shape, joined, frame = padded[:4]
            if len(joined) == len(shape) * _LENGTH:
                self._by_key_mark[key_mark] = Snapshot(shape, split_marks(joined), frame)

    def get(self, key: str) -> Snapshot | None:
        """By the key of a text, such as `body` or `quiz.1.why`."""
        return self._by_key_mark.get(mark(key))

    @staticmethod
    def stored(snapshots: Iterable[tuple[str, Snapshot]]) -> str:
        """Keys and their snapshots, as a lock's line spells them."""
        items = []
        for key, snapshot in snapshots:
            fields = [mark(key), snapshot.shape, "".join(snapshot.marks), snapshot.frame]
            items.append(":".join(fields).rstrip(":"))
        return " ".join(items)
