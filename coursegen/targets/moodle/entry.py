"""One question or exercise on its way into a bank: what all of Moodle's types have."""

from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment, Written
from coursegen.render.resolver import Resolver
from coursegen.targets.moodle import xml
from coursegen.targets.moodle.attachments import Attachments
from coursegen.targets.moodle.names import Label
from coursegen.targets.moodle.report import Note
from coursegen.targets.moodle.rich_text import RichTextWriter, words_of


class Entry:
    """Its notes are added to `notes`. A text may be a fragment, or HTML that a template made."""

    def __init__(
        self,
        html: Resolver,
        written: Written,
        label: Label,
        attachments: Attachments,
        notes: list[Note],
    ) -> None:
        self.html = html
        self.points = 1
        self.feedback: Fragment = ""
        self.hints: list[Fragment] = []
        self._written = written
        self._label = label
        self._attachments = attachments
        self._notes = notes

    def differs(self, message: str, hint: str, *, is_general: bool = False) -> None:
        """Tells the teacher of something that Moodle does otherwise than the site."""
        self._notes.append(Note(self._written, Code.DIFFERS_IN_MOODLE, message, hint, is_general))

    def leave_out(self, reason: str) -> None:
        hint = "'export scorm' brings it to Moodle as part of the course."
        message = f"{reason} It is left out of the bank."
        self._notes.append(Note(self._written, Code.NOT_IN_BANK, message, hint))

    def rich(self, text: Fragment, *, is_block: bool = True) -> xml.RichText:
        html = str(self.html(text))
        if xml.FORBIDDEN.search(html):
            message = "XML cannot hold a control character, so the bank has \ufffd in its place."
            self.differs(message, "Remove it, or spell it out.")
        writer = RichTextWriter(self.html.lang, self._attachments, self._note_mathml)
        return writer.write(html, is_block=is_block)

    def _note_mathml(self, obstacle: str) -> None:
        message = f"Moodle's MathJax cannot set {obstacle}, so a formula is given as MathML."
        self.differs(message, "Preview the question. Moodle's editor may drop the formula.")

    def element(self, kind: str, text: Fragment, own: list[str]) -> str:
        """The question, with the elements that are its type's `own`."""
        shared = [
            xml.plain("name", self._label.name(words_of(self.html(text)))),
            xml.setting("idnumber", self._label.idnumber),
            xml.rich("questiontext", self.rich(text)),
            xml.rich("generalfeedback", self.rich(self.feedback)),
            xml.setting("defaultgrade", self.points),
        ]
        hints = [xml.rich("hint", self.rich(hint)) for hint in self.hints]
        return xml.question_element(kind, [*shared, *own, *hints])
