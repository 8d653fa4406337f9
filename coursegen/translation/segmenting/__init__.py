"""Divides a text into the segments that a translator sees, and puts translations in their place."""

import re
from functools import lru_cache

from coursegen.content.directive import directives_of
from coursegen.markup.tags import TooDeep
from coursegen.translation.segmenting.html import html_segments
from coursegen.translation.segmenting.markdown import segment_markdown
from coursegen.translation.segmenting.segments import (
    PARAGRAPH,
    Markup,
    Segment,
    SegmentedText,
    Syntax,
    unwrapped,
)
from coursegen.translation.segmenting.subtitles import cue_segments


@lru_cache(maxsize=256)  # a source is paired with each of its languages in turn
def segment_text(
    text: str, markup: Markup, *, is_field: bool = False, places_exercises: bool = False
) -> SegmentedText:
    """Finds the segments of a body, a figure or a field."""
    if markup == "plain":
        return _as_one_segment(text, markup, "verbatim")
    if markup == "gapped":
        return _by_lines(text, markup)
    if markup == "subtitles":
        return SegmentedText(text, markup, list(cue_segments(text)), {})
    if is_field and markup == "markdown" and "\n" not in text.strip():
        # A field of one line is never a list or a heading.
        return _as_one_segment(text, markup, "line")
    return _by_blocks(text, markup, places_exercises)


def _by_blocks(text: str, markup: Markup, places_exercises: bool) -> SegmentedText:
    try:
        if markup == "markdown":
            return segment_markdown(text, directives_of((), places_exercises=places_exercises))
        return SegmentedText(text, markup, list(html_segments(text)), {})
    except (TooDeep, RecursionError):
        # The build reports what is nested too deeply.
        return SegmentedText(text, markup, [], {})


def _by_lines(text: str, markup: Markup) -> SegmentedText:
    lines = re.finditer(r"\S(?:.*\S)?", text)
    segments = [Segment(*line.span(), PARAGRAPH, "verbatim", line[0]) for line in lines]
    return SegmentedText(text, markup, segments, {})


def _as_one_segment(text: str, markup: Markup, syntax: Syntax) -> SegmentedText:
    segments = []
    if text.strip():
        segments.append(Segment(0, len(text), PARAGRAPH, syntax, unwrapped(text, syntax)))
    return SegmentedText(text, markup, segments, {})
