"""Keeps a copy of a translation's file before an import takes anything unforeseen out of it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from string import punctuation

from coursegen.translation.marks import mark

SET_ASIDE = "set-aside"

# Quoted strings of JSON and YAML may spell a text with these.
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\[nt]")
_SIGNS_AS_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def loses_words(before: str, after: str, superseded: Iterable[str]) -> bool:
    """Whether a file loses more than the `superseded` texts, which their translator has replaced.

    It counts words, so it sees the loss of a field, a paragraph or a comment in any format.
    """
    return bool(_words(before) - _words(after) - _words(" ".join(superseded)))


def copy_path(path: str, text: str) -> str:
    """Where in the site the `text` of the file at `path` is kept. No copy replaces another."""
    stem, suffix = posixpath.splitext(path.removeprefix("courses/"))
    return f"{SET_ASIDE}/{stem}.{mark(text)}{suffix}"


def _words(text: str) -> Counter[bytes]:
    spelt_out = _ESCAPE.sub(lambda found: chr(int(found[1] or "20", 16)), text)
    return Counter(spelt_out.encode(errors="ignore").translate(_SIGNS_AS_SPACES).split())
