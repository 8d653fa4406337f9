"""Marks: short hashes of single messages, with which PO files tell the changed ones in a changed section.

Unlike the hashes of parts, they decide no lesson's state. Should a later release cut a text differently, more of a
changed section's messages are fuzzy, and that is all.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from coursegen.load.sections import words_of
from coursegen.translation.cutting.slots import CODE, Cut, Slot

_LENGTH = 5
UNTRANSLATED = "." * _LENGTH

_IDS = re.compile(r""" ?\{:? ?#[^{}]*\}|(?<=<h\d) id="[^"]*\"""")


def mark(*texts: str) -> str:
    return urlsafe_b64encode(sha256("\0".join(texts).encode()).digest()).decode()[:_LENGTH]


def slot_mark(slot: Slot) -> str:
    return mark(slot.text if slot.kind == CODE else words_of(slot.text))


def frame_of(cut: Cut) -> str:
    """Without headings' ids, which a translation may gain."""
    return words_of(_IDS.sub("", cut.frame))


def frame_mark(cut: Cut) -> str:
    """Empty for the many texts that are one message and nothing else."""
    return "" if (frame := frame_of(cut)) == "\0" else mark(frame)


class Trace(NamedTuple):
    """A source's text, or one of its lists, as the translation last saw it."""

    shape: str
    marks: list[str]
    frame: str = ""

    @classmethod
    def of(cls, cut: Cut) -> "Trace":
        return cls(cut.shape, [slot_mark(slot) for slot in cut.slots], frame_mark(cut))


class Traces:
    """By the key of each text. They are stored as `key:shape:marks:frame`, with spaces between."""

    def __init__(self, stored: str = "") -> None:
        self._traces = {}
        for item in stored.split():
            key, shape, marks, frame = [*item.split(":"), "", "", ""][:4]
            if len(marks) == len(shape) * _LENGTH:
                pieces = [marks[start : start + _LENGTH] for start in range(0, len(marks), _LENGTH)]
                self._traces[key] = Trace(shape, pieces, frame)

    def get(self, key: str) -> Trace | None:
        return self._traces.get(mark(key))

    @staticmethod
    def stored(traces: Iterable[tuple[str, Trace]]) -> str:
        return " ".join(
            f"{mark(key)}:{trace.shape}:{''.join(trace.marks)}:{trace.frame}".rstrip(":")
            for key, trace in traces
        )
