"""Carries a translator's HTML comments over to a body that is laid out afresh."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from coursegen.translation.segmenting.segments import HEADING, ITEM, PARAGRAPH, SegmentedText

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# What precedes the words of a paragraph or a heading that no list, quote or table holds.
_TOP_LEVEL = re.compile(r"(#+ +|<(p|h\d)\b[^<>]*>)?")
_LIST_MARKER = re.compile(r"([-*+]|1[.)]) +")


def with_own_comments(rebuilt: SegmentedText, former: SegmentedText, pairs: dict[int, int]) -> str:
    """Each goes before the block that it preceded. `pairs` leads from `rebuilt` to `former`."""
    successors = {old: new for new, old in pairs.items()}
    insertions = []
    for comment, following in _comments(former):
        if comment in rebuilt.text:
            continue
        later = [old for old in successors if old >= following]
        if later:
            insertions.append((_block_start(rebuilt, successors[min(later)]), f"{comment}\n\n"))
        else:
            insertions.append((len(rebuilt.text), f"\n{comment}\n"))
    text = rebuilt.text
    insertions.sort(key=lambda insertion: insertion[0])
    for place, comment in reversed(insertions):
        text = text[:place] + comment + text[place:]
    return text


def _comments(text: SegmentedText) -> Iterator[tuple[str, int]]:
    """Those between the segments, each with the index of the segment that follows it."""
    starts = [segment.start for segment in text.segments]
    for found in _COMMENT.finditer(text.text):
        following = bisect_left(starts, found.end())
        if not following or text.segments[following - 1].end <= found.start():
            yield found[0], following


def _block_start(text: SegmentedText, index: int) -> int:
    """The nearest place at or before a segment where a comment splits nothing."""
    for number in range(index, -1, -1):
        segment = text.segments[number]
        line_start = text.text.rfind("\n", 0, segment.start) + 1
        markers = text.text[line_start : segment.start]
        if segment.kind in (HEADING, PARAGRAPH) and _TOP_LEVEL.fullmatch(markers):
            return line_start
        follows_item = text.shape[:number].endswith(ITEM)
        if _LIST_MARKER.fullmatch(markers) and not follows_item:
            return line_start
    return 0
