"""What differs between writing systems: spacing, and how words are counted."""

import re

# Character classes, for use inside [ ].
RTL = (
    "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff"
)
HAN_KANA = (
    "\u3040-\u30ff\u3100-\u312f\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U000323af"
)
HANGUL = "\uac00-\ud7af"
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED = HAN_KANA + SOUTHEAST_ASIAN
WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff65"

WORDS_IN_A_NAME = 3  # a text this short may be the same in two languages

_WIDE_RANGES = (
    ("\u3001", "\u312f"),
    ("\u3400", "\u9fff"),
    ("\uf900", "\ufaff"),
    ("\uff01", "\uff9f"),
    ("\U00020000", "\U000323af"),
)
_may_be_unspaced = re.compile("[^\0-\u0dff\u1800-\u3000]").search
_SHARED_PUNCTUATION = frozenset("“”‘’…—·")
_LINE_BREAK = re.compile(r"\n[ \t]*")
_WIDE = "".join(f"{first}-{last}" for first, last in _WIDE_RANGES)
# Patterns with such wide ranges are slow to compile, so that waits until they are used.
_WIDE_RUN = f"[{_WIDE}][{_WIDE}]*"
_COMMON_WIDE_PUNCTUATION = "，。、：；！？（）「」《》"
_SOUTHEAST_ASIAN_RUN = f"[{SOUTHEAST_ASIAN}][{SOUTHEAST_ASIAN}]*"
_LETTERS_A_SOUTHEAST_ASIAN_WORD = 5
_WORDS_A_MINUTE = 200
_CHARACTERS_A_MINUTE = 350


def _is_wide(character: str) -> bool:
    return character > "\u3000" and any(first <= character <= last for first, last in _WIDE_RANGES)


def may_join_lines(text: str) -> bool:
    """Whether `join_wide_lines` might change any part of it."""
    return "\n" in text and bool(_may_be_unspaced(text))


def join_wide_lines(text: str, before: str = "", after: str = "") -> str:
    """Removes line breaks between Chinese or Japanese characters, which would show as spaces.

    `before` and `after` are the characters on either side of `text`.
    """

    def join(line_break: re.Match[str]) -> str:
        start, end = line_break.span()
        left = text[start - 1 : start] or before
        right = text[end : end + 1] or after
        if _need_no_space(left, right):
            return ""
        return line_break[0]

    return _LINE_BREAK.sub(join, text)


def _need_no_space(left: str, right: str) -> bool:
    if _is_wide(left):
        return _is_wide(right) or right in _SHARED_PUNCTUATION
    return left in _SHARED_PUNCTUATION and _is_wide(right)


def measure(text: str) -> tuple[int, float]:
    """Words, and minutes to read them. A Chinese or Japanese character counts as a word."""
    characters = 0
    words = 0
    if not text.isascii() and _may_be_unspaced(text):
        rest, wide = _blank_out(_WIDE_RUN, text)
        if wide:
            characters = wide - sum(map(text.count, _COMMON_WIDE_PUNCTUATION))
        text, letters = _blank_out(_SOUTHEAST_ASIAN_RUN, rest)
        words = letters // _LETTERS_A_SOUTHEAST_ASIAN_WORD
    words += len(text.split())
    minutes = words / _WORDS_A_MINUTE + characters / _CHARACTERS_A_MINUTE
    return words + characters, minutes


def _blank_out(run: str, text: str) -> tuple[str, int]:
    """The text with a space for each run, and how many characters those runs held."""
    rest, spaces = re.subn(run, " ", text)
    return rest, len(text) - len(rest) + spaces
