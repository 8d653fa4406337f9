"""What a teacher must be told of a bank: what it lacks, and what Moodle does otherwise."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from coursegen.model.codes import Code
from coursegen.model.compiled import Written


class Note(Struct, frozen=True):
    """A diagnostic whose line is still to be found."""

    written: Written
    code: Code
    message: str
    hint: str
    is_general: bool = False  # it holds for a whole type of question, so it is said once


class Report(Struct, frozen=True):
    """`questions` counts those in the bank."""

    questions: int = 0
    notes: list[Note] = []


def without_repeats(notes: list[Note]) -> list[Note]:
    """A general note stays only at its first question, where it counts the others."""
    notes = list(dict.fromkeys(notes))
    counts = Counter(note.message for note in notes if note.is_general)
    kept = []
    for note in notes:
        count = counts.pop(note.message, 0)
        if count > 1:
            kept.append(replace(note, message=f"{note.message} This holds for {count} questions."))
        elif count or not note.is_general:
            kept.append(note)
    return kept
