"""A question in which each left side is given its right side, from a menu."""

import re
from typing import Annotated

from msgspec import Struct

from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind, compare_counts
from coursegen.markup.fragments import compile_field, compile_field_with_text
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Fragment
from coursegen.model.digest import digest_of
from coursegen.model.fields import RICH_ANSWER, WORDS, Record
from coursegen.model.resolved import Resolved, Rich

# Without these, the plain text in a menu would say something else, as 102 does for 10².
_NOT_FOR_A_MENU = re.compile(r"<(math|img|svg|sup|sub)\b")


class PairRecord(Record, frozen=True):
    """Two things that belong together."""

    left: Annotated[str | None, WORDS] = None
    right: Annotated[str | None, RICH_ANSWER] = None


class MatchingRecord(QuestionFields, frozen=True):
    """Several pairs may have the same right side."""

    pairs: Annotated[list[PairRecord] | None, WORDS] = None


class Match(Struct, frozen=True):
    """A right side. `value` is the position of the first pair that has it."""

    value: int
    text: Fragment
    label: str  # as a menu shows it
    lang: str


class Pair(Struct, frozen=True):
    """A compiled pair."""

    left: Fragment
    right: Match


class MatchingQuestion(Question, frozen=True):
    """`pairs` are in the author's order."""

    pairs: list[Pair]

    @property
    def matches(self) -> list[Match]:
        """Each right side once: the same on every build, and never in the pairs' own order."""
        in_order = list(dict.fromkeys(pair.right for pair in self.pairs))
        mixed = sorted(in_order, key=lambda match: digest_of(self.id, match.value))
        if mixed == in_order and len(mixed) > 2:
            return mixed[1:] + mixed[:1]
        return mixed


class Matching(QuestionKind[MatchingRecord]):
    name = "matching"
    key = "pairs"
    record = MatchingRecord
    compiled = MatchingQuestion

    def states_answer(self, stated: MatchingRecord) -> bool:
        """A side that is left out is inherited by its position."""
        return bool(stated.pairs) and all(pair.left and pair.right for pair in stated.pairs or [])

    def check(self, question: Resolved[MatchingRecord]) -> None:
        right_of: dict[str, str] = {}
        for index, pair in enumerate(question.record.pairs or []):
            place = question.place.inside("pairs", index)
            left, right = (pair.left or "").strip(), (pair.right or "").strip()
            if not left or not right:
                place.error(Code.MISSING_KEY, "The pair lacks a side.", "Give 'left' and 'right'.")
                return
            if right_of.setdefault(left, right) != right:
                message = f"'{left}' is matched with both '{right_of[left]}' and '{right}'."
                place.error(Code.DUPLICATE_OPTION, message, "Change or remove one.")
                return
        if len(set(right_of.values())) < 2:
            hint = "List pairs with two or more different right sides."
            question.error(Code.BAD_QUESTION, "There is nothing to choose from.", hint, "pairs")

    def compare(self, own: Resolved[MatchingRecord], source: Resolved[MatchingRecord]) -> None:
        compare_counts(own, "pairs", own.record.pairs, source.record.pairs)
        has_same_count = len(own.record.pairs or []) == len(source.record.pairs or [])
        if has_same_count and not self.keeps_key(own.record, source.record):
            message = "Other pairs share a right side here, so a build shows the source's question."
            hint = "Use the same words where the source does, and different ones where it does."
            own.warn(Code.TRANSLATION_MISMATCH, message, hint, "pairs")

    def keeps_key(self, own: MatchingRecord, source: MatchingRecord) -> bool:
        """Two synonyms for one right side would each be wrong for the other's pair."""
        return _sharing(own) == _sharing(source)

    def compile(self, workspace: Workspace, question: Resolved[MatchingRecord]) -> MatchingQuestion:
        by_label: dict[str, Match] = {}
        pairs = []
        for index in range(len(question.record.pairs or [])):
            left = compile_field(workspace, question.text("pairs", index, "left"))
            if right := question.text("pairs", index, "right"):
                match = _compile_match(workspace, right, index)
                pairs.append(Pair(left, by_label.setdefault(match.label, match)))
        return MatchingQuestion(pairs=pairs)


def _sharing(record: MatchingRecord) -> list[int]:
    """For each pair, the position of the first that has the same right side."""
    rights = [" ".join((pair.right or "").split()) for pair in record.pairs or []]
    return [rights.index(right) for right in rights]


def _compile_match(workspace: Workspace, right: Rich, index: int) -> Match:
    text, label = compile_field_with_text(workspace, right)
    is_lost = _NOT_FOR_A_MENU.search(text) or (right.text.strip() and not label.strip())
    if is_lost and right.origin is workspace.origin:
        message = "A right side is shown in a menu, which can hold only plain text."
        hint = "Put formulas and pictures on the left, or type characters such as ₂ and ²."
        right.origin.document.error(Code.BAD_QUESTION, message, right.at, hint)
    return Match(index, text, " ".join(label.split()), right.origin.language.tag)


KIND = Matching()
