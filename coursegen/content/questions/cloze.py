"""A text with gaps, each of which is a typed answer."""

import re
from decimal import Decimal
from typing import Annotated

from coursegen.content.boxes import Box, box_for_words
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind, compare_counts
from coursegen.markup.gaps import GAP, answers_in, compile_around_gaps
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import RICH_ANSWER, SETTING
from coursegen.model.resolved import Resolved

_THOUSANDS = re.compile(r"(?<=\d)[.,٫٬'\s](?=\d{3}(?!\d))")
_SIGNS = str.maketrans(",٫−", "..-")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_HOW = "Write each gap as {{answer}}, or {{answer|another answer}}."


class ClozeRecord(QuestionFields, frozen=True):
    """`{{a|b}}` in the text is a gap that takes either answer."""

    cloze: Annotated[str | None, RICH_ANSWER] = None
    exact: Annotated[bool | None, SETTING] = None


class ClozeQuestion(Question, frozen=True):
    """`pieces` are HTML, and the index in `gaps` of each gap between."""

    pieces: list[Fragment | int]
    gaps: list[Box]


class Cloze(QuestionKind[ClozeRecord]):
    name = "cloze"
    key = "cloze"
    record = ClozeRecord
    compiled = ClozeQuestion
    script = "questions/typed"
    needs_q = False

    def check(self, question: Resolved[ClozeRecord]) -> None:
        cloze = question.text("cloze")
        if cloze is None or not question.is_own("cloze"):
            return
        gaps = answers_in(cloze)
        if "{{" in GAP.sub("", cloze.text):
            question.error(Code.BAD_QUESTION, "A gap is never closed.", _HOW, "cloze")
        elif not gaps:
            question.error(Code.BAD_QUESTION, "The text has no gaps.", _HOW, "cloze")
        elif any("" in answers for answers in gaps):
            question.error(Code.BAD_QUESTION, "A gap has an empty answer.", _HOW, "cloze")

    def compare(self, own: Resolved[ClozeRecord], source: Resolved[ClozeRecord]) -> None:
        ours, theirs = (GAP.findall(each.record.cloze or "") for each in (own, source))
        compare_counts(own, "cloze", ours, theirs, "gaps")
        if not self.keeps_key(own.record, source.record):
            message = "A gap takes another number, so a build shows the source's question."
            own.warn(Code.TRANSLATION_MISMATCH, message, "Use the source's number.", "cloze")

    def keeps_key(self, own: ClozeRecord, source: ClozeRecord) -> bool:
        """A number may be spelt out, or a word put in figures, but not another in its place."""
        here, there = _numbers(own), _numbers(source)
        return here <= there or there <= here

    def compile(self, workspace: Workspace, question: Resolved[ClozeRecord]) -> ClozeQuestion:
        cloze = question.text("cloze")
        if cloze is None:
            return ClozeQuestion(pieces=[], gaps=[])
        pieces = compile_around_gaps(workspace, cloze)
        if pieces is None and cloze.origin is workspace.origin:
            message = "A gap is inside a formula, a link, a listing or a tag."
            hint = "Move it out. If the braces are TeX, put a space between them: { {."
            question.error(Code.BAD_QUESTION, message, hint, "cloze")
        languages = cloze.origin.language, workspace.origin.language
        exact = bool(question.record.exact)
        gaps = [box_for_words(answers, *languages, exact) for answers in answers_in(cloze)]
        return ClozeQuestion(pieces=pieces or [], gaps=gaps)


def _numbers(record: ClozeRecord) -> set[Decimal]:
    """Among its answers, in any script's digits and with any language's signs."""
    numbers = set()
    for gap in GAP.findall(record.cloze or ""):
        for answer in gap.split("|"):
            spelling = _THOUSANDS.sub("", answer.strip()).translate(_SIGNS)
            if _NUMBER.fullmatch(spelling):
                numbers.add(Decimal(spelling))
    return numbers


KIND = Cloze()
