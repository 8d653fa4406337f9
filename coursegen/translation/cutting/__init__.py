"""Cuts a text into the messages that a translator sees, and puts translations back in their place."""

from coursegen.markup.tags import TooDeep
from coursegen.translation.cutting.html import html_slots
from coursegen.translation.cutting.markdown import cut_markdown
from coursegen.translation.cutting.slots import PARAGRAPH, Cut, Markup, Slot, Syntax, unwrapped


def cut(text: str, markup: Markup, *, is_field: bool = False) -> Cut:
    """A field of one line is never a list or a heading. What is nested too deeply, the build reports."""
    if markup == "plain" or (is_field and markup == "markdown" and "\n" not in text.strip()):
        syntax: Syntax = "verbatim" if markup == "plain" else "line"
        slots = (
            [Slot(0, len(text), PARAGRAPH, syntax, unwrapped(text, syntax))] if text.strip() else []
        )
        return Cut(text, markup, slots, {})
    try:
        return (
            cut_markdown(text)
            if markup == "markdown"
            else Cut(text, markup, list(html_slots(text)), {})
        )
    except (TooDeep, RecursionError):
        return Cut(text, markup, [], {})
