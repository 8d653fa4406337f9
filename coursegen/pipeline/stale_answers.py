"""Keeps a translation's old question from being marked by its source's new answer."""

from __future__ import annotations

from collections.abc import Iterable

from coursegen.load.revision import Part, has_new_words_and_answer
from coursegen.model.codes import Code
from coursegen.model.resolved import ResolvedQuestion


def with_sound_answers(
    own: list[ResolvedQuestion],
    source: list[ResolvedQuestion],
    parts: Iterable[Part],
    recorded: list[dict[str, str]],
) -> list[ResolvedQuestion]:
    """`parts` are those of the `source` questions. Where the two may not fit, the source's question is shown."""
    rewritten = {
        question.id: question
        for question, part in zip(source, parts, strict=True)
        if all(has_new_words_and_answer(accepted, part) for accepted in recorded)
    }
    return [_sound(question, rewritten.get(question.id, question)) for question in own]


def _sound(own: ResolvedQuestion, source: ResolvedQuestion) -> ResolvedQuestion:
    if own.origin is source.origin or own.states_answer:
        return own
    message = (
        "The source's question and answer have both changed, so readers get the source's question."
    )
    hint = "Bring this one up to date, then run 'coursegen i18n accept'."
    own.origin.document.report("note", Code.STALE_ANSWER, message, own.at, hint)
    return source
