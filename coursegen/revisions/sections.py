"""Splits a body at its headings, and reduces each section to its words.

Lock files store hashes of what this module returns. So it uses no parser, whose next release might
read a text differently, and any change to its results needs a new lock version.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

_FENCE = re.compile(r"([ \t>]*+(?:(?:[-*+]|[0-9]++[.)])[ \t]++)?)(`{3,}+(?![^`]*`)|~{3,}+)")
_FENCE_STARTS = "`~-*+0123456789"  # a fence may follow a list's marker
_HASHES = re.compile(r" {0,3}#{1,6}[ \t]++(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:=++|-{2,}+)[ \t]*+$")
_TYPED_ID = re.compile(r"\{:? ?#([^\s{}]++)[^{}]*+\}$")
_HTML_LANDMARK = re.compile(
    r"<pre[\s>].*?(?:</pre>|\Z)|<h([1-6])(\s[^<>]*+)?>(.*?)(?:</h\1>|\Z)", re.DOTALL | re.I
)
_ID_ATTRIBUTE = re.compile(r"""\sid=["']?([^\s"']+)""")
_TAG = re.compile(r"<[^<>]*+>")
_BLOCK_TAG = re.compile(
    r" ?(</?(?:p|div|[uod]l|li|h[1-6]|table|t[rdh]|aside|figure|blockquote|br)\b[^<>]*+>) ?"
)
_COMMENT = re.compile(r"(`[^`\n]*+`)|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_RULING = re.compile(r"([-:=])\1\1+")
# Scripts that put no spaces between words may be wrapped anywhere.
_UNSPACED = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u9fff\uf900-\ufaff\uff01-\uff9f"
    "\U00020000-\U000323af]"
)
_NEEDLESS_SPACE = f" (?:(?={_UNSPACED})|(?<={_UNSPACED} ))"  # slow to compile, so not yet


class BodySection(NamedTuple):
    """A heading and all that follows it up to the next."""

    start: int
    heading: str  # as typed; empty for what precedes the first heading
    typed_id: str
    prose: str
    code: list[str]  # by line


@dataclass
class _OpenSection:
    """A section that is still being read."""

    start: int = 0
    heading: str = ""
    typed_id: str = ""
    prose: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)

    def closed(self, separator: str) -> BodySection:
        prose = words_of(separator.join(self.prose))
        return BodySection(self.start, words_of(self.heading), self.typed_id, prose, self.code)


def split_body(text: str, *, is_html: bool) -> list[BodySection]:
    """The first section is what precedes the first heading, even if that is nothing."""
    if is_html:
        return list(_html_sections(text))
    return list(_markdown_sections(text))


def words_of(text: str) -> str:
    """The same however the text is wrapped, indented or ruled."""
    if "<!--" in text:
        text = _COMMENT.sub(lambda match: match[1] or "", text)
    text = " ".join(text.split())
    if not text.isascii():
        text = re.sub(_NEEDLESS_SPACE, "", normalize("NFC", text))
    if "---" in text or ":::" in text or "===" in text:
        text = _RULING.sub(r"\1\1\1", text)
    if "<" in text:
        text = _BLOCK_TAG.sub(r"\1", text)
    return text


def _markdown_sections(text: str) -> Iterator[BodySection]:
    lines = text.split("\n")
    section = _OpenSection()
    offset = 0
    fence = ""  # the marks that opened the code being read
    fence_indent = 0
    for index, line in enumerate(lines):
        bare = line.lstrip(" \t>")
        if fence:
            if bare.startswith(fence) and not bare.rstrip().strip(fence[0]):
                fence = ""
            else:
                indent = min(fence_indent, len(line) - len(bare))
                section.code.append(line[indent:].rstrip())
        elif bare and bare[0] in _FENCE_STARTS and (opening := _FENCE.match(line)):
            fence = opening[2]
            fence_indent = opening.end(1)
            section.prose.append(line[opening.end() :])
        elif bare:
            heading = _heading_at(lines, index, bare)
            if heading is not None:
                yield section.closed("\n")
                section = _markdown_section(offset, heading)
            section.prose.append(bare)
        offset += len(line) + 1
    yield section.closed("\n")


def _markdown_section(start: int, heading: str) -> _OpenSection:
    typed_id = _TYPED_ID.search(heading)
    if typed_id:
        return _OpenSection(start, heading[: typed_id.start()], typed_id[1])
    return _OpenSection(start, heading)


def _heading_at(lines: list[str], index: int, bare: str) -> str | None:
    """The text of a line that starts with hashes or is underlined."""
    if bare[0] == "#":
        hashed = _HASHES.match(lines[index])
        if hashed:
            return hashed[1].strip().rstrip("#").strip()
    stands_alone = index == 0 or not lines[index - 1]
    if stands_alone and index + 1 < len(lines) and _UNDERLINE.match(lines[index + 1]):
        return bare
    return None


def _html_sections(text: str) -> Iterator[BodySection]:
    section = _OpenSection()
    position = 0
    for match in _HTML_LANDMARK.finditer(text):
        section.prose.append(text[position : match.start()])
        position = match.end()
        level, attributes, heading = match.groups()
        if level is None:
            section.code += [line.rstrip() for line in match[0].split("\n")]
            continue
        yield section.closed(" ")
        section = _OpenSection(match.start(), _TAG.sub("", heading), prose=[match[0]])
        typed_id = _ID_ATTRIBUTE.search(attributes or "")
        if typed_id:
            section.typed_id = typed_id[1]
    section.prose.append(text[position:])
    yield section.closed(" ")
