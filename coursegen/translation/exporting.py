"""Makes a PO file of all that there is to translate into one language."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from coursegen.load.languages import describe_language
from coursegen.markup.markdown import render_line
from coursegen.model.diagnostic import UsageError
from coursegen.model.document import Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.model.site import COURSE_TEXTS
from coursegen.publish.single_file import write_file
from coursegen.translation.cutting import slots
from coursegen.translation.marks import mark, slot_mark
from coursegen.translation.originals import CourseWork
from coursegen.translation.po import Base, PoMessage, po_bytes, read_po_file
from coursegen.translation.sheets import BODY, Line, Pairing, Sheet, pairings

_KINDS = {
    slots.HEADING: "Heading",
    slots.PARAGRAPH: "Paragraph",
    slots.ITEM: "List item",
    slots.CELL: "Table cell",
    slots.CAPTION: "Title or caption",
    slots.ALT: "Description of a figure",
    slots.LABEL: "Label in a figure",
}


class Export(NamedTuple):
    translated: int
    fuzzy: int
    untranslated: int


def export_po(
    courses: list[CourseWork], lang: str, wanted: list[str], path: str, *, force: bool
) -> Export:
    messages: list[PoMessage] = []
    strays: list[tuple[str, str]] = []
    for pairing in (pairing for work in courses for pairing in pairings(work, lang, wanted)):
        memory = _memory(pairing)
        for sheet in pairing.sheets:
            found = list(_messages(pairing, sheet, memory))
            offered = {message.translation for message in found}
            messages += found
            strays += [
                (pairing.name, slot.text)
                for slot in sheet.strays
                if slot.is_message and slot.text not in offered
            ]
    fuzzy, empty = (
        sum(item.is_fuzzy for item in messages),
        sum(not item.translation for item in messages),
    )
    if not messages:
        raise UsageError(f"There is nothing to translate into '{lang}'.")
    if not force and os.path.isfile(path):
        _protect(path, {message.translation for message in messages})
    write_file(path, po_bytes(describe_language(LanguageRecord(lang)).tag, messages, strays))
    return Export(len(messages) - fuzzy - empty, fuzzy, empty)


def _protect(path: str, known: set[str]) -> None:
    """An earlier export may be replaced, unless a translator has put work into it that is nowhere else."""
    try:
        earlier = read_po_file(path).messages.values()
    except Unreadable:
        raise UsageError(
            f"{path} exists and is not a PO file. Choose another name, or pass --force."
        ) from None
    known = {"".join(text.split()) for text in known}
    for message in earlier:
        is_as_exported = (message.is_fuzzy and not message.base.text) or mark(
            message.translation
        ) == message.base.text
        if (
            message.translation
            and not is_as_exported
            and "".join(message.translation.split()) not in known
        ):
            raise UsageError(
                f"{path}:{message.line} holds a translation that is not in the site. "
                "Import the file first, choose another name, or pass --force."
            )


def _memory(pairing: Pairing) -> dict[str, str]:
    """The translations of the fields, by the mark of what each was translated from, for those that have moved."""
    return {
        former: line.translation
        for sheet in pairing.sheets
        for line in sheet.lines
        if sheet.at
        and line.is_changed
        and (former := sheet.alignment.former_marks.get(line.number))
    }


def _messages(pairing: Pairing, sheet: Sheet, memory: dict[str, str]) -> Iterator[PoMessage]:
    document = pairing.original.source.document
    path = sheet.paths[0] if sheet.paths else document.path
    first = 1 if sheet.paths else document.line_of(sheet.at or (pairing.markup,))
    if pairing.original.id == COURSE_TEXTS:
        first = document.find((), sheet.source.text[:40])
    counts_lines = sheet.paths or (sheet.key == BODY and document.body_offset is not None)
    for line in sheet.lines:
        if line.slot.is_message:
            number = first + (
                sheet.source.text.count("\n", 0, line.slot.start) if counts_lines else 0
            )
            moved = memory.get(slot_mark(line.slot), "") if sheet.at and line.is_changed else ""
            suggestion = moved or _suggestion(sheet, line)
            text = suggestion or line.translation
            is_fuzzy = bool(text) and bool(suggestion or line.is_changed)
            base = Base(line.translation and mark(line.translation), sheet.layout_mark)
            yield PoMessage(
                line.context, line.slot.text, text, is_fuzzy, base, number, path, _note(sheet, line)
            )


def _suggestion(sheet: Sheet, line: Line) -> str:
    guess = sheet.alignment.guesses.get(line.number)
    if sheet.own is None or guess is None or (line.own and not line.is_changed):
        return ""
    slot = sheet.own.slots[guess]
    return render_line(slot.text) if line.slot.syntax == "html" != slot.syntax else slot.text


def _note(sheet: Sheet, line: Line) -> str:
    if sheet.at[-2:-1] == ("accept",):
        return "An answer that a learner may type. Copy it if it is code."
    is_plain = line.slot.syntax in ("verbatim", "escaped", "quoted")
    markup = "plain text" if is_plain else "HTML" if line.slot.syntax == "html" else "Markdown"
    return f"{'Text' if sheet.at else _KINDS[line.slot.kind]} ({markup})"
