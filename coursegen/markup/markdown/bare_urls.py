"""An `https://` address that is typed as it is becomes a link."""

import re
from collections import Counter

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from coursegen.markup.bidi import has_rtl
from coursegen.markup.markdown.reading import reading_of
from coursegen.markup.writing_systems import HANGUL, RTL, UNSPACED, WIDE_PUNCTUATION

_SCHEME = re.compile(r"(?<![A-Za-z0-9])https?\Z")
# These scripts put no space before a word, so one that follows a Latin letter is the sentence's.
_NEXT_WORD = rf"(?<=[A-Za-z0-9)])[.,:;!?]*+[{UNSPACED}{HANGUL}{RTL}]"
_WITHIN = rf"""(?!{_NEXT_WORD}|\[\^)[^\s<>"`\\^|{{}}{WIDE_PUNCTUATION}،؛؟۔।“”‘’«»…—]"""
_REST = rf"://(?=\w)(?>(?:{_WITHIN})+)"  # slow to compile, so not yet
_LAST_PUNCTUATION = ".,:;!?*_~'"
_OPENINGS = {")": "(", "]": "["}


def bare_urls_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("text", "bare_url", _bare_url)


def _bare_url(state: StateInline, silent: bool) -> bool:
    """Not in a field of one line: a click on an option must choose it."""
    if silent or state.linkLevel > 0 or state.src[state.pos] != ":" or not reading_of(state.env):
        return False
    scheme = _SCHEME.search(state.pending[-len(" https") :])
    rest = scheme and re.compile(_REST).match(state.src, state.pos, state.posMax)
    if not scheme or not rest:
        return False
    typed = _without_last_punctuation(rest[0])
    url = scheme[0] + typed.replace("&amp;", "&")
    state.pending = state.pending.removesuffix(scheme[0])
    link = state.push("link_open", "a", 1)
    link.attrSet("href", url)
    if has_rtl(url):
        link.attrSet("dir", "ltr")
    state.push("text", "", 0).content = url
    state.push("link_close", "a", -1)
    state.pos += len(typed)
    return True


def _without_last_punctuation(url: str) -> str:
    """Or a last bracket that the address did not open."""
    counts = Counter(url)
    end = len(url)
    while True:
        last = url[end - 1]
        is_surplus = last in _OPENINGS and counts[last] > counts[_OPENINGS[last]]
        if last not in _LAST_PUNCTUATION and not is_surplus:
            return url[:end]
        counts[last] -= 1
        end -= 1
