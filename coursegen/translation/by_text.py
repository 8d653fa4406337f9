"""Finds translations by their source's text, in a catalogue that another tool has made.

Such a tool spells a message in its own way: on one line, with its own marks for emphasis and its
own escapes, and with the addresses of links written out.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from markdown_it.token import Token

from coursegen.markup.markdown import dialect
from coursegen.translation.pairs import SegmentPair, TextPair, UnitPair
from coursegen.translation.po import Base, PoMessage
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import CODE, Segment, unwrapped

_BLOCK_START = re.compile(r"(#{1,6}|[-*+>|]|\d+\.) |!\[")
_ADDRESS = re.compile(r"(?<=\]\()[^()\s]+")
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

    def __init__(self, messages: Iterable[PoMessage]) -> None:
        self._prose: dict[str, str] = {}
        self._code: dict[str, str] = {}
        for message in messages:
            if message.is_fuzzy or not message.translation.strip():
                continue
            self._code[_code_key(message.source)] = message.translation
            self._prose[_message_key(message.source)] = message.translation
            for source, translation in _segments_of(message):
                self._prose.setdefault(_message_key(source), translation)

    def prose(self, key: str) -> str | None:
        """`key` is from `text_key`. The result is on one line, apart from hard breaks."""
        if key not in self._prose:
            return None
        return unwrapped(self._prose[key], "paragraph")

    def code(self, text: str) -> str | None:
        """Of a comment, a string or a whole block, however it is indented."""
        return self._code.get(_code_key(text))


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
        return cls(_squeezed(keys), words, [*filter(None, map(_address, tokens))])


class TextMatcher:
    """Finds the message for a segment among those whose contexts say nothing."""

    def __init__(self, messages: Iterable[PoMessage]) -> None:
        self._by_key: dict[str, list[PoMessage]] = {}
        self._uses: Counter[tuple[str, str]] = Counter()
        for message in _as_markdown(messages):
            reading = _Reading.of(message.source, {})
            for key in {reading.key, _plain_key(reading.words), _plain_key(message.source)}:
                self._by_key.setdefault(key, []).append(message)

    def find(self, unit: UnitPair, text: TextPair, pair: SegmentPair) -> PoMessage | None:
        """With a translation that is spelt for the segment. Ask for each segment once, in order."""
        segment = pair.source
        if not self._by_key or not segment.is_message:
            return None
        path = text.figure.source if text.figure else unit.original.source.document.path
        reading = _Reading.of(segment.text, text.source.references)
        message = self._next(reading.key, path, segment)
        if message is None:
            message = self._next(_plain_key(segment.text), path, segment)
        if message is None or _is_from_export(message):
            return message
        words = _respelt(message, segment, reading)
        return message._replace(translation=words, base=Base(layout=text.layout_mark))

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
    words = _ADDRESS.sub(lambda found: moved.get(found[0], found[0]), words)
    if segment.is_plain:
        return words
    code = set(_CODE_OR_QUOTED.findall(segment.text))

    def as_code(found: re.Match[str]) -> str:
        if (found[2], "") in code:
            return f"`{found[2]}`"
        return found[0]

    # Machine translation, and word processors, turn backticks into quotation marks.
    return _CODE_OR_QUOTED.sub(as_code, words)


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


def _code_key(text: str) -> str:
    return " ".join(text.split())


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
