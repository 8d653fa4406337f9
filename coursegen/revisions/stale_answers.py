"""Keeps a translation's old question from being marked by its source's new answer."""

from coursegen.model.codes import Code
from coursegen.model.resolved import Place
from coursegen.revisions.parts import Part


def is_rewritten(question: Part, recorded: list[dict[str, str]]) -> bool:
    """Whether a question's words and its answer have both changed since each of the records.

    If only the answer is new, it is a correction, and holds for the earlier words too.
    """
    words, _, answer = question.digest.partition(".")
    for parts in recorded:
        former_words, _, former_answer = parts.get(question.key, question.digest).partition(".")
        if former_words == words or former_answer == answer:
            return False
    return True


def report_stale_answer(question: Place) -> None:
    """Notes that readers get the source's question in place of this one."""
    message = (
        "The source's question and answer have both changed, so readers get the source's question."
    )
    hint = "Bring this one up to date, then run 'coursegen i18n accept'."
    question.origin.document.report("note", Code.STALE_ANSWER, message, question.at, hint)
