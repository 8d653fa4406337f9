"""Finds translations by their source's text, in a catalogue that another tool has made.

Such a tool spells a message in its own way: on one line, with its own marks for emphasis and its
own escapes, and with the addresses of links written out.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from markdown_it.token import Token

from coursegen.markup.markdown import dialect
from coursegen.translation.po import PoMessage
from coursegen.translation.segmenting import segment_text
from coursegen.translation.segmenting.segments import CODE, unwrapped

_BLOCK_START = re.compile(r"(#{1,6}|[-*+>|]|\d+\.) |!\[")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def text_key(markdown: str, references: dict[str, Any] | None = None) -> str:
    """The same for all spellings of a line of Markdown. `references` are its link definitions."""
    tokens = dialect().parseInline(markdown, {"references": references or {}})[0].children or []
    return "".join("".join(map(_token_key, tokens)).split()).translate(_PLAIN_QUOTES)


def _token_key(token: Token) -> str:
    if token.type in ("text", "html_inline", "softbreak", "hardbreak"):
        return token.content
    address = token.attrs.get("href") or token.attrs.get("src") or ""
    return f"<{token.type}:{address}:{token.content}>"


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
