"""The comments and strings of listings, which another tool's catalogue may have translated."""

import re
from collections.abc import Iterable

from coursegen.translation.po import PoMessage

_STRING = r'"(?>(?:\\.|[^"\\])*)"'
_WORDS_IN_CODE = re.compile(
    rf"{_STRING}|/\*.*?\*/|(?P<mark>//|#(?= ))[^\n]*+(?>(?:\n[ \t]*+(?P=mark)[^\n]*+)*)", re.DOTALL
)


class CodeCatalogue:
    """A message is a comment, a string or a whole block, however it is indented."""

    def __init__(self, messages: Iterable[PoMessage]) -> None:
        self._messages = {_key(each.source): each for each in messages if each.is_reviewed}
        self.used: set[int] = set()  # the lines of the messages that have been asked for

    def translated(self, info: str, code: str) -> str:
        """A fence's content, with its comments and strings translated."""
        whole = self._find(f"```{info}\n{code}\n```")
        if whole.count("\n") > 1 and whole.startswith("```"):
            return whole.partition("\n")[2].rpartition("\n")[0]
        return _WORDS_IN_CODE.sub(self._words, code)

    def _find(self, text: str) -> str:
        message = self._messages.get(_key(text))
        if message is None:
            return ""
        self.used.add(message.line)
        return message.translation

    def _words(self, match: re.Match[str]) -> str:
        """A comment must stay a comment, and a string a string."""
        translation = self._find(match[0])
        same_kind = _WORDS_IN_CODE.fullmatch(translation)
        if not same_kind or (same_kind["mark"], translation[0]) != (match["mark"], match[0][0]):
            return match[0]
        if not match["mark"]:
            return translation
        line = match.string[: match.start()].rpartition("\n")[2]
        indent = line.removesuffix(line.lstrip())
        return f"\n{indent}".join(part.strip() for part in translation.split("\n"))


def _key(text: str) -> str:
    return " ".join(text.split())
