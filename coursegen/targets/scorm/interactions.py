"""Questions and puzzles as SCORM 1.2 interactions. js/scorm/response.js spells the answers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from string import ascii_lowercase, digits

from msgspec import Struct

from coursegen.content.boxes import Box
from coursegen.content.exercises.choice import ChoiceExercise
from coursegen.content.exercises.fill import FillExercise
from coursegen.content.exercises.kind import Exercise
from coursegen.content.exercises.order import OrderExercise
from coursegen.content.exercises.spot_bug import SpotBugExercise
from coursegen.content.questions.choice import ChoiceQuestion
from coursegen.content.questions.cloze import ClozeQuestion
from coursegen.content.questions.kind import Question
from coursegen.content.questions.matching import MatchingQuestion
from coursegen.content.questions.number import NumberQuestion
from coursegen.content.questions.order import OrderQuestion
from coursegen.content.questions.typed import TypedQuestion
from coursegen.content.steps import Step
from coursegen.targets.sheets import Sheet

# All that may stand for an option, a step or a side of a pair.
_SYMBOLS = ascii_lowercase + digits
_SLUG_LENGTH = 60
_MOST_PATTERNS = 10
_MOST_WEIGHT = 100
_BETWEEN_GAPS = " | "


class Form(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """How the answers to one question are written."""

    shape: str  # a type of interaction
    patterns: list[str] = []  # the right answers
    labels: dict[str, str] = {}  # by what the page saves for an option, a step or a right side
    left_labels: list[str] = []
    rules: dict[str, object] = {}  # by which a typed number is read


class Interaction(Struct, frozen=True):
    """A question or puzzle. `words` and `legend` are for the teacher's key."""

    id: str
    key: str  # under which the page stores the answer
    question: str  # its id within that entry; a puzzle has the whole entry
    weight: int
    form: Form
    words: str
    legend: dict[str, str]  # what each label stands for


def interactions_of(course: str, sheet: Sheet) -> Iterator[Interaction]:
    """Its questions, and then its puzzles."""
    place = f"{course}/{sheet.id}"
    key = f"attempt:{place}" if sheet.is_assessment else f"answers:{place}"
    for number, question in enumerate(sheet.questions, 1):
        yield _interaction(sheet, question, f"Q{number}", key)
    for number, exercise in enumerate(sheet.exercises, 1):
        if not exercise.runs_code:
            key = f"puzzle:{place}//{exercise.id}".removesuffix("//")
            yield _interaction(sheet, exercise, f"E{number}", key)


def _interaction(sheet: Sheet, asked: Question | Exercise, position: str, key: str) -> Interaction:
    words = sheet.wording(asked)
    form, legend = _form(asked)
    # A puzzle adds nothing to the score.
    question, weight = "", 0
    if isinstance(asked, Question):
        question, weight = asked.id, min(asked.points, _MOST_WEIGHT)
    # An identifier is ASCII, so in other scripts its numbers alone lead to the question.
    name = "_".join(filter(None, [_name_of(sheet), position, _slug(words)]))
    legend = {label: sheet.words(text) for label, text in legend.items()}
    return Interaction(name, key, question, weight, form, words, legend)


def _name_of(sheet: Sheet) -> str:
    if sheet.kind == "final":
        return "Final"
    return f"{sheet.kind.title()}{sheet.number}-{_slug(sheet.id)}".removesuffix("-")


def _slug(text: str) -> str:
    """Its first words without their accents. Empty if most are in another script than Latin."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    slug = "-".join(re.findall(r"[A-Za-z0-9]+", bare))
    if 2 * len(slug.replace("-", "")) < sum(character.isalnum() for character in bare):
        return ""
    if len(slug) <= _SLUG_LENGTH:
        return slug
    return slug[: _SLUG_LENGTH + 1].rsplit("-", 1)[0]


def _form(asked: Question | Exercise) -> tuple[Form, dict[str, str]]:
    """With the fragment that each label stands for."""
    match asked:
        case ChoiceQuestion() | ChoiceExercise():
            texts = {str(index): option.text for index, option in enumerate(asked.options)}
            return _choice(texts, _letters(len(texts)), asked.answer)
        case SpotBugExercise():
            texts = {str(number): line for number, line in enumerate(asked.lines, 1)}
            return _choice(texts, list(texts), [line - 1 for line in asked.bug_lines])
        case OrderQuestion() | OrderExercise():
            return _sequencing(asked.steps)
        case MatchingQuestion():
            return _matching(asked)
    return _typed(asked), {}


def _typed(asked: Question | Exercise) -> Form:
    """A kind that is not known here is reported as the text that it saves."""
    match asked:
        case NumberQuestion():
            return Form("numeric", [_middle(asked.box)], rules=asked.box.rules)
        case TypedQuestion():
            return Form("fill-in", asked.box.accept[:_MOST_PATTERNS])
        case ClozeQuestion(gaps=boxes) | FillExercise(blanks=boxes):
            return Form("fill-in", [_BETWEEN_GAPS.join(box.accept[0] for box in boxes)])
    return Form("fill-in")


def _letters(count: int) -> list[str]:
    """Where the symbols do not suffice, numbers from 1."""
    if count > len(_SYMBOLS):
        return _numbers(count)
    return list(_SYMBOLS[:count])


def _numbers(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def _all_of(parts: Sequence[str]) -> str:
    """Braces say that a right answer has every part."""
    if len(parts) == 1:
        return parts[0]
    return f"{{{','.join(parts)}}}"


def _choice(
    texts: dict[str, str], labels: list[str], right: list[int]
) -> tuple[Form, dict[str, str]]:
    pattern = _all_of([labels[index] for index in sorted(set(right))])
    form = Form("choice", [pattern], dict(zip(texts, labels, strict=True)))
    return form, dict(zip(labels, texts.values(), strict=True))


def _sequencing(steps: list[Step]) -> tuple[Form, dict[str, str]]:
    """Steps that read the same share a label, so that every right order is the one pattern."""
    texts = {step.likeness: step.text for step in steps}
    by_likeness = dict(zip(texts, _letters(len(texts)), strict=True))
    labels = {step.id: by_likeness[step.likeness] for step in steps}
    legend = {by_likeness[likeness]: text for likeness, text in texts.items()}
    return Form("sequencing", [",".join(labels.values())], labels), legend


def _matching(question: MatchingQuestion) -> tuple[Form, dict[str, str]]:
    """Up to nine left sides are numbered. Right sides are lettered in the order of the menu."""
    pairs, matches = question.pairs, question.matches
    lefts = _numbers(len(pairs))
    if len(pairs) >= len(digits):
        lefts = _letters(len(pairs))
    rights = _letters(len(matches))
    labels = {str(match.value): label for match, label in zip(matches, rights, strict=True)}
    right_pairs = [
        f"{left}.{labels[str(pair.right.value)]}" for left, pair in zip(lefts, pairs, strict=True)
    ]
    legend = {f"{left}.": pair.left for left, pair in zip(lefts, pairs, strict=True)}
    legend |= {label: match.text for label, match in zip(rights, matches, strict=True)}
    return Form("matching", [_all_of(right_pairs)], labels, lefts), legend


def _middle(box: Box) -> str:
    """The number that a tolerance lies around, as a plain decimal."""
    least, most = (Decimal(repr(box.rules[end])) for end in ("least", "most"))
    return format(((least + most) / 2).normalize(), "f")
