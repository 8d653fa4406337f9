"""Decides whether a translated question or exercise may be graded. No answer key is guessed.

A key is a position, or belongs to particular words, so it fits only the revision of the source that
was translated. The rule knows no kinds: all that it needs is in their fields' declarations.
"""

from typing import Any, NamedTuple

from msgspec import Struct

from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import declared_at, fields_of, record_within, stated_fields
from coursegen.model.resolved import Place, Resolved
from coursegen.revisions.parts import answer_digest
from coursegen.revisions.vouching import Standing, accept_command


class Translated(NamedTuple):
    """A translation's question or exercise, beside the source's that it inherits from."""

    noun: str
    key: str  # in the lock, as the translation's own file names or places it
    source_key: str  # as the source does
    stated: Struct
    resolved: Resolved[Any]
    source: Resolved[Any]
    standing: Standing
    states_answer: bool = False  # all of it, so that any inherited answer goes unused


def may_show(workspace: Workspace, translated: Translated) -> bool:
    """If not, readers get the source's instead. Either way, any doubt about it is reported."""
    if not _is_sound(translated):
        reason = _doubt(translated)
    elif translated.key in workspace.moved_parts:
        reason = f"This {translated.noun} or its options may have moved since it was recorded"
    elif translated.source_key in workspace.unit.unreviewed.get(workspace.lang, ()):
        reason = f"This {translated.noun}'s mark counts, and its machine translation is unreviewed"
    else:
        return True
    message = f"{reason}, so a build shows the source's in its place."
    _report(workspace, translated.resolved.place, message)
    return workspace.settings.is_preview


def may_show_unpaired(workspace: Workspace, place: Place, noun: str, *keys: str) -> bool:
    """Of one that the source lacks. It is the translator's own, unless the lock has a key of it."""
    if not any(key in parts for key in keys for parts in workspace.accepted):
        return True
    _report(workspace, place, f"The source no longer has this {noun}, so a build leaves it out.")
    return workspace.settings.is_preview


def _is_sound(translated: Translated) -> bool:
    if not any(field.declared.is_graded for field, _ in stated_fields(translated.stated)):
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


def _borrows(translated: Translated) -> bool:
    """Whether anything that bears on what is right comes from the source."""
    resolved = translated.resolved
    for path in resolved.elsewhere:
        declared = declared_at(type(resolved.record), path)
        if declared is None or resolved.is_own(*path) or not declared.is_graded:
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


def _doubt(translated: Translated) -> str:
    noun = translated.noun
    if translated.standing is Standing.UNTRACKED:
        return f"This {noun} relies on a source that it was never accepted for"
    return f"This {noun} is not known to match its source as that is now"


def _report(workspace: Workspace, place: Place, message: str) -> None:
    command = accept_command(workspace.unit.course, workspace.unit.id, workspace.lang)
    hint = f"Make the translation say what the source says, in the same order. Then run: {command}"
    place.origin.document.report("note", Code.STALE_ANSWER, message, place.at, hint)
