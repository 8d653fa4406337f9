"""A question whose answer is a number, within a tolerance and perhaps with a unit."""

import re
from fractions import Fraction
from typing import Annotated, NamedTuple
from unicodedata import decimal

from coursegen.content.boxes import Box, decimal_sign, number_signs
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.markup.fragments import compile_plain
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.fields import ANSWER, PLAIN_WORDS
from coursegen.model.resolved import Resolved, Rich

_SIGNS = str.maketrans("−٫٪E", "-.%e")
_NUMBER = re.compile(r"[-+]?(\d{1,40}/0{0,9}[1-9]\d{0,40}|(\d{0,40}\.)?\d{1,40}(e[-+]?\d{1,2})?)")
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_HINTS = {
    "number": "Write it as 1500, -2.5, 1/3 or 6.02e23, and put any unit in 'unit'.",
    "tolerance": "Write an amount such as 0.5, or a share such as 2%.",
}


class NumberRecord(QuestionFields, frozen=True):
    """`tolerance` is an amount, or a share such as `2%`."""

    number: Annotated[str | None, ANSWER] = None
    tolerance: Annotated[str | None, ANSWER] = None
    unit: Annotated[str | None, PLAIN_WORDS] = None


class NumberQuestion(Question, frozen=True):
    """`box.accept` has the answer as it is shown."""

    box: Box
    unit: Fragment
    tolerance: str  # as it is shown; empty if there is none
    number: str  # with Western digits and a decimal point
    margin: str  # the tolerance as an amount, which `Fraction` reads exactly


class _Amount(NamedTuple):
    """A number or a tolerance."""

    value: Fraction
    spelling: str  # with Western digits and a decimal point
    is_percent: bool = False


class _BadAmount(ValueError):
    """Its text is the message for the author."""


class Number(QuestionKind[NumberRecord]):
    name = "number"
    key = "number"
    record = NumberRecord
    compiled = NumberQuestion
    script = "questions/typed"

    def states_answer(self, stated: NumberRecord) -> bool:
        return stated.number is not None

    def check(self, question: Resolved[NumberRecord]) -> None:
        for key, hint in _HINTS.items():
            try:
                _amount(question, key)
            except _BadAmount as fault:
                if question.is_own(key):
                    question.error(Code.BAD_QUESTION, str(fault), hint, key)

    def compare(self, own: Resolved[NumberRecord], source: Resolved[NumberRecord]) -> None:
        for key in _HINTS:
            ours, theirs = _amount_or_zero(own, key), _amount_or_zero(source, key)
            if own.text(key) and (ours.value, ours.is_percent) != (theirs.value, theirs.is_percent):
                message = f"'{key}' differs from the source's."
                own.warn(Code.TRANSLATION_MISMATCH, message, "Leave it out to inherit it.", key)

    def compile(self, workspace: Workspace, question: Resolved[NumberRecord]) -> NumberQuestion:
        number = _amount_or_zero(question, "number")
        tolerance = _amount_or_zero(question, "tolerance")
        margin = tolerance.value
        if tolerance.is_percent:
            margin *= abs(number.value) / 100
        sign = decimal_sign(workspace.origin.language)
        shown_tolerance = ""
        if margin:
            shown_tolerance = _shown(tolerance, sign)
        # The ends are worked out exactly, so that 0.3 ± 0.1 takes in 0.4.
        rules: dict[str, object] = {
            "as": "number",
            "least": float(number.value - margin),
            "most": float(number.value + margin),
            "unit": question.record.unit or "",
            **number_signs(workspace.origin.language),
        }
        unit = compile_plain(workspace, question.text("unit"))
        box = Box([_shown(number, sign)], rules)
        return NumberQuestion(
            box=box,
            unit=unit,
            tolerance=shown_tolerance,
            number=number.spelling,
            margin=str(margin),
        )


def _amount_or_zero(question: Resolved[NumberRecord], key: str) -> _Amount:
    """`check` reports one that cannot be read."""
    try:
        return _amount(question, key)
    except _BadAmount:
        return _Amount(Fraction(0), "0")


def _amount(question: Resolved[NumberRecord], key: str) -> _Amount:
    written = question.text(key)
    if written is None:
        return _Amount(Fraction(0), "0")
    spelling = _western(written)
    is_percent = key == "tolerance" and spelling.endswith("%")
    if is_percent:
        spelling = spelling.removesuffix("%").strip()
    if not _NUMBER.fullmatch(spelling):
        raise _BadAmount(f"'{written.text[:60]}' is not a number.")
    if key == "tolerance" and spelling.startswith("-"):
        raise _BadAmount("A tolerance cannot be negative.")
    return _Amount(Fraction(spelling), spelling, is_percent)


def _western(written: Rich) -> str:
    """With Western digits and a decimal point. What could be read in two ways is refused."""
    text = "".join(str(decimal(character, character)) for character in written.text.strip())
    sign = decimal_sign(written.origin.language)
    grouped = _MAY_BE_THOUSANDS.fullmatch(text)
    if grouped and grouped[1] != sign:
        readings = f"{text.replace(grouped[1], '')} or {text.replace(grouped[1], sign)}"
        raise _BadAmount(f"'{text}' could mean {readings}. Write one of those.")
    return text.translate(_SIGNS).replace(",", ".")


def _shown(amount: _Amount, sign: str) -> str:
    shown, _, power = amount.spelling.replace(".", sign).partition("e")
    if power:
        shown += f" × 10{str(int(power)).translate(_RAISED)}"
    if amount.is_percent:
        shown += "%"
    return shown.replace("-", "−")


KIND = Number()
