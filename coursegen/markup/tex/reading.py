"""TeX as a list of items: commands, single characters, and groups in braces."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import TypeAlias

from coursegen.model.limits import MAX_MARKUP_DEPTH

Item: TypeAlias = "str | list[Item]"
Items: TypeAlias = list[Item]

SPACE = " "

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#[1-9]|\s+|.", re.DOTALL)
_COMMAND_WORD = re.compile(r"\\[a-zA-Z]+")
_COMMENT = re.compile(r"(\\.)|(?<!\d)%[^\n]*", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\ufffe\uffff]")
_LOOKAHEAD = 20


class TexError(Exception):
    """A formula cannot be set. The message says why, as a sentence."""


def parse(tex: str) -> Items:
    """A `%` starts a comment only in a formula of several lines, and never right after a digit."""
    if _CONTROL.search(tex):
        raise TexError("It holds a control character.")
    if "\n" in tex:
        tex = _COMMENT.sub(r"\1", tex)
    open_groups: list[Items] = [[]]
    for token in _TOKEN.findall(tex):
        if token == "{":
            open_groups.append([])
        elif token != "}":
            open_groups[-1].append(_normal(token))
        elif len(open_groups) == 1:
            raise TexError("A '}' closes nothing.")
        else:
            group = open_groups.pop()
            open_groups[-1].append(group)
        if len(open_groups) > MAX_MARKUP_DEPTH:
            raise TexError("Its braces are nested too deeply.")
    if len(open_groups) > 1:
        raise TexError("A '{' is never closed.")
    return open_groups[0]


def _normal(token: str) -> str:
    if token.isspace():
        return SPACE
    if token[1:].isspace():
        return "\\ "
    if token == "%":
        return r"\%"
    return token


def spelt(items: Iterable[Item]) -> str:
    """As TeX again."""
    pieces = [""]
    for item in items:
        if isinstance(item, list):
            pieces.append(f"{{{spelt(item)}}}")
        elif item.isalpha() and _COMMAND_WORD.fullmatch(pieces[-1]):
            pieces.append(f" {item}")
        else:
            pieces.append(item)
    return "".join(pieces)


def is_blank(items: Items) -> bool:
    """Whether there is nothing but spaces."""
    return all(item == SPACE for item in items)


class Reader:
    """Takes items from the front, in the ways that commands take their arguments."""

    def __init__(self, items: Items) -> None:
        self._rest = items[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def next(self) -> Item:
        """There must be one."""
        return self._rest.pop()

    def peek(self) -> Item:
        """The next item, which stays; empty at the end."""
        if self._rest:
            return self._rest[-1]
        return ""

    def put_back(self, items: Items) -> None:
        """They are read next."""
        self._rest += items[::-1]

    def skip_spaces(self) -> None:
        """TeX ignores those before an argument."""
        while self.peek() == SPACE:
            self.next()

    def takes(self, token: str) -> bool:
        """Reads the token if it comes next, and says whether it did."""
        is_next = self.peek() == token
        if is_next:
            self.next()
        return is_next

    def takes_pattern(self, pattern: str) -> re.Match[str] | None:
        """Reads the next few characters if they match."""
        ahead = self._rest[: -_LOOKAHEAD - 1 : -1]
        characters = takewhile(lambda item: isinstance(item, str) and len(item) == 1, ahead)
        found = re.match(pattern, spelt(characters))
        if found:
            del self._rest[len(self._rest) - found.end() :]
        return found

    def argument(self, command: str) -> Items:
        """What is in the next braces, or else the next item."""
        self.skip_spaces()
        if not self._rest:
            raise TexError(f"'{command}' lacks an argument.")
        item = self.next()
        if isinstance(item, list):
            return item
        return [item]

    def word(self, command: str) -> str:
        """An argument that is a name or a length."""
        return spelt(self.argument(command)).strip()

    def option(self) -> Items | None:
        """What is in square brackets, if those come next."""
        if self.takes("["):
            return self.until("]")
        return None

    def until(self, closer: str) -> Items:
        """All up to the closer, which is dropped."""
        items = []
        while not self.takes(closer):
            if not self._rest:
                raise TexError(f"A '{closer}' is missing.")
            items.append(self.next())
        return items

    def rest(self) -> Items:
        """All that is left."""
        items = self._rest[::-1]
        self._rest = []
        return items
