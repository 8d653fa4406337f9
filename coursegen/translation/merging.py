"""Merges a PO file's messages into one text: in place if it can, or else on a fresh copy of the source."""

import re
from collections.abc import Callable
from typing import NamedTuple

from coursegen.model.codes import Code, Severity
from coursegen.translation.anchors import anchors_to_pin
from coursegen.translation.cutting import cut
from coursegen.translation.cutting.slots import CODE, Cut, unwrapped
from coursegen.translation.marks import UNTRANSLATED, Trace, frame_mark, frame_of, mark, slot_mark
from coursegen.translation.po import PoFile, PoMessage
from coursegen.translation.sheets import Line, Sheet
from coursegen.translation.survival import message_fault

Report = Callable[[Severity, Code, str, str, int], None]
"""Takes a severity, a code, a message, a hint, and a line of the PO file."""

_EXPORT_AGAIN = "Export again, and carry the change over."


class Rules(NamedTuple):
    po: PoFile
    imported: set[str]  # see `Entry.imported`
    file_exists: bool
    may_discard: bool
    report: Report


class Merge:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet, self._rules = sheet, rules
        self.text: str | None = None  # if there is something to write
        self.settled: set[int] = set()  # the slots that are now known to say what the source says
        self.imported: set[str] = set()
        self.rewritten: set[int] = set()  # the slots that now have other words
        self.is_rebuilt = False
        self._new: dict[int, str] = {}
        self._messages = {
            line.number: message
            for line in sheet.lines
            if (message := rules.po.messages.get((line.context, line.slot.text)))
        }
        self._first_line = next((message.line for message in self._messages.values()), 1)
        for line in sheet.lines:
            self._take_message(line) if line.slot.is_message else self._take_wordless(line)
        self._write()

    @property
    def is_in_shape(self) -> bool:
        """Whether the translation now has whatever the source has gained, lost or moved."""
        return self.is_rebuilt or not self.sheet.alignment.is_reshaped

    def trace(self) -> Trace | None:
        """What to record of the source. It must go on describing the translation's slots."""
        sheet, former = self.sheet, self.sheet.alignment.former_marks
        if (
            not self.is_rebuilt
            and sheet.trace
            and not any(line.is_changed for line in sheet.lines)
            and not self._new
        ):
            return sheet.trace
        if (
            not self.is_rebuilt
            and sheet.own
            and (not self.is_in_shape or sheet.own.shape != sheet.source.shape)
        ):
            return sheet.trace or Trace.of(sheet.source)
        marks = [
            slot_mark(line.slot)
            if line.number in self.settled or (line.translation and not line.is_changed)
            else former.get(line.number, UNTRANSLATED)
            for line in sheet.lines
        ]
        return Trace(sheet.source.shape, marks, frame_mark(sheet.source))

    def _take_message(self, line: Line) -> None:
        rules, message = self._rules, self._messages.get(line.number)
        if message is None or message.is_fuzzy or not message.translation:
            return
        text = message.translation
        if text != line.slot.text:
            text = unwrapped(text, line.slot.syntax)
        import_mark = self._import_mark(line, text)
        if text == line.translation:
            self.settled.add(line.number)
            self.imported |= {import_mark} & rules.imported
        elif self._is_edited(line, message, import_mark):
            self.imported |= {import_mark} & rules.imported
            if mark(text) != message.base.text:
                said = "The translation's file was edited here after the export, so it keeps its own words."
                rules.report("warning", Code.NEWER_EDIT, said, _EXPORT_AGAIN, message.line)
        elif fault := message_fault(line.slot, text, self.sheet.source.references):
            hint = (
                "Keep the source's links, code and formulas as they are. The message was skipped."
            )
            rules.report(
                "error", Code.BROKEN_MESSAGE, f"The translation {fault}.", hint, message.line
            )
        else:
            self._new[line.number] = text

    def _is_edited(self, line: Line, message: PoMessage, import_mark: str) -> bool:
        if not line.translation:
            return bool(message.base.text) and self._rules.file_exists
        if import_mark in self._rules.imported:
            # Whatever its base says: msgmerge gives the texts of an earlier import the marks of a later export.
            return True
        is_as_imported = self._import_mark(line, line.translation) in self._rules.imported
        return mark(line.translation) != message.base.text and not is_as_imported

    def _import_mark(self, line: Line, text: str) -> str:
        return mark(self._rules.po.export_id, line.context, text)

    def _take_wordless(self, line: Line) -> None:
        """Code follows the source, unless the translator has made it their own."""
        if self.sheet.own is None or (
            line.own and (not line.is_changed or line.own.text == line.slot.text)
        ):
            self.settled.add(line.number)
        elif line.own is None or slot_mark(line.own) == self.sheet.alignment.former_marks.get(
            line.number
        ):
            self._new[line.number] = line.slot.text
        elif line.slot.kind == CODE and self._messages:
            said = f"The source's code has changed in {line.context}, where the translation has code of its own."
            hint = "Update it in the translation's file, then run 'coursegen i18n accept'."
            self._rules.report("warning", Code.OWN_CODE, said, hint, self._first_line)

    def _write(self) -> None:
        sheet, pairs = self.sheet, self.sheet.alignment.pairs
        worded = [number for number in self._new if sheet.lines[number].slot.is_message]
        unplaced = [number for number in worded if number not in pairs]
        is_reviewed = all(
            line.number in self.settled or line.number in self._new for line in sheet.lines
        )
        if unplaced or (sheet.alignment.is_reshaped and is_reviewed):
            if not (obstacle := self._obstacle()):
                self._rebuild()
                return
            what = f"{len(unplaced)} of the messages" if unplaced else "The source's new layout"
            said = f"{what} of {sheet.lines[0].context.partition(' ')[0]} found no place: {obstacle[0]}."
            at = self._messages[unplaced[0]].line if unplaced else self._first_line
            self._rules.report("warning", Code.NOT_LINED_UP, said, obstacle[1], at)
        if sheet.own:
            self._new = {number: text for number, text in self._new.items() if number in pairs}
            texts = {pairs[number]: text for number, text in self._new.items()}
            self._finish(sheet.own, texts, anchors_to_pin(sheet.own, texts))

    def _obstacle(self) -> tuple[str, str] | None:
        """Why the translation may not be laid out afresh, and what to do about it."""
        sheet = self.sheet
        if sheet.own is None:
            return None
        if {message.base.layout for message in self._messages.values()} != {sheet.layout_mark}:
            return "the translation's file was edited after the export", _EXPORT_AGAIN
        if self._rules.may_discard:
            return None
        pending = (
            line
            for line in sheet.lines
            if line.is_changed and line.number not in {*self.settled, *self._new}
        )
        if sheet.alignment.removed and any(line.own for line in pending):
            return (
                "the source has lost text, and some messages are still fuzzy",
                "Review those, and import again.",
            )
        kept = {*self._new.values(), *(line.slot.text for line in sheet.lines)}
        is_framed_alike = sheet.trace is not None and frame_mark(sheet.own) == sheet.trace.frame
        has_own_markup = not is_framed_alike and _frame_words(sheet.own) - _frame_words(
            sheet.source
        )
        if (
            has_own_markup
            or sheet.own.markup != sheet.source.markup
            or any(s.text not in kept for s in sheet.strays)
        ):
            hint = "Edit its file by hand, or pass --rebuild to give it the source's layout and drop the rest."
            return "the translation has text or markup that its source lacks", hint
        return None

    def _rebuild(self) -> None:
        sheet = self.sheet
        texts = {line.number: line.own.text for line in sheet.lines if line.own} | self._new
        own_ids = (
            anchors_to_pin(sheet.own, dict.fromkeys(sheet.alignment.pairs.values(), ""))
            if sheet.own
            else {}
        )
        ids = anchors_to_pin(sheet.source, texts)
        for line in sheet.lines:
            if line.own and line.number in ids:
                ids[line.number] = line.own.typed_id or own_ids.get(
                    sheet.alignment.pairs[line.number], ""
                )
        self.is_rebuilt = self._finish(sheet.source, texts, ids)

    def _finish(self, base: Cut, texts: dict[int, str], ids: dict[int, str]) -> bool:
        text = base.filled(texts, ids)
        if (
            text != base.text
            and cut(text, base.markup, is_field=bool(self.sheet.at)).shape != base.shape
        ):
            said = f"A translation in {self.sheet.lines[0].context.partition(' ')[0]} would change the text's layout."
            hint = (
                "Look for a message that starts or ends with markup. That text was left as it was."
            )
            self._rules.report("error", Code.BROKEN_MESSAGE, said, hint, self._first_line)
            return False
        if self.sheet.own is None or text != self.sheet.own.text:
            self.text = text
        self.settled.update(self._new)
        worded = [
            line for line in self.sheet.lines if line.number in self._new and line.slot.is_message
        ]
        self.imported.update(self._import_mark(line, self._new[line.number]) for line in worded)
        self.rewritten = {line.number for line in worded}
        return True


def _frame_words(text: Cut) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", frame_of(text)))
