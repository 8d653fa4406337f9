"""Decides which messages go to the model, and which are left for a person."""

from collections.abc import Iterator
from typing import NamedTuple

from coursegen.markup.gaps import GAP
from coursegen.markup.markdown.formulas import has_words
from coursegen.model.digest import digest_of
from coursegen.revisions.lock import UNTRANSLATED
from coursegen.translation.authorship import Authorship
from coursegen.translation.exporting import field_memory
from coursegen.translation.machine.masking import is_all_fixed
from coursegen.translation.marks import segment_mark
from coursegen.translation.pairs import SegmentPair, TextPair, UnitPair
from coursegen.translation.precedence import takes_over_lesson


class Need(NamedTuple):
    """A message that is missing, or whose translation is not known to be current."""

    unit: UnitPair
    text: TextPair
    pair: SegmentPair
    obstacle: str  # why it is left for a person, as the end of a sentence; empty if it is not
    ready: str  # words that need no model, such as those of an option that has only moved

    @property
    def is_for_model(self) -> bool:
        return not self.obstacle and not self.ready

    @property
    def identity(self) -> str:
        """The same in each run, for as long as the same reply would do."""
        return digest_of(self.unit.lang, *self.pair.message_key, self.pair.translation)


def needs_of(unit: UnitPair) -> Iterator[Need]:
    """In the order in which a reader meets them."""
    authorship = Authorship(unit.lock_line)
    memory = field_memory(unit)
    of_unit = _unit_obstacle(unit)
    for text in unit.texts:
        for pair in text.segments:
            if unit.is_left(text, pair):
                obstacle = of_unit or _fixed(unit, text, pair) or _own(unit, text, pair, authorship)
                yield Need(unit, text, pair, obstacle, _ready(text, pair, memory))


def _ready(text: TextPair, pair: SegmentPair, memory: dict[str, str]) -> str:
    if is_all_fixed(pair.source.text):
        return pair.source.text
    if text.at:
        return memory.get(segment_mark(pair.source), "")
    return ""


def _unit_obstacle(unit: UnitPair) -> str:
    work = unit.work
    if takes_over_lesson(work.site, work.course, unit.lang, unit.original.source.lang):
        return "this file would become the lesson's source"
    if unit.translation_markup != unit.markup:
        return f"this file is in {unit.translation_markup}, and its source in {unit.markup}"
    return ""


def _fixed(unit: UnitPair, text: TextPair, pair: SegmentPair) -> str:
    """Why no model may change a message."""
    declared = unit.original.declared_at(text.at)
    if declared and declared.is_gapped:
        return "a text with blanks may be code, and must fit its key"
    if declared and declared.is_worded and (declared.is_plain or GAP.search(pair.source.text)):
        return "what a learner must type is an answer key"
    if is_all_fixed(pair.source.text) and has_words(pair.source.text):
        return "the words are within a formula"
    return ""


def _own(unit: UnitPair, text: TextPair, pair: SegmentPair, authorship: Authorship) -> str:
    """Why a person's current words may be in a message's place."""
    if not pair.translation:
        if pair.counterpart is None and any(stray.is_message for stray in text.strays):
            return "the translation does not line up with its source, and may have the words"
        return ""
    former_mark = text.alignment.former_marks.get(pair.number)
    if pair.part in unit.moved_parts or former_mark == UNTRANSLATED or authorship.is_edited(pair):
        return "the words were edited by hand, and may be current"
    if not unit.lock_line.marks and not authorship.is_by_machine(pair.translation):
        return "the lock cannot tell whether the words are current"
    return ""
