"""A text with gaps, each of which is a typed answer."""

from typing import Annotated

from coursegen.content.boxes import Box, box_for_words
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind, compare_counts
from coursegen.markup.gaps import GAP, answers_in, compile_around_gaps
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import RICH_ANSWER, SETTING
from coursegen.model.resolved import Resolved

_LONG_NUMBER = 19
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
        here, there = _whole_numbers(own), _whole_numbers(source)
        if here - there and there - here:
            message = f"A gap takes {min(here - there)}, and the source's {min(there - here)}."
            own.warn(Code.TRANSLATION_MISMATCH, message, "Use the source's number.", "cloze")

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


def _whole_numbers(question: Resolved[ClozeRecord]) -> set[int]:
    """Among its answers, in any script's digits."""
    cloze = question.text("cloze")
    answers = [answer for gap in answers_in(cloze) for answer in gap] if cloze else []
    return {int(answer) for answer in answers if answer.isdecimal() and len(answer) < _LONG_NUMBER}


KIND = Cloze()
