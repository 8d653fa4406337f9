"""Splits a body at its headings, and reduces each section to its words.

Lock files store hashes of what this module returns. So it uses no parser, whose next release might read a text
differently, and any change to its results needs a new lock version.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

_FENCE = re.compile(r"([ \t>]*+(?:(?:[-*+]|[0-9]++[.)])[ \t]++)?)(`{3,}+(?![^`]*`)|~{3,}+)")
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
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U000323af]"
_NEEDLESS_SPACE = re.compile(f" (?:(?={_UNSPACED})|(?<={_UNSPACED} ))")


class BodySection(NamedTuple):
    start: int
    heading: str  # as typed; empty for what precedes the first heading
    typed_id: str
    prose: str
    code: list[str]


def split_body(text: str, *, is_html: bool) -> list[BodySection]:
    return list(_html_sections(text) if is_html else _markdown_sections(text))


def words_of(text: str) -> str:
    """The same however the text is wrapped, indented or ruled."""
    if "<!--" in text:
        text = _COMMENT.sub(lambda match: match[1] or "", text)
    text = " ".join(text.split())
    if not text.isascii():
        text = _NEEDLESS_SPACE.sub("", normalize("NFC", text))
    if "---" in text or ":::" in text or "===" in text:
        text = _RULING.sub(r"\1\1\1", text)
    return _BLOCK_TAG.sub(r"\1", text) if "<" in text else text


def _markdown_sections(text: str) -> Iterator[BodySection]:
    start, heading, offset = 0, "", 0
    prose: list[str] = []
    code: list[str] = []
    fence, indent, lines = "", 0, text.split("\n")

    def section() -> BodySection:
        typed = _TYPED_ID.search(heading)
        title = heading[: typed.start()] if typed else heading
        return BodySection(
            start, words_of(title), typed[1] if typed else "", words_of("\n".join(prose)), code
        )

    for index, line in enumerate(lines):
        bare = line.lstrip(" \t>")
        if fence:
            if bare.startswith(fence) and not bare.rstrip().strip(fence[0]):
                fence = ""
            else:
                code.append(line[min(indent, len(line) - len(bare)) :].rstrip())
        elif bare.startswith(("`", "~", "-", "*", "+", *"0123456789")) and (
            opening := _FENCE.match(line)
        ):
            fence, indent = opening[2], opening.end(1)
            prose.append(line[opening.end() :])
        elif bare:
            hashes = _HASHES.match(line) if bare[0] == "#" else None
            if hashes or _is_underlined(lines, index):
                yield section()
                start, heading, prose, code = (
                    offset,
                    hashes[1].strip().rstrip("#").strip() if hashes else bare,
                    [],
                    [],
                )
            prose.append(bare)
        offset += len(line) + 1
    yield section()


def _is_underlined(lines: list[str], index: int) -> bool:
    stands_alone = index == 0 or not lines[index - 1]
    return stands_alone and index + 1 < len(lines) and bool(_UNDERLINE.match(lines[index + 1]))


def _html_sections(text: str) -> Iterator[BodySection]:
    start, heading, typed_id, position = 0, "", "", 0
    prose: list[str] = []
    code: list[str] = []
    for match in _HTML_LANDMARK.finditer(text):
        prose.append(text[position : match.start()])
        position = match.end()
        if match[1] is None:
            code += [line.rstrip() for line in match[0].split("\n")]
            continue
        yield BodySection(start, heading, typed_id, words_of(" ".join(prose)), code)
        typed = _ID_ATTRIBUTE.search(match[2] or "")
        start, heading, typed_id = (
            match.start(),
            words_of(_TAG.sub("", match[3])),
            typed[1] if typed else "",
        )
        prose, code = [match[0]], []
    yield BodySection(start, heading, typed_id, words_of(" ".join([*prose, text[position:]])), code)
