"""The wordings that imports have written in one translation or replaced there, and who sent each.

With it an import tells a stale wording from a new one, whatever a platform has made of the PO
file's header and comments.
"""

from collections.abc import Iterable

from coursegen.revisions.lock_editing import LockLine
from coursegen.translation.authorship import Authorship
from coursegen.translation.marks import mark, split_marks
from coursegen.translation.pairs import SegmentPair
from coursegen.translation.po import PoMessage

_NO_SENDER = ""  # of a wording that was there before an import replaced it


class History:
    """`name` is that of the PO file that is being imported, and `export_id` is from its header."""

    def __init__(self, line: LockLine, name: str, export_id: str) -> None:
        self._senders = {
            wording: sender
            for sender, joined in line.wordings.items()
            for wording in split_marks(joined)
        }
        self._sender = mark(name)
        self._continued = {self._sender}
        self._authorship = Authorship(line)
        self._export_id = export_id
        self._of_first_release = set(line.imported.split())

    def compare(self, messages: Iterable[tuple[SegmentPair, PoMessage]]) -> None:
        """Finds the earlier imports that the file is a later state of.

        It has their name or shares a change with them, and it lacks none of their changes.
        """
        if not self._senders:
            return
        rivals = set()
        for pair, message in messages:
            sender = self._senders.get(_wording(pair, pair.translation))
            if not sender:
                continue
            if message.translation != pair.translation and not message.is_edited:
                rivals.add(sender)
            elif message.translation == pair.translation and message.is_edited:
                self._continued.add(sender)
        self._continued -= rivals

    def has(self, pair: SegmentPair, words: str) -> bool:
        """Whether the segment has had these words."""
        if self._authorship.was_replaced_by_hand(pair, words):
            return True
        return _wording(pair, words) in self._senders or self._is_of_first_release(pair, words)

    def is_from_this_file(self, pair: SegmentPair) -> bool:
        """Whether an earlier state of the PO file brought the segment's present words."""
        sender = self._senders.get(_wording(pair, pair.translation))
        return sender in self._continued or self._is_of_first_release(pair, pair.translation)

    def record(self, pair: SegmentPair, words: str) -> None:
        """Notes that this import has given the segment other words."""
        if pair.translation and not pair.is_changed:
            self._senders.setdefault(_wording(pair, pair.translation), _NO_SENDER)
        self._senders[_wording(pair, words)] = self._sender

    def stored(self) -> dict[str, str]:
        """As `LockLine.wordings`."""
        by_sender: dict[str, str] = {}
        for wording, sender in sorted(self._senders.items()):
            by_sender[sender] = by_sender.get(sender, "") + wording
        return by_sender

    def _is_of_first_release(self, pair: SegmentPair, words: str) -> bool:
        if not self._of_first_release:
            return False
        return mark(self._export_id, pair.context, words) in self._of_first_release


def _wording(pair: SegmentPair, words: str) -> str:
    return mark(*pair.message_key, words)
