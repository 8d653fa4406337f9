"""Makes a PO file of all that there is to translate into one language."""

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from coursegen.load.course_texts import line_of_text
from coursegen.markup.markdown import render_line
from coursegen.model.diagnostic import UsageError
from coursegen.model.document import Unreadable
from coursegen.model.site import COURSE_TEXTS
from coursegen.publish.single_file import write_file
from coursegen.translation.authorship import Authorship
from coursegen.translation.marks import mark, segment_mark
from coursegen.translation.originals import CourseWork, language_tag
from coursegen.translation.pairs import BODY, SegmentPair, TextPair, UnitPair, unit_pairs
from coursegen.translation.po import Base, PoMessage, Stray, po_bytes, read_po_file
from coursegen.translation.segmenting import segments
from coursegen.translation.spreading import for_each_course

_KINDS = {
    segments.HEADING: "Heading",
    segments.PARAGRAPH: "Paragraph",
    segments.ITEM: "List item",
    segments.CELL: "Table cell",
    segments.CAPTION: "Title or caption",
    segments.ALT: "Description of a figure",
    segments.LABEL: "Label in a figure",
    segments.CODE: "Formula",
}


class Export(NamedTuple):
    """How many of the messages written are in each state."""

    translated: int
    fuzzy: int
    untranslated: int


class _Entries(NamedTuple):
    messages: list[PoMessage]
    strays: list[Stray]


class _Origin(NamedTuple):
    """Where a text of the source starts."""

    path: str
    line: int
    is_verbatim: bool  # the text's lines are the file's, as those of a quoted string are not


def export_po(
    courses: list[CourseWork], lang: str, wanted: list[str], path: str, *, force: bool
) -> Export:
    """Writes the file at `path`. Unless `force`, a translator's work there is not overwritten."""
    messages: list[PoMessage] = []
    strays: list[Stray] = []
    task = partial(_course_entries, lang)
    for entries in for_each_course(task, courses, [wanted] * len(courses)):
        messages += entries.messages
        strays += entries.strays
    if not messages:
        raise UsageError(f"There is nothing to translate into '{lang}'.")
    if not force and os.path.isfile(path):
        _refuse_to_lose_work(path, messages)
    write_file(path, po_bytes(language_tag(lang), messages, strays))
    fuzzy = sum(message.is_fuzzy for message in messages)
    untranslated = sum(not message.translation for message in messages)
    return Export(len(messages) - fuzzy - untranslated, fuzzy, untranslated)


def _course_entries(lang: str, work: CourseWork, wanted: list[str]) -> _Entries:
    entries = _Entries([], [])
    for unit in unit_pairs(work, lang, wanted):
        memory = field_memory(unit)
        authorship = Authorship(unit.lock_line)
        for text in unit.texts:
            messages = list(_messages(unit, text, memory, authorship))
            entries.messages.extend(messages)
            entries.strays.extend(_strays(unit, text, messages))
    return entries


def _refuse_to_lose_work(path: str, messages: list[PoMessage]) -> None:
    """An earlier export may be replaced, unless it holds a translation that is nowhere else."""
    try:
        earlier = read_po_file(path).messages.values()
    except Unreadable:
        raise UsageError(
            f"{path} exists and is not a PO file. Choose another name, or pass --force."
        ) from None
    known = {_without_spaces(message.translation) for message in messages}
    for message in earlier:
        if not message.translation or _is_as_exported(message):
            continue
        if _without_spaces(message.translation) not in known:
            raise UsageError(
                f"{path}:{message.line} holds a translation that is not in the site. "
                "Import the file first, choose another name, or pass --force."
            )


def _is_as_exported(message: PoMessage) -> bool:
    is_mere_suggestion = message.is_fuzzy and not message.base.text
    return is_mere_suggestion or mark(message.translation) == message.base.text


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def field_memory(unit: UnitPair) -> dict[str, str]:
    """Translations of changed fields, by the mark of their former source, which may have moved."""
    memory = {}
    for text in unit.texts:
        for pair in text.segments:
            former_mark = text.alignment.former_marks.get(pair.number)
            if text.at and pair.is_changed and former_mark:
                memory[former_mark] = pair.translation
    return memory


def _strays(unit: UnitPair, text: TextPair, messages: list[PoMessage]) -> Iterator[Stray]:
    offered = {message.translation for message in messages}
    for segment in text.strays:
        if segment.is_message and segment.text not in offered:
            yield Stray(unit.name, segment.text)


def _messages(
    unit: UnitPair, text: TextPair, memory: dict[str, str], authorship: Authorship
) -> Iterator[PoMessage]:
    origin = _origin(unit, text)
    for pair in text.segments:
        if not pair.source.is_message:
            continue
        line = origin.line
        if origin.is_verbatim:
            line += text.source.text.count("\n", 0, pair.source.start)
        suggestion = _suggestion(text, pair, memory)
        is_outdated = bool(pair.translation) and pair.is_changed
        yield PoMessage(
            context=pair.context,
            source=pair.source.text,
            translation=suggestion or pair.translation,
            is_fuzzy=bool(suggestion) or is_outdated or authorship.is_by_machine(pair.translation),
            base=Base.of(pair.translation, text.layout_mark),
            line=line,
            path=origin.path,
            note=translator_note(unit, text, pair),
            previous=_previous(unit, text, pair) if is_outdated and not suggestion else "",
        )


def _previous(unit: UnitPair, text: TextPair, pair: SegmentPair) -> str:
    """The source that a segment was translated from. Empty if that is unknown, or is the same."""
    former = unit.former_words.get(text.alignment.former_marks.get(pair.number, ""), "")
    if former == pair.source.text:
        return ""
    return former


def _origin(unit: UnitPair, text: TextPair) -> _Origin:
    if text.figure:
        return _Origin(text.figure.source, 1, is_verbatim=True)
    document = unit.original.source.document
    if unit.original.id == COURSE_TEXTS:
        line = line_of_text(document, str(text.at[0]), unit.original.source.lang)
    else:
        line = document.line_of(text.at or (unit.markup,))
    is_file_body = text.key == BODY and document.body_offset is not None
    return _Origin(document.path, line, is_verbatim=is_file_body)


def _suggestion(text: TextPair, pair: SegmentPair, memory: dict[str, str]) -> str:
    """Words from elsewhere in the translation that probably belong here. Empty if none do."""
    if text.at and pair.is_changed:
        moved = memory.get(segment_mark(pair.source))
        if moved:
            return moved
    guess = text.alignment.guesses.get(pair.number)
    is_up_to_date = pair.counterpart and not pair.is_changed
    if text.translation is None or guess is None or is_up_to_date:
        return ""
    guessed = text.translation.segments[guess]
    if pair.source.syntax == "html" and guessed.syntax != "html":
        return render_line(guessed.text)
    return guessed.text


def translator_note(unit: UnitPair, text: TextPair, pair: SegmentPair) -> str:
    """Tells the translator what a message is, and what markup it may hold."""
    declared = unit.original.declared_at(text.at)
    if declared and declared.is_worded and not declared.is_plain:
        return (
            "Holds an answer. Keep each {{gap}} and translate within it; | parts alternatives. "
            "Where two answers have the same words, translate them alike."
        )
    if declared and declared.is_worded:
        return "An answer that a learner may type. Copy it if it is code."
    if declared and declared.is_gapped:
        return "Text with blanks (plain text). Keep each {{number}}. Copy it if it is code."
    if text.source.markup == "subtitles":
        return "Subtitle"
    if pair.source.is_plain:
        markup = "plain text"
    elif pair.source.syntax == "html":
        markup = "HTML"
    else:
        markup = "Markdown"
    if text.at:
        return f"Text ({markup})"
    return f"{_KINDS[pair.source.kind]} ({markup})"
