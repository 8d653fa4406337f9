"""Makes each right-to-left line of a drawing read that way, though the drawing runs left to right.

It must, in every language, so that anchors keep their side.
"""

import re

from coursegen.markup.bidi import escape_text, has_rtl, isolate_plain

_WORD = re.compile(r"[^\W\d_]+")
# WebKit ignores the isolate in SVG text, so an embedding lies within it.
_OPENING = "\u2067\u202b"
_CLOSING = "\u202c\u2069"


class DrawnLine:
    """Gathers the texts of one line, which may lie in many elements, as they are written."""

    def __init__(self, out: list[str], *, isolate_signs: bool) -> None:
        self.is_placed_by_letter = False  # if so, an added character would shift all the rest
        self._out = out
        self._isolate_signs = isolate_signs
        self._texts: dict[int, str] = {}  # by position in `out`

    def write(self, text: str) -> None:
        """Adds to the line."""
        if text.strip() and not self.is_placed_by_letter:
            self._texts[len(self._out)] = text
        self._out.append(escape_text(text))

    def end(self) -> None:
        """Isolates the line as a whole, and starts the next."""
        texts = self._texts
        if not texts:
            return
        self._texts = {}
        if not _reads_right_to_left(" ".join(texts.values())):
            return
        isolated = {at: isolate_plain(text, self._isolate_signs) for at, text in texts.items()}
        # Inside the spaces around the line, which would otherwise be drawn.
        first = min(isolated)
        words = isolated[first].lstrip()
        isolated[first] = isolated[first].removesuffix(words) + _OPENING + words
        last = max(isolated)
        words = isolated[last].rstrip()
        isolated[last] = words + _CLOSING + isolated[last].removeprefix(words)
        for at, text in isolated.items():
            self._out[at] = escape_text(text)


def _reads_right_to_left(line: str) -> bool:
    """It does if it starts that way, or if half of its words do."""
    if not has_rtl(line):
        return False
    are_rtl = [bool(has_rtl(word)) for word in _WORD.findall(line)]
    return not are_rtl or are_rtl[0] or 2 * sum(are_rtl) >= len(are_rtl)
