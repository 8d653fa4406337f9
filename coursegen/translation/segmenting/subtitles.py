"""Finds the cues of a WebVTT or SRT file. Their times and settings are never offered."""

import re
from collections.abc import Iterator

from coursegen.translation.segmenting.segments import LABEL, Segment, unwrapped

_CUE = re.compile(r"^[ \t]*+[\d:.,]++[ \t]*+-->.*+\n((?>(?:.*\S.*+\n?)+))", re.MULTILINE)


def cue_segments(text: str) -> Iterator[Segment]:
    """A cue's lines are one segment, since a player wraps them as it needs."""
    for cue in _CUE.finditer(text):
        words = cue[1].rstrip()
        start = cue.start(1)
        yield Segment(start, start + len(words), LABEL, "cue", unwrapped(words, "cue"))
