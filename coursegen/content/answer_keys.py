"""Decides whether a translated question or exercise may be graded. No answer key is guessed.

A key is a position, or belongs to particular words, so it fits only the revision of the source that
was translated. The rule knows no kinds: all that it needs is in their fields' declarations.
"""

from typing import Any, NamedTuple

from msgspec import Struct

from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import Declared, declared_at, fields_of, record_within, stated_fields
from coursegen.model.resolved import Resolved
from coursegen.revisions.parts import answer_digest
from coursegen.revisions.vouching import Standing, accept_command


class Translated(NamedTuple):
    """A translation's question or exercise, beside the source's that it inherits from."""

    noun: str
    stated: Struct
    resolved: Resolved[Any]
    source: Resolved[Any]
    standing: Standing
    states_answer: bool = False  # all of it, so that any inherited answer goes unused


def may_show(workspace: Workspace, translated: Translated) -> bool:
    """If not, readers get the source's instead. Either way, any doubt about it is reported."""
    if _is_sound(translated):
        return True
    _report(workspace, translated)
    return workspace.settings.is_preview


def _is_sound(translated: Translated) -> bool:
    if not any(_is_graded(field.declared) for field, _ in stated_fields(translated.stated)):
        return True
    match translated.standing:
        case Standing.VOUCHED:
            return True
        case Standing.CORRECTED:
            # A correction holds for the same words in any language, if it gets there.
            own, source = translated.resolved.record, translated.source.record
            return answer_digest(own) == answer_digest(source)
        case Standing.UNTRACKED:
            return not _borrows(translated)
        case Standing.REWORDED:
            # The translator's own `answer` still fits their own words. An answer that lies in
            # words may just have been corrected, along with the rest.
            is_in_words = _has_worded_answer(type(translated.resolved.record))
            return translated.states_answer and not is_in_words and not _borrows(translated)
    return False


def _is_graded(declared: Declared) -> bool:
    """Whether a field bears on what is right."""
    return declared.role != "setting" and not declared.is_remark


def _borrows(translated: Translated) -> bool:
    """Whether anything that bears on what is right comes from the source."""
    resolved = translated.resolved
    for path in resolved.elsewhere:
        declared = declared_at(type(resolved.record), path)
        if declared is None or resolved.is_own(*path) or not _is_graded(declared):
            continue
        if declared.role != "answer" or not translated.states_answer:
            return True
    return False


def _has_worded_answer(shape: type[Struct]) -> bool:
    for field in fields_of(shape).values():
        inner = record_within(field.annotation)
        if field.declared.is_worded or (inner and _has_worded_answer(inner)):
            return True
    return False


def _report(workspace: Workspace, translated: Translated) -> None:
    noun = translated.noun
    reason = f"This {noun} is not known to match its source as that is now"
    if translated.standing is Standing.UNTRACKED:
        reason = f"This {noun} takes its answer from a source that it was never accepted for"
    outcome = f"readers get the source's {noun}"
    if workspace.settings.is_preview:
        outcome = f"a build shows the source's {noun} in its place"
    command = accept_command(workspace.unit.course, workspace.unit.id, workspace.lang)
    hint = f"Make it say what the source says, in the same order. Then run: {command}"
    place = translated.resolved.place
    place.origin.document.report(
        "note", Code.STALE_ANSWER, f"{reason}, so {outcome}.", place.at, hint
    )
