"""Finds the slots in Markdown. The parser gives blocks only their lines, so each is then found within them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from coursegen.markup.markdown import dialect
from coursegen.markup.markdown.attributes import HEADING_ID, IMAGE_ATTRIBUTE, IMAGE_ATTRIBUTES
from coursegen.translation.cutting.html import html_slots
from coursegen.translation.cutting.slots import (
    ALT,
    CAPTION,
    CELL,
    CODE,
    HEADING,
    ITEM,
    PARAGRAPH,
    Cut,
    Slot,
    Syntax,
    unwrapped,
)

_LONE_IMAGE = re.compile(
    r"""!\[((?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+)\]\([^\s()]*+(?:\s++"([^"]*+)")?\)(\{.*\})?""",
    re.DOTALL,
)
_ONLY_TAGS = re.compile(
    r"(?:\s*+<[a-zA-Z/][^<>:]*+(?:=[^<>]*+)?>)++|<img\s[^<>]*+>|<svg[\s>].*</svg>", re.DOTALL
)


def cut_markdown(text: str) -> Cut:
    parser, tokens = dialect(), list[Token]()
    env: dict[str, Any] = {"problems": []}
    parser.block.parse(text, parser, env, tokens)
    return Cut(text, "markdown", list(_Cutter(text).slots(tokens)), env.get("references", {}))


class _Cutter:
    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def slots(self, tokens: list[Token]) -> Iterator[Slot]:
        for index, token in enumerate(tokens):
            parent = tokens[index - 1].type if index else ""
            if token.map:
                self._position = max(self._position, self._line_start(token.map[0]))
            if token.type == "fence" and token.map:
                yield from self._fence(token, self._line_start(token.map[1]) - 1)
            elif token.type in ("code_block", "math_block") and token.map:
                self._position = self._line_start(token.map[1]) - 1
            elif token.type == "colon_line" and token.info != "quiz":
                yield from self._whole(token.content, CAPTION, "line")
            elif token.type == "html_block":
                yield from self._html(token.content)
            elif token.type != "inline" or parent == "alert_title_open":
                continue
            elif parent == "heading_open":
                yield from self._heading(token.content, tokens[index - 1].markup)
            elif parent in ("td_open", "th_open"):
                yield from self._cell(token.content)
            elif _LONE_IMAGE.fullmatch(token.content):
                yield from self._image(token.content)
            elif _ONLY_TAGS.fullmatch(token.content):
                yield from self._html(token.content)
            elif parent == "paragraph_open":
                kind = (
                    ITEM if index > 1 and tokens[index - 2].type == "list_item_open" else PARAGRAPH
                )
                yield from self._whole(token.content, kind, "paragraph")
            else:
                yield from self._whole(token.content, PARAGRAPH, "line")

    def _line_start(self, line: int) -> int:
        return self._lines[min(line, len(self._lines) - 1)]

    def _locate(self, content: str) -> "_Places | None":
        """A block's lines are the ends of the file's lines, less the markers of the lists and quotes around it."""
        places, offset = _Places(), 0
        for line in content.split("\n"):
            if bare := line.strip(" \t"):
                if (found := self._text.find(bare, self._position)) < 0:
                    return None
                line_end = self._lines[bisect_right(self._lines, found)] - 1
                rest = self._text[found:line_end].rstrip(" \t")
                found += len(rest) - len(bare) if rest.endswith(bare) else 0
                places.add(offset + line.index(bare), found)
                self._position = found + len(bare)
            offset += len(line) + 1
        return places if places.starts else None

    def _find(self, typed: str) -> tuple[int, int] | None:
        if not typed or (found := self._text.find(typed, self._position)) < 0:
            return None
        self._position = found + len(typed)
        return found, self._position

    def _whole(self, content: str, kind: str, syntax: Syntax) -> Iterator[Slot]:
        content = content.strip(" \t\n")
        if places := self._locate(content):
            yield Slot(*places.span(0, len(content)), kind, syntax, unwrapped(content, syntax))

    def _heading(self, content: str, markup: str) -> Iterator[Slot]:
        typed = HEADING_ID.search(content)
        words = content[: typed.start()].rstrip() if typed else content
        if markup.startswith("#"):
            self._find(markup)
            span = self._find(words)
        else:
            places = self._locate(content)
            span = places.span(0, len(words)) if places and words else None
        if span:
            yield Slot(
                *span, HEADING, "line", unwrapped(words, "line"), typed[1] if typed else "", span[1]
            )

    def _cell(self, content: str) -> Iterator[Slot]:
        if span := self._find(content.replace("|", "\\|")):
            yield Slot(*span, CELL, "cell", unwrapped(content, "cell"))

    def _fence(self, token: Token, end: int) -> Iterator[Slot]:
        if span := self._find(token.markup):
            code = f"{token.markup}{token.info}\n{token.content}{token.markup}"
            yield Slot(span[0], min(end, len(self._text)), CODE, "fence", code)
        self._position = end

    def _html(self, content: str) -> Iterator[Slot]:
        if places := self._locate(content):
            for slot in html_slots(content):
                start, end = places.span(slot.start, slot.end)
                yield slot._replace(start=start, end=end, id_offset=places.at(slot.id_offset))

    def _image(self, content: str) -> Iterator[Slot]:
        image, places = _LONE_IMAGE.fullmatch(content), self._locate(content)
        if not image or not places:
            return
        if image[1].strip():
            yield Slot(*places.span(*image.span(1)), ALT, "brackets", unwrapped(image[1], "line"))
        quoted = [image.span(2)] if image[2] else []
        if image[3] and IMAGE_ATTRIBUTES.fullmatch(image[3]):
            pairs = IMAGE_ATTRIBUTE.finditer(content, image.start(3))
            quoted += [
                pair.span(2 if pair[2] else 3)
                for pair in pairs
                if pair[1] == "alt" and (pair[2] or pair[3])
            ]
        for start, end in quoted:
            yield Slot(
                *places.span(start, end),
                ALT,
                "quoted",
                unescapeAll(unwrapped(content[start:end], "line")),
            )


class _Places:
    """From offsets in a block's content to offsets in the whole text."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self._found: list[int] = []

    def add(self, start: int, found: int) -> None:
        self.starts.append(start)
        self._found.append(found)

    def at(self, offset: int) -> int:
        line = max(bisect_right(self.starts, offset) - 1, 0)
        return self._found[line] + offset - self.starts[line]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.at(start), self.at(end - 1) + 1
