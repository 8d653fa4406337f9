"""Finds translations by their source's text, in a catalogue that another tool has made.

Such a tool spells a message in its own way: on one line, with its own marks for emphasis and its
own escapes, and with the addresses of links written out.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from markdown_it.token import Token

from coursegen.markup.markdown import dialect
from coursegen.translation.listings import CodeCatalogue
from coursegen.translation.pairs import SegmentPair, TextPair, UnitPair
from coursegen.translation.po import Base, PoMessage
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import CODE, Segment, unwrapped

_BLOCK_START = re.compile(r"(#{1,6}|[-*+>|]|\d+\.) |!\[")
# A space or an invisible mark may have slipped in before it.
_ADDRESS = re.compile(r"\][ \u200c-\u200f]*\(([^()\s]+)")
_OPENED = str.maketrans(")]}>", "([{<")
_CODE_OR_QUOTED = re.compile(r"""`+([^`]+)`+|[“«「"']([^`“”«»「」"']+)[”»」"']""")
_RST_LINK = re.compile(r"`([^`<>]+?)\s+<([^`<>\s]+)>`__?")
_RST_ROLE = re.compile(r"(?<![\w`:]):(?:py:)?(?:code|file|func|class|meth|mod|samp):(?=`)")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def text_key(markdown: str, references: dict[str, Any] | None = None) -> str:
    """The same for all spellings of a line of Markdown. `references` are its link definitions."""
    return _squeezed(map(_token_key, _tokens(markdown, references or {})))


def _tokens(markdown: str, references: dict[str, Any]) -> list[Token]:
    return dialect().parseInline(markdown, {"references": references})[0].children or []


def _squeezed(pieces: Iterable[str]) -> str:
    return "".join("".join(pieces).split()).translate(_PLAIN_QUOTES)


def _address(token: Token) -> str:
    return str(token.attrs.get("href") or token.attrs.get("src") or "")


def _token_key(token: Token) -> str:
    if token.type in ("text", "html_inline", "softbreak", "hardbreak"):
        return token.content
    return f"<{token.type}:{_address(token)}:{token.content}>"


# The catalogues of one course have nearly the same messages.
_message_key = lru_cache(maxsize=1 << 15)(text_key)


class TextCatalogue:
    """The reviewed translations of a catalogue, whatever their contexts."""

    def __init__(self, messages: Collection[PoMessage]) -> None:
        self.code = CodeCatalogue(messages)
        self._prose: dict[str, str] = {}
        for message in messages:
            if not message.is_reviewed:
                continue
            self._prose[_message_key(message.source)] = message.translation
            for source, translation in _segments_of(message):
                self._prose.setdefault(_message_key(source), translation)

    def prose(self, key: str) -> str | None:
        """`key` is from `text_key`. The result is on one line, apart from hard breaks."""
        if key not in self._prose:
            return None
        return unwrapped(self._prose[key], "paragraph")


class _Reading(NamedTuple):
    """A line of Markdown, apart from how it is spelt."""

    key: str  # without its addresses, which change as a course moves from one tool to another
    words: str  # without any markup
    addresses: list[str]

    @classmethod
    def of(cls, markdown: str, references: dict[str, Any]) -> "_Reading":
        tokens = _tokens(markdown, references)
        keys = (f"<{token.type}>" if _address(token) else _token_key(token) for token in tokens)
        worded = (token for token in tokens if token.type != "html_inline")
        words = "".join(" " if token.type == "softbreak" else token.content for token in worded)
        # A list's items often gain or lose their closing stops.
        return cls(_squeezed(keys).rstrip(".,;:"), words, [*filter(None, map(_address, tokens))])


class TextMatcher:
    """Finds the message for a segment among those whose contexts say nothing."""

    def __init__(self, messages: Collection[PoMessage]) -> None:
        self.code = CodeCatalogue(each for each in messages if not _is_from_export(each))
        self._by_key: dict[str, list[PoMessage]] = {}
        self._uses: Counter[tuple[str, str]] = Counter()
        for message in _as_markdown(messages):
            reading = _Reading.of(message.source, {})
            for key in {reading.key, _plain_key(reading.words), _plain_key(message.source)}:
                self._by_key.setdefault(key, []).append(message)

    def find(self, unit: UnitPair, text: TextPair, pair: SegmentPair) -> PoMessage | None:
        """With a translation that is spelt for the segment. Ask for each segment once, in order."""
        segment = pair.source
        if not segment.is_message:
            return self._listing(segment, text)
        path = text.figure.source if text.figure else unit.original.source.document.path
        reading = _Reading.of(segment.text, text.source.references)
        message = self._next(reading.key, path, segment)
        if message is None:
            message = self._next(_plain_key(segment.text), path, segment)
        if message is None or _is_from_export(message):
            return message
        words = _respelt(message, segment, reading)
        return message._replace(translation=words, base=Base(layout=text.layout_mark))

    def _listing(self, fence: Segment, text: TextPair) -> PoMessage | None:
        if fence.syntax != "fence":
            return None
        opening, *lines, closing = fence.text.split("\n")
        code = self.code.translated(opening.removeprefix(closing), "\n".join(lines))
        if code == "\n".join(lines):
            return None
        translation = f"{opening}\n{code}\n{closing}"
        return PoMessage("", fence.text, translation, False, Base(layout=text.layout_mark), line=1)

    def _next(self, key: str, path: str, segment: Segment) -> PoMessage | None:
        """An export has a message for each place where a text occurs, and says in which file."""
        fitting = [
            message
            for message in self._by_key.get(key, [])
            if not _is_from_export(message)
            or (message.path, message.source) == (path, segment.text)
        ]
        if not fitting:
            return None
        # A text that differs in its markup alone comes second.
        fitting = [message for message in fitting if message.source == segment.text] or fitting
        turn = min(self._uses[path, segment.text], len(fitting) - 1)
        self._uses[path, segment.text] += 1
        return fitting[turn]


def _respelt(message: PoMessage, segment: Segment, ours: _Reading) -> str:
    """Another tool's translation, with the segment's addresses and its marks around code."""
    words = message.translation
    theirs = _Reading.of(message.source, {})
    if _plain_key(segment.text) == _plain_key(theirs.words) != _plain_key(message.source):
        # A heading that has become a title, and has lost its markup.
        return _Reading.of(words, {}).words
    moved = dict(zip(theirs.addresses, ours.addresses, strict=False))

    def as_link(found: re.Match[str]) -> str:
        if found[1] in moved:
            return f"]({moved[found[1]]}"
        return found[0]

    words = _ADDRESS.sub(as_link, words)
    if segment.is_plain:
        return words
    return _with_source_code(words, segment.text)


def _with_source_code(words: str, source: str) -> str:
    """Mends code in quotation marks, as machine translation and word processors leave it.

    Also code that was typed backwards, as `str&` for `&str`, to look right in right-to-left text.
    """
    pieces = {code for code, _ in _CODE_OR_QUOTED.findall(source) if code}

    def mended(found: re.Match[str]) -> str:
        if found[1] in pieces:
            return found[0]
        if found[2] in pieces:
            return f"`{found[2]}`"
        alike = [code for code in pieces if found[1] and _letters(code) == _letters(found[1])]
        if len(alike) == 1:
            return f"`{alike[0]}`"
        return found[0]

    return _CODE_OR_QUOTED.sub(mended, words)


def _letters(code: str) -> list[str]:
    """Those that can be seen, in no order. A bracket may have been turned round too."""
    return sorted(each for each in code.translate(_OPENED) if each.isprintable() and each != " ")


def _as_markdown(messages: Iterable[PoMessage]) -> Iterator[PoMessage]:
    """Those that can be matched, with the segments of any that is a whole block."""
    for message in messages:
        if _is_from_export(message):
            yield message
        elif message.is_reviewed:
            source, translation = _from_rst(message.source), _from_rst(message.translation)
            yield message._replace(source=source, translation=translation)
            for source, translation in _segments_of(message):
                yield message._replace(source=source, translation=translation)


def _is_from_export(message: PoMessage) -> bool:
    return message.path.startswith("courses/")


def _plain_key(text: str) -> str:
    return f"plain:{_squeezed(text)}"


def _from_rst(text: str) -> str:
    """Sphinx's messages may be reStructuredText, whose links and roles Markdown lacks."""
    return _RST_ROLE.sub("", _RST_LINK.sub(r"[\1](\2)", text))


def _segments_of(message: PoMessage) -> Iterator[tuple[str, str]]:
    """A message may be a whole list or table, or a heading with its marks."""
    if not _BLOCK_START.match(message.source):
        return
    source = segment_text(message.source, "markdown")
    translation = segment_text(message.translation, "markdown")
    if source.shape == translation.shape:
        for theirs, ours in zip(source.segments, translation.segments, strict=True):
            if theirs.kind != CODE:
                yield theirs.text, ours.text
