"""Which of a translation's words the lock has seen, and which of those only a machine vouches for.

A lock's line keeps both as marks, in `words` and `machine`.
"""

from collections import Counter
from collections.abc import Iterable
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
        self._by_machine = set(split_marks(line.machine))

    def is_by_machine(self, words: str) -> bool:
        """Whether a machine wrote these words, and nobody has reviewed them."""
        return bool(self._by_machine) and _mark(words) in self._by_machine

    def has_seen(self, words: str) -> bool:
        """Whether the translation had these words when it was last accepted or imported."""
        return _mark(words) in self._seen

    def is_edited(self, pair: SegmentPair) -> bool:
        """Whether someone has reworded a segment by hand. False if the lock kept no words."""
        return bool(self._seen) and _mark(pair.translation) not in self._seen


def after_acceptance(unit: UnitPair, line: LockLine) -> LockLine:
    """A person vouches for all that the translation has now."""
    return replace(line, words=_stored(_present_words(unit)), machine="")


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
    untouched = _present_words(unit) - Counter(pair.translation for pair, _ in settled)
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
    return replace(line, words=_stored(seen), machine=_stored(by_machine))


def _present_words(unit: UnitPair) -> Counter[str]:
    translations = [text.translation for text in unit.texts if text.translation]
    return Counter(each.text for text in translations for each in text.segments if each.is_message)


def _mark(words: str) -> str:
    """Without ASCII's signs and spaces, since a file may wrap or escape a text in its own way."""
    return mark("".join(words.split()).encode().translate(None, _SIGNS).decode())


def _stored(texts: Iterable[str]) -> str:
    return "".join(sorted(set(map(_mark, texts))))
