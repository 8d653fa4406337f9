"""Keeps a heading's anchor when its words change, so that links to it work in any language."""

from coursegen.markup.markdown import render_line
from coursegen.markup.tags import protect_text
from coursegen.markup.workspace import slug
from coursegen.translation.segmenting.html import parse_html
from coursegen.translation.segmenting.segments import HEADING, Segment, SegmentedText


def anchors_to_pin(text: SegmentedText, new_texts: dict[int, str]) -> dict[int, str]:
    """For each heading that has no id and is about to be reworded, the id that it gets now."""
    taken = {segment.typed_id for segment in text.segments}
    pinned = {}
    for index, segment in enumerate(text.segments):
        if segment.kind != HEADING or segment.typed_id:
            continue
        anchor = _unique(_derived_anchor(segment), taken)
        taken.add(anchor)
        if new_texts.get(index, segment.text) != segment.text:
            pinned[index] = anchor
    return pinned


def _derived_anchor(heading: Segment) -> str:
    html = heading.text
    if heading.syntax != "html":
        html = render_line(html)
    words = parse_html(protect_text(html, lambda *_: None)).get_text().split()
    return slug(" ".join(words))


def _unique(base: str, taken: set[str]) -> str:
    anchor = base
    repeat = 0
    while anchor in taken:
        repeat += 1
        anchor = f"{base}-{repeat}"
    return anchor
