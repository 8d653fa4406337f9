"""What differs between writing systems: spacing, and how words are counted."""

import re

# Character classes, for use inside [ ].
RTL = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
HAN_KANA = "\u3040-\u30ff\u3100-\u312f\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
HANGUL = "\uac00-\ud7af"
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED = HAN_KANA + SOUTHEAST_ASIAN
WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff65"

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
_WIDE_RUN = re.compile(
    "[{0}][{0}]*".format("".join(f"{first}-{last}" for first, last in _WIDE_RANGES))
)
_SOUTHEAST_ASIAN_RUN = re.compile(f"[{SOUTHEAST_ASIAN}][{SOUTHEAST_ASIAN}]*")
_LETTERS_A_SOUTHEAST_ASIAN_WORD = 5
_WORDS_A_MINUTE = 200
_CHARACTERS_A_MINUTE = 350


def _is_wide(character: str) -> bool:
    return character > "\u3000" and any(first <= character <= last for first, last in _WIDE_RANGES)


def join_wide_lines(text: str, before: str = "", after: str = "") -> str:
    """Removes line breaks between Chinese or Japanese characters, which a browser would show as spaces."""

    def join(match: re.Match[str]) -> str:
        start, end = match.span()
        left, right = text[start - 1] if start else before, text[end : end + 1] or after
        wide = _is_wide(left) + _is_wide(right)
        return "" if wide == 2 or (wide and {left, right} & _SHARED_PUNCTUATION) else match[0]

    return _LINE_BREAK.sub(join, text)


def measure(text: str) -> tuple[int, float]:
    """Words, and minutes to read them. A Chinese or Japanese character counts as a word."""
    characters = unspaced_words = 0
    if not text.isascii() and _may_be_unspaced(text):
        spaced, runs = _WIDE_RUN.subn(" ", text)
        if runs:
            characters = (
                len(text) - len(spaced) + runs - sum(map(text.count, "，。、：；！？（）「」《》"))
            )
        text, runs = _SOUTHEAST_ASIAN_RUN.subn(" ", spaced)
        unspaced_words = (len(spaced) - len(text) + runs) // _LETTERS_A_SOUTHEAST_ASIAN_WORD
    words = len(text.split()) + unspaced_words
    return words + characters, words / _WORDS_A_MINUTE + characters / _CHARACTERS_A_MINUTE
