"""Moodle's types of question. A kind's template in `templates/moodle/` calls one, as `moodle`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from string import ascii_uppercase

from markupsafe import Markup

from coursegen.content.boxes import Box
from coursegen.content.options import Option
from coursegen.markup.bidi import has_rtl
from coursegen.model.compiled import Fragment
from coursegen.model.digest import digest_of
from coursegen.targets.moodle import xml
from coursegen.targets.moodle.entry import Entry
from coursegen.targets.moodle.names import LONGEST_TEXT
from coursegen.targets.moodle.numbers import (
    Quantity,
    as_quantity,
    exact_spellings,
    with_other_prefixes,
)
from coursegen.targets.moodle.rich_text import GAP_TAG, words_of
from coursegen.targets.moodle.spellings import Spellings, number_spellings, spellings_of

_MOST_RIGHT_OPTIONS = 20  # Moodle's smallest grade is 5%
_HIDDEN_UNITS = 3
_ANSWER_BOX = f"<{GAP_TAG}>{'_' * 12}</{GAP_TAG}>"


class QuestionTypes:
    """Each method that is named after a type returns the question's XML."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry

    def describe(self, *, feedback: Fragment, hints: list[Fragment], points: int = 1) -> str:
        """States what any type has. It comes first."""
        self._entry.feedback = feedback
        self._entry.hints = [hint for hint in hints if hint]
        self._entry.points = points
        return ""

    def multichoice(
        self,
        text: Fragment,
        options: Sequence[Option | Fragment],
        right: list[int],
        *,
        multiple: bool,
        shuffle: bool = False,
    ) -> Markup:
        """An option with no feedback may be a bare text. `right` counts from 0."""
        if len(options) < 2 or len(right) > _MOST_RIGHT_OPTIONS:
            limits = f"two or more options, of which at most {_MOST_RIGHT_OPTIONS} are right"
            self._entry.leave_out(f"Moodle needs {limits}.")
            return Markup()
        if len(right) > 1:
            self._note_part_marks()
        grades = dict(zip(right, _shares(len(right)), strict=True))
        # One wrong tick takes all marks away, or ticking everything would earn them all.
        wrong = -100 if multiple else 0
        own = [
            xml.setting("single", str(not multiple).lower()),
            xml.setting("shuffleanswers", str(shuffle).lower()),
            xml.setting("answernumbering", "none"),
            xml.setting("showstandardinstruction", int(multiple)),
        ]
        own += [self._option(each, grades.get(index, wrong)) for index, each in enumerate(options)]
        return self._element("multichoice", text, own)

    def _option(self, option: Option | Fragment, grade: float) -> str:
        if isinstance(option, str):
            option = Option(option, why="")
        text = self._entry.rich(option.text, is_block=False)
        feedback = xml.rich("feedback", self._entry.rich(option.why))
        return xml.rich("answer", text, f' fraction="{grade:.7g}"', feedback)

    def shortanswer(self, text: Fragment, box: Box) -> Markup:
        return self._short_answer(text, self._spellings(box))

    def _short_answer(self, text: Fragment, spellings: Spellings) -> Markup:
        own = [xml.setting("usecase", int(spellings.is_case_sensitive))]
        for answer in spellings.answers:
            own.append(xml.plain("answer", _without_wildcards(answer), ' fraction="100"'))
        return self._element("shortanswer", text, own)

    def numerical(self, text: Fragment, number: str, margin: str, unit: Fragment) -> Markup:
        """`number` and `margin` are as `Fraction` reads them."""
        if not Fraction(margin) and (spellings := exact_spellings(number)):
            message = "Moodle cannot compare this number exactly, so it compares the typed text."
            self._entry.differs(message, "Give it a tolerance, if learners may round it.")
            answers = number_spellings(spellings, self._entry.html.lang)
            return self._short_answer(self._with_box(text, unit), Spellings(answers, False))
        message = "Moodle reads no fractions and only Western digits, and checks few typed units."
        hint = "Tell learners to type just a decimal number, as their Moodle language writes it."
        self._entry.differs(message, hint, is_general=True)
        quantity = as_quantity(Fraction(number), Fraction(margin))
        if quantity.power:
            message = f"Moodle cannot judge so small a number, so × 10^{quantity.power} is given."
            self._entry.differs(message, "Ask for it in a smaller unit, to keep the power back.")
        own = _numerical_answers(quantity, words_of(self._entry.html(unit)))
        return self._element("numerical", self._with_box(text, unit, quantity.power), own)

    def _with_box(self, text: Fragment, unit: Fragment, power: int = 0) -> str:
        """Moodle's own units would be hidden from the learner, so the text has the unit."""
        if not unit and not power:
            return text
        box = _ANSWER_BOX
        if power:
            box += f" × 10<sup>−{-power}</sup>"
        # A number runs left to right, with a unit in Latin letters to its right, in any text.
        return f'{text}<p><bdi><bdi dir="ltr">{box}</bdi> {unit}</bdi></p>'

    def matching(self, text: Fragment, lefts: list[Fragment], rights: list[str]) -> Markup:
        """Right sides are plain text. Moodle offers equal ones once, and takes either."""
        pairs = zip(lefts, rights, strict=True)
        escaped = [(left, escape(right, quote=False)) for left, right in pairs]
        if any(len(right) > LONGEST_TEXT for _, right in escaped):
            message = "A right side is too long for Moodle's menus, so they hold letters."
            self._entry.differs(message, f"Keep each within {LONGEST_TEXT} characters.")
            return self._lettered(text, escaped)
        return self._matching(text, escaped)

    def _matching(self, text: Fragment, pairs: Sequence[tuple[Fragment, str]]) -> Markup:
        self._note_part_marks()
        own = [xml.setting("shuffleanswers", "false")]  # the menus are mixed even so
        for left, right in pairs:
            stem = self._entry.rich(left, is_block=False)
            own.append(xml.rich("subquestion", stem, more=xml.plain("answer", right)))
        return self._element("matching", text, own)

    def _lettered(self, text: Fragment, pairs: Sequence[tuple[Fragment, Fragment]]) -> Markup:
        """A matching whose right sides are listed in its text, each under a letter."""
        mixed = sorted({right for _, right in pairs}, key=digest_of)
        letters = {right: _letter(index) for index, right in enumerate(mixed)}
        rows = [f"<tr><th>{letters[right]}</th><td>{right}</td></tr>" for right in mixed]
        text = f'{text}<div class="table-wrap"><table>{"".join(rows)}</table></div>'
        return self._matching(text, [(left, letters[right]) for left, right in pairs])

    def ordering(self, text: Fragment, steps: list[Fragment]) -> Markup:
        """`steps` are in the right order."""
        if len(set(steps)) < len(steps):
            message = (
                "Moodle cannot order steps that read the same, so places are matched to steps."
            )
            self._entry.differs(message, "Word each step differently, to have them dragged.")
            return self._lettered(text, [(str(place), step) for place, step in enumerate(steps, 1)])
        message = "Ordering needs Moodle 4.4 or later, or else its Ordering plugin."
        hint = "Without it, set 'Stop on error' to No, to import the other questions."
        self._entry.differs(message, hint, is_general=True)
        own = [
            xml.setting("layouttype", "VERTICAL"),
            xml.setting("selecttype", "ALL"),
            xml.setting("selectcount", len(steps)),
            xml.setting("gradingtype", "ALL_OR_NOTHING"),
            xml.setting("showgrading", "HIDE"),
            xml.setting("shownumcorrect", 0),
        ]
        for place, step in enumerate(steps, 1):
            answer = self._entry.rich(step, is_block=False)
            own.append(xml.rich("answer", answer, f' fraction="{place}"'))
        return self._element("ordering", text, own)

    def gap(self, boxes: list[Box], index: int) -> Markup:
        """One of the gaps in the text that `cloze` is then given."""
        entry = self._entry
        if len(boxes) > 1:
            self._note_part_marks()
        # Weights are whole numbers, and their sum is the question's mark.
        if len(boxes) > entry.points:
            message = "Moodle gives each gap at least a point, which is more than 'points' says."
            entry.differs(message, "Set the mark in the Moodle quiz.", is_general=True)
            entry.points = len(boxes)
        weight, spare = divmod(entry.points, len(boxes))
        if index < spare:
            weight += 1
        syntax = _gap_syntax(self._spellings(boxes[index]), weight)
        gap = f"<{GAP_TAG}>{escape(syntax)}</{GAP_TAG}>"
        if entry.html.lang.dir == "rtl" and not has_rtl(boxes[index].accept[0]):
            gap = f'<span dir="ltr">{gap}</span>'  # or a typed -5 would read 5-
        return Markup(gap)

    def cloze(self, text: Fragment) -> Markup:
        return self._element("cloze", text, [])

    def _spellings(self, box: Box) -> Spellings:
        if box.rules["as"] != "exact":
            message = "Moodle takes only the listed spellings of an answer, and so forgives less."
            hint = "The usual ones are listed. Look over the answers that it marks wrong."
            self._entry.differs(message, hint, is_general=True)
        return spellings_of(box, self._entry.html.lang)

    def _note_part_marks(self) -> None:
        message = "Moodle gives part marks for a partly right answer, where the site gives none."
        self._entry.differs(message, "Allow for it in the grade to pass.", is_general=True)

    def _element(self, kind: str, text: Fragment, own: list[str]) -> Markup:
        return Markup(self._entry.element(kind, text, own))


def _shares(count: int) -> list[float]:
    """Per cent, adding up to 100. Moodle refuses a bank with a grade that its menus lack."""
    if count <= 10:
        return [100 / count] * count
    tens = _MOST_RIGHT_OPTIONS - count
    return [10.0] * tens + [5.0] * (count - tens)


def _numerical_answers(quantity: Quantity, unit: str) -> list[str]:
    """Moodle's own grading of units would fail a bare number, so it is not used.

    Instead, a unit with another prefix turns the number into its opposite, which is listed first,
    as a wrong answer. Moodle takes the first that matches.
    """
    tolerance = xml.setting("tolerance", quantity.tolerance)
    right = xml.plain("answer", quantity.answer, ' fraction="100"', tolerance)
    others = with_other_prefixes(unit)
    number = float(quantity.answer)
    if not others or abs(number) <= float(quantity.tolerance):
        return [right]
    units = "".join([_unit(unit, 1), *(_unit(other, -1) for other in others)])
    opposite = xml.plain("answer", repr(-number), ' fraction="0"', tolerance)
    return [opposite, right, f"<units>{units}</units>", xml.setting("showunits", _HIDDEN_UNITS)]


def _unit(name: str, multiplier: int) -> str:
    return f"<unit>{xml.setting('multiplier', multiplier)}{xml.setting('unit_name', name)}</unit>"


def _letter(index: int) -> str:
    rounds, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (rounds + 1)


def _without_wildcards(answer: str) -> str:
    return answer.replace("*", r"\*")


def _gap_syntax(spellings: Spellings, weight: int) -> str:
    """Never a numerical one, which would take 1/2 or 1 kg for 1."""
    kind = "SHORTANSWER_C" if spellings.is_case_sensitive else "SHORTANSWER"
    alternatives = []
    for answer in spellings.answers:
        # Moodle decodes entities first, and then takes one backslash from before } and #.
        answer = re.sub(r"(?<=\\)(?=[}#])", r"\\", _without_wildcards(answer))
        alternatives.append(re.sub(r"[{}#~\\&<>]", lambda sign: f"&#{ord(sign[0])};", answer))
    return f"{{{weight}:{kind}:={'~='.join(alternatives)}}}"
