"""Which of a translation's words the lock has seen, and which of those only a machine vouches for.

A lock's line keeps both as marks, in `words` and `machine`. `replaced` has the words that it had
seen, and that someone has since changed by hand. `unreviewed` lists the questions and puzzles in
which a machine's words bear on what is right.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from string import punctuation

from msgspec.structs import replace

from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.marks import mark, split_marks
from coursegen.translation.pairs import SegmentPair, UnitPair

_SIGNS = punctuation.encode()


class Authorship:
    """What one line of the lock says of its translation's words."""

    def __init__(self, line: LockLine) -> None:
        self._seen = set(split_marks(line.words))
        self._replaced = set(split_marks(line.replaced))
        self._by_machine = set(split_marks(line.machine))

    def is_by_machine(self, words: str) -> bool:
        """Whether a machine wrote these words, and nobody has reviewed them."""
        return bool(self._by_machine) and _mark(words) in self._by_machine

    def was_replaced_by_hand(self, pair: SegmentPair, words: str) -> bool:
        """Whether a segment may have had these words, until someone edited its file."""
        if self.is_edited(pair) and _mark(words) in self._seen:
            return True
        return _mark(words) in self._replaced

    def is_edited(self, pair: SegmentPair) -> bool:
        """Whether someone has reworded a segment by hand. False if the lock kept no words."""
        return bool(self._seen) and _mark(pair.translation) not in self._seen


def after_acceptance(unit: UnitPair, line: LockLine) -> LockLine:
    """A person vouches for all that the translation has now."""
    present = _present_words(unit)
    line = replace(line, words=_stored(present), replaced=_replaced(line, present))
    return replace(line, machine="", unreviewed=None)


def after_import(
    unit: UnitPair,
    line: LockLine,
    settled: list[tuple[SegmentPair, str]],
    by_model: set[tuple[str, str]] | None,
) -> LockLine:
    """`settled` has each segment that the import has written or confirmed, with its words.

    A person who sends a message has reviewed it. See `Import.by_model`.
    """
    before = Authorship(unit.lock_line)
    present = _present_words(unit)
    line = replace(line, replaced=_replaced(line, present))
    untouched = present - Counter(pair.translation for pair, _ in settled)
    by_machine = set(filter(before.is_by_machine, untouched))
    if by_model is not None:
        for pair, words in settled:
            if pair.message_key in by_model or before.is_by_machine(words):
                by_machine.add(words)
    # Words that someone has put in by hand since the source changed may follow either revision.
    pairs = [pair for text in unit.texts for pair in text.segments]
    in_doubt = {pair.translation for pair in pairs if pair.is_changed and before.is_edited(pair)}
    seen = (untouched.keys() - in_doubt) | {words for _, words in settled}
    if line.parts is None:
        seen = set()
    unreviewed = None
    if by_machine:
        # A reviewed question may have some of the same words, such as "Yes".
        drafted = {pair.part for pair, _ in settled if pair.message_key in (by_model or ())}
        suspects = drafted | unit.changed_parts | set(unit.lock_line.unreviewed_parts)
        unreviewed = sorted(suspects & _graded_parts(unit, settled, by_machine))
    return replace(line, words=_stored(seen), machine=_stored(by_machine), unreviewed=unreviewed)


def _graded_parts(
    unit: UnitPair, settled: list[tuple[SegmentPair, str]], sought: set[str]
) -> set[str]:
    """The questions and puzzles that now have any of the sought words, other than in a remark."""
    written = {pair.message_key: words for pair, words in settled}
    parts = set()
    for text in unit.texts:
        for pair in text.segments:
            words = written.get(pair.message_key, pair.translation)
            if pair.part in unit.keyed_parts and words in sought:
                declared = unit.original.declared_at(text.at)
                if declared is None or declared.is_graded:
                    parts.add(pair.part)
    return parts


def _replaced(line: LockLine, present: Iterable[str]) -> str:
    known = {*split_marks(line.words), *split_marks(line.replaced)}
    return "".join(sorted(known - set(map(_mark, present))))


def _present_words(unit: UnitPair) -> Counter[str]:
    translations = [text.translation for text in unit.texts if text.translation]
    return Counter(each.text for text in translations for each in text.segments if each.is_message)


@lru_cache(maxsize=1024)
def _mark(words: str) -> str:
    """Without ASCII's signs and spaces, since a file may wrap or escape a text in its own way."""
    return mark("".join(words.split()).encode().translate(None, _SIGNS).decode())


def _stored(texts: Iterable[str]) -> str:
    return "".join(sorted(set(map(_mark, texts))))
