"""The rules for a list of questions, and for a translation of one. Each kind has its own too."""

from coursegen.content.questions.kind import QuestionFields
from coursegen.content.quiz import KINDS, Quiz, ResolvedQuestion, stated_kinds
from coursegen.content.registry import keys_of_other_kinds
from coursegen.load.inherit import resolve
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.resolved import Place

_INTO_LINE = "Bring the two into line."
_MOST_POINTS = 1000


def check_quiz(quiz: Quiz, place: Place, source: Quiz) -> None:
    """Reports on the questions that the file of `place` states, rather than inherits."""
    if quiz is source:
        return
    own = [question for question in quiz if question.resolved.place.origin is place.origin]
    seen = set()
    for question in own:
        if question.id in seen:
            _report_repeat(question)
        seen.add(question.id)
        _check_question(question, is_translation=bool(source))
    if not source:
        return
    if len(quiz) != len(source):
        _report_other_count(own, source, place)
    for question in own:
        _compare_question(question, source)


def _report_repeat(question: ResolvedQuestion) -> None:
    message = "Two questions have the same words."
    if question.typed_id:
        message = f"Two questions have the id '{question.typed_id}'."
    question.resolved.error(Code.DUPLICATE_ID, message, "Give each its own id.", "id")


def _check_question(question: ResolvedQuestion, *, is_translation: bool) -> None:
    resolved, kind = question.resolved, question.kind
    record: QuestionFields = resolved.record
    if not (record.q or "").strip() and (kind is None or kind.needs_q):
        hint = "Add the question's text as 'q'."
        resolved.error(Code.MISSING_KEY, "The question has no 'q'.", hint)
    if record.points is not None and not 1 <= record.points <= _MOST_POINTS:
        message = f"A question cannot be worth {record.points} points."
        hint = f"Give it from 1 to {_MOST_POINTS}."
        resolved.error(Code.BAD_VALUE, message, hint, "points")
    kinds = stated_kinds(question.stated)
    if kind is None:
        keys = ", ".join(f"'{each.key}'" for each in KINDS.values())
        message = "The question has nothing to choose from or to answer."
        resolved.error(Code.BAD_QUESTION, message, f"Give it one of: {keys}.")
    elif len(kinds) > 1:
        message = f"A question has both '{kinds[0].key}' and '{kinds[1].key}'."
        resolved.error(Code.BAD_QUESTION, message, "Keep one of them.")
    elif is_translation and _lacks_answer(question):
        hint = (
            "Its source has no such question to inherit one from. "
            "Remove it here too, or give it an 'answer'."
        )
        resolved.error(Code.MISSING_KEY, "The question has no 'answer'.", hint)
    else:
        kind.check(resolved)
        for key in keys_of_other_kinds(question.stated, kind.record):
            message = f"A {kind.name} question does not use '{key}'."
            resolved.warn(Code.UNKNOWN_KEY, message, "Remove it.", key)


def _lacks_answer(question: ResolvedQuestion) -> bool:
    """Of a translation whose source has no question of the same kind to give it one."""
    if question.source and question.source.kind is question.kind:
        return False
    return not question.states_answer


def _report_other_count(own: Quiz, source: Quiz, place: Place) -> None:
    counts = f"The translation has {len(own)} questions and its source {len(source)}"
    if any(map(_inherits_answer_by_position, own)):
        message = f"{counts}, so answers cannot be inherited."
        hint = "Give the questions ids, or translate each of them."
        place.error(Code.TRANSLATION_MISMATCH, message, hint)
    else:
        place.warn(Code.TRANSLATION_MISMATCH, f"{counts}.", _INTO_LINE)


def _inherits_answer_by_position(question: ResolvedQuestion) -> bool:
    if question.source is None or question.states_answer:
        return False
    return not (question.stated.id and question.source.typed_id)


def _compare_question(question: ResolvedQuestion, source: Quiz) -> None:
    resolved, match, kind = question.resolved, question.source, question.kind
    if match is None:
        if question.stated.id and not question.states_answer:
            known = [other.typed_id for other in source]
            hint = suggest(question.stated.id, known, "Use the source's ids.")
            message = f"The source has no question '{question.stated.id}'."
            resolved.error(Code.TRANSLATION_MISMATCH, message, hint, "id")
    elif kind and match.kind and kind is not match.kind:
        message = f"This is a {kind.name} question, and its source a {match.kind.name} one."
        resolved.warn(Code.TRANSLATION_MISMATCH, message, _INTO_LINE)
    elif kind and match.kind:
        stated = resolve(kind.record, question.stated, resolved.place, None)
        kind.compare(stated, match.resolved)
