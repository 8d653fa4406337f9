"""Finds the segments in Markdown.

The parser gives blocks only their lines, so each is then found within them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from coursegen.markup.directives import Directives
from coursegen.markup.markdown import dialect
from coursegen.markup.markdown.attributes import HEADING_ID, IMAGE_ATTRIBUTE, IMAGE_ATTRIBUTES
from coursegen.markup.markdown.formulas import has_words
from coursegen.translation.segmenting.html import html_segments
from coursegen.translation.segmenting.mermaid import mermaid_labels
from coursegen.translation.segmenting.segments import (
    ALT,
    CAPTION,
    CELL,
    CODE,
    HEADING,
    ITEM,
    LABEL,
    PARAGRAPH,
    Segment,
    SegmentedText,
    Syntax,
    line_starts,
    unwrapped,
)

_LONE_IMAGE = re.compile(
    r"!\[(?P<alt>(?>(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*))\]"
    r'\([^\s()]*+(?:\s++"(?P<title>[^"]*+)")?\)'
    r"(?P<attributes>\{.*\})?",
    re.DOTALL,
)
_TEX_COMMENT = re.compile(r"(?<!\\)%.*(?=\n)")
_MERMAID = re.compile(r"\s*\{?\.?mermaid(?![^\s,}])", re.IGNORECASE)
_ONLY_TAGS = re.compile(
    r"(?>(?:\s*+<[a-zA-Z/][^<>:]*+(?:=[^<>]*+)?>)+)|<img\s[^<>]*+>|<svg[\s>].*</svg>", re.DOTALL
)


def segment_markdown(text: str, directives: Directives) -> SegmentedText:
    """Parses the blocks alone: what is inline stays in its segment, as it was typed."""
    parser = dialect()
    tokens: list[Token] = []
    env: dict[str, Any] = {"problems": []}
    parser.block.parse(text, parser, env, tokens)
    segments = list(_Segmenter(text, directives).segments(tokens))
    return SegmentedText(text, "markdown", segments, env.get("references", {}))


class _Segmenter:
    """Moves forward through the text, looking for the content of each token in turn."""

    def __init__(self, text: str, directives: Directives) -> None:
        self._text = text
        self._directives = directives
        self._position = 0
        self._lines = line_starts(text)

    def segments(self, tokens: list[Token]) -> Iterator[Segment]:
        for index, token in enumerate(tokens):
            if token.map:
                self._position = max(self._position, self._line_start(token.map[0]))
            if token.type == "fence" and token.map:
                yield from self._fence(token, self._line_start(token.map[1]) - 1)
            elif token.type == "math_block" and token.markup != "$$":
                # Even without words, a lock counts it as the paragraph that it is typed as.
                yield from self._paragraph(tokens, index, token.meta["typed"])
            elif token.type == "math_block" and has_words(token.content):
                yield from self._formula(token.meta["typed"])
            elif token.type in ("code_block", "math_block") and token.map:
                self._position = self._line_start(token.map[1]) - 1
            elif token.type == "colon_line" and _has_title(token, self._directives):
                yield from self._whole(token.content, CAPTION, "line")
            elif token.type == "html_block":
                yield from self._html(token.content)
            elif token.type == "inline":
                yield from self._inline(tokens, index)

    def _inline(self, tokens: list[Token], index: int) -> Iterator[Segment]:
        content = tokens[index].content
        parent = tokens[index - 1]
        if parent.type == "alert_title_open":
            return
        if parent.type == "heading_open":
            yield from self._heading(content, parent.markup)
        elif parent.type in ("td_open", "th_open"):
            yield from self._cell(content)
        elif _LONE_IMAGE.fullmatch(content):
            yield from self._image(content)
        elif _ONLY_TAGS.fullmatch(content):
            yield from self._html(content)
        elif parent.type != "paragraph_open":
            yield from self._whole(content, PARAGRAPH, "line")
        else:
            yield from self._paragraph(tokens, index - 1, content)

    def _paragraph(self, tokens: list[Token], start: int, content: str) -> Iterator[Segment]:
        kind = PARAGRAPH
        if start > 0 and tokens[start - 1].type == "list_item_open":
            kind = ITEM
        yield from self._whole(content, kind, "paragraph")

    def _formula(self, typed: str) -> Iterator[Segment]:
        """A message is one line, in which a TeX comment would swallow the rest."""
        for segment in self._whole(typed, PARAGRAPH, "line"):
            yield segment._replace(text=unwrapped(_TEX_COMMENT.sub("", typed), "line"))

    def _line_start(self, line: int) -> int:
        return self._lines[min(line, len(self._lines) - 1)]

    def _locate(self, content: str) -> "_OffsetMap | None":
        """Finds a block's lines: the file's, less the markers of the lists and quotes around it."""
        offsets = _OffsetMap()
        line_offset = 0
        for line in content.split("\n"):
            bare = line.strip(" \t")
            if bare:
                found = self._find_line(bare)
                if found is None:
                    return None
                offsets.add(line_offset + line.index(bare), found)
            line_offset += len(line) + 1
        if not offsets.in_block:
            return None
        return offsets

    def _find_line(self, bare: str) -> int | None:
        """Prefers the end of the file's line, since a marker before it may spell the same."""
        found = self._text.find(bare, self._position)
        if found < 0:
            return None
        line_end = self._lines[bisect_right(self._lines, found)] - 1
        rest = self._text[found:line_end].rstrip(" \t")
        if rest.endswith(bare):
            found += len(rest) - len(bare)
        self._position = found + len(bare)
        return found

    def _find(self, typed: str) -> tuple[int, int] | None:
        found = self._text.find(typed, self._position)
        if not typed or found < 0:
            return None
        self._position = found + len(typed)
        return found, self._position

    def _whole(self, content: str, kind: str, syntax: Syntax) -> Iterator[Segment]:
        content = content.strip(" \t\n")
        offsets = self._locate(content)
        if offsets:
            start, end = offsets.span(0, len(content))
            yield Segment(start, end, kind, syntax, unwrapped(content, syntax))

    def _heading(self, content: str, markup: str) -> Iterator[Segment]:
        words = content
        typed_id = ""
        id_match = HEADING_ID.search(content)
        if id_match:
            words = content[: id_match.start()].rstrip()
            typed_id = id_match[1]
        span = None
        if markup.startswith("#"):
            self._find(markup)
            span = self._find(words)
        else:
            offsets = self._locate(content)
            if offsets and words:
                span = offsets.span(0, len(words))
        if span:
            start, end = span
            text = unwrapped(words, "line")
            yield Segment(start, end, HEADING, "line", text, typed_id, id_offset=end)

    def _cell(self, content: str) -> Iterator[Segment]:
        typed = content
        if "|" in content:
            # A bar is typed with a backslash, except perhaps in a formula.
            pattern = re.compile(r"\\?\|".join(map(re.escape, content.split("|"))))
            found = pattern.search(self._text, self._position)
            typed = found[0] if found else ""
        span = self._find(typed)
        if span:
            yield Segment(*span, CELL, "cell", unwrapped(content, "cell"))

    def _fence(self, token: Token, end: int) -> Iterator[Segment]:
        opening = self._find(token.markup)
        if labels := self._diagram(token):
            yield from labels
        elif opening:
            code = f"{token.markup}{token.info}\n{token.content}{token.markup}"
            yield Segment(opening[0], min(end, len(self._text)), CODE, "fence", code)
        self._position = end

    def _diagram(self, fence: Token) -> list[Segment]:
        """The labels of a Mermaid fence, whose opening marks have just been passed."""
        if not _MERMAID.match(fence.info) or not fence.map:
            return []
        self._position = self._line_start(fence.map[0] + 1)
        offsets = self._locate(fence.content)
        if not offsets:
            return []
        segments = []
        for label in mermaid_labels(fence.content):
            start = offsets.at(label.start)
            end = start + label.end - label.start
            # A new line stays within the lists and quotes around the fence.
            line = self._text[self._text.rfind("\n", 0, start) + 1 : start]
            margin = line.removesuffix(line.lstrip(" \t>"))
            spelling = label.spelling.replace("\n", f"\n{margin}")
            segments.append(Segment(start, end, LABEL, "diagram", label.text, spelling=spelling))
        return segments

    def _html(self, content: str) -> Iterator[Segment]:
        offsets = self._locate(content)
        if not offsets:
            return
        for segment in html_segments(content):
            start, end = offsets.span(segment.start, segment.end)
            yield segment._replace(start=start, end=end, id_offset=offsets.at(segment.id_offset))

    def _image(self, content: str) -> Iterator[Segment]:
        image = _LONE_IMAGE.fullmatch(content)
        offsets = self._locate(content)
        if not image or not offsets:
            return
        if image["alt"].strip():
            text = unwrapped(image["alt"], "line")
            yield Segment(*offsets.span(*image.span("alt")), ALT, "brackets", text)
        for start, end in _quoted_spans(image):
            text = unescapeAll(unwrapped(content[start:end], "line"))
            yield Segment(*offsets.span(start, end), ALT, "quoted", text)


def _quoted_spans(image: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Of an image's title, and of the value in its `{alt='…'}`."""
    if image["title"]:
        yield image.span("title")
    if not image["attributes"] or not IMAGE_ATTRIBUTES.fullmatch(image["attributes"]):
        return
    for attribute in IMAGE_ATTRIBUTE.finditer(image.string, image.start("attributes")):
        for quotes in ("double", "single"):
            if attribute["name"] == "alt" and attribute[quotes]:
                yield attribute.span(quotes)


class _OffsetMap:
    """From offsets in a block's content to offsets in the whole text."""

    def __init__(self) -> None:
        # Where each line starts.
        self.in_block: list[int] = []
        self.in_text: list[int] = []

    def add(self, in_block: int, in_text: int) -> None:
        self.in_block.append(in_block)
        self.in_text.append(in_text)

    def at(self, offset: int) -> int:
        line = max(bisect_right(self.in_block, offset) - 1, 0)
        return self.in_text[line] + offset - self.in_block[line]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.at(start), self.at(end - 1) + 1


def _has_title(colon_line: Token, directives: Directives) -> bool:
    """What follows the name of a block with no content, such as a quiz's ids, is no title."""
    return directives.container(colon_line.info).has_content
