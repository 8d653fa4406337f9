"""Rules for questions, in a lesson or an assessment."""

from coursegen.load.inherit import matching_question
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.document import Document, FieldPath
from coursegen.model.records import QuestionRecord
from coursegen.model.resolved import Origin, ResolvedQuestion


def answers(question: ResolvedQuestion | QuestionRecord) -> list[int]:
    answer = question.answer
    return [] if answer is None else sorted(set(answer)) if isinstance(answer, list) else [answer]


def check_quiz(quiz: list[ResolvedQuestion], origin: Origin, *, is_translation: bool) -> None:
    document, seen = origin.document, set()
    for question in quiz:
        if question.origin is not origin:
            continue
        at = question.at
        if question.id in seen:
            what = f"the id '{question.typed_id}'" if question.typed_id else "the same words"
            document.error(
                Code.DUPLICATE_ID,
                f"Two questions have {what}.",
                (*at, "id"),
                "Give each its own id.",
            )
        seen.add(question.id)
        if not question.q or not question.q.text.strip():
            document.error(
                Code.MISSING_KEY, "The question has no 'q'.", at, "Add the question's text as 'q'."
            )
        if question.options and question.accept:
            document.error(
                Code.BAD_QUESTION,
                "A question has both 'options' and 'accept'.",
                at,
                "Keep one of them.",
            )
        elif question.accept:
            if not all(answer.strip() for answer in question.accept):
                document.error(
                    Code.BAD_QUESTION, "An accepted answer is empty.", (*at, "accept"), "Remove it."
                )
        elif len(question.options) < 2:
            hint = "Give it two or more 'options', or 'accept' for a typed answer."
            document.error(
                Code.BAD_QUESTION,
                "The question has nothing to choose from.",
                (*at, "options"),
                hint,
            )
        elif is_translation and not answers(question):
            hint = "Its source has no such question to inherit one from. Remove it here too, or give it an 'answer'."
            document.error(Code.MISSING_KEY, "The question has no 'answer'.", at, hint)
        else:
            _check_options(question, document)


def _check_options(question: ResolvedQuestion, document: Document) -> None:
    at, count = question.at, len(question.options)
    hint = f"Options count from 0, so the answer is from 0 to {count - 1}."
    if not answers(question):
        document.error(Code.MISSING_KEY, "The question has no 'answer'.", at, hint)
    for answer in answers(question):
        if not 0 <= answer < count and question.states_answer:
            message = f"The answer is {answer}, but the question has {count} options."
            document.error(Code.ANSWER_RANGE, message, (*at, "answer"), hint)
    texts: dict[str, int] = {}
    for index, option in enumerate(question.options):
        place = (*at, "options", index)
        if not option.text or not (text := option.text.text.strip()):
            document.error(Code.MISSING_KEY, "The option has no 'text'.", place, "Add its text.")
        elif (first := texts.setdefault(text, index)) != index:
            # If only one of two equal options is right, a learner can be marked wrong for the right answer.
            is_unfair = (first in answers(question)) != (index in answers(question))
            message = f"Options {first} and {index} are the same."
            document.report(
                "error" if is_unfair else "warning",
                Code.DUPLICATE_OPTION,
                message,
                place,
                "Change or remove one.",
            )


def compare_quiz(
    own: list[QuestionRecord] | None,
    resolved: list[ResolvedQuestion],
    source: list[ResolvedQuestion],
    at: FieldPath,
    document: Document,
) -> None:
    """Checks a translation's questions against its source's."""
    if own is None or not source:
        return
    counts_differ = len(resolved) != len(source)
    counts = f"The translation has {len(own)} questions and its source {len(source)}"
    matches = [matching_question(question, index, source) for index, question in enumerate(own)]
    guessed = [
        match
        for question, match in zip(own, matches, strict=True)
        if match
        and question.answer is None
        and question.accept is None
        and not (question.id and match.typed_id)
    ]
    if counts_differ and guessed:
        hint = "Give the questions ids, or translate each of them."
        document.error(
            Code.TRANSLATION_MISMATCH, f"{counts}, so answers cannot be inherited.", at, hint
        )
    elif counts_differ:
        document.warn(Code.TRANSLATION_MISMATCH, f"{counts}.", at, "Bring the two into line.")
    for index, (question, match) in enumerate(zip(own, matches, strict=True)):
        if match is None:
            if question.id and question.answer is None and question.accept is None:
                hint = suggest(
                    question.id, [other.typed_id for other in source], "Use the source's ids."
                )
                document.error(
                    Code.TRANSLATION_MISMATCH,
                    f"The source has no question '{question.id}'.",
                    (*at, index, "id"),
                    hint,
                )
            continue
        if bool(question.accept and match.options) or bool(
            question.options and match.accept and question.answer is not None
        ):
            message = "The answer is typed in one language and chosen in the other."
            document.warn(
                Code.TRANSLATION_MISMATCH, message, (*at, index), "Bring the two into line."
            )
            continue
        if question.options is not None and len(question.options) != len(match.options):
            message = f"The question has {len(question.options)} options and its source {len(match.options)}"
            place = (*at, index, "options")
            if question.answer is None:
                hint = "Translate each option, in the source's order."
                document.error(
                    Code.TRANSLATION_MISMATCH,
                    f"{message}, so the answer cannot be inherited.",
                    place,
                    hint,
                )
            else:
                document.warn(
                    Code.TRANSLATION_MISMATCH, f"{message}.", place, "Bring the two into line."
                )
        elif question.answer is not None and answers(question) != answers(match):
            message = f"The answer is {question.answer} here and {match.answer} in the source."
            document.warn(
                Code.TRANSLATION_MISMATCH,
                message,
                (*at, index, "answer"),
                "Leave 'answer' out to inherit it.",
            )
