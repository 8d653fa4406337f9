"""Keeps a heading's anchor when its words change, so that links to it work in every language."""

from coursegen.markup.markdown import render_line
from coursegen.markup.tags import protect_text
from coursegen.markup.workspace import slug
from coursegen.translation.cutting.html import parse_html
from coursegen.translation.cutting.slots import HEADING, Cut


def anchors_to_pin(cut: Cut, texts: dict[int, str]) -> dict[int, str]:
    """For each heading that has no id and is about to be reworded, the id that the build derives from it now."""
    taken, pinned = {slot.typed_id for slot in cut.slots}, {}
    for index, slot in enumerate(cut.slots):
        if slot.kind != HEADING or slot.typed_id:
            continue
        html = slot.text if slot.syntax == "html" else render_line(slot.text)
        name = base = slug(
            " ".join(parse_html(protect_text(html, lambda *_: None)).get_text().split())
        )
        repeat = 0
        while name in taken:
            repeat += 1
            name = f"{base}-{repeat}"
        taken.add(name)
        if texts.get(index, slot.text) != slot.text:
            pinned[index] = name
    return pinned
