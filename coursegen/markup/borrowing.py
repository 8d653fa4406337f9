"""Finds the passages that a translation still has in its source's words, and marks their language.

A source's wording is gathered as it is compiled, and each translation's is compared with that.
Words are counted only once a passage is found, so a finished translation costs little.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from coursegen.markup.allowlist import BLOCK_TAGS
from coursegen.markup.bidi import has_rtl
from coursegen.markup.nodes import HEADING_TAGS, Node, classes_of, start_tag
from coursegen.markup.writing_systems import WORDS_IN_A_NAME, measure
from coursegen.model.compiled import Passage
from coursegen.model.resolved import Rich
from coursegen.model.site import Language

_PASSAGES = ",".join([*HEADING_TAGS, "p,li,td,th,dt,dd,figcaption,caption,summary,[data-title]"])
_GROUPS = "ul,ol,dl,table,blockquote"
_NOT_PROSE = frozenset({"code", "kbd", "samp", "var", "math", "svg"})
_WORD = re.compile(r"[^\W\d_]+")
_CODE_OR_FORMULA = re.compile(r"`[^`]*+`|\$[^$]++\$")
# A passage with this share of its words in the source is a copy of an earlier revision.
_NEARLY_ALL = 0.75


class _Passage(Struct, gc=False):
    node: Node
    text: str


class Wording:
    """What a source says."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.passages: list[str] = []  # of its body
        self.fields: set[str] = set()

    def read_body(self, root: Node) -> None:
        self.passages = [passage.text for passage in _passages(root)]
        self.fields.update(_alt(picture) for picture in root.css("img"))

    def read_blocks(self, root: Node) -> None:
        """Those of a field need no keeping, since its whole text is kept."""

    def read_field(self, field: Rich) -> Rich:
        self.fields.add(field.text.strip())
        return field

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(_WORD.findall(" ".join([*self.passages, *self.fields]).casefold()))


class Borrowing:
    """What one translation has left in its source's words.

    If it is known to be unfinished, any copy counts. Otherwise a short one may be a name.
    """

    def __init__(self, source: Wording, *, is_unfinished: bool) -> None:
        self.source = source
        self.is_unfinished = is_unfinished
        self.words_left = 0  # in its body
        self._words_done = 0
        self._copies: list[str] = []  # sorted
        self._first_words: set[str] = set()  # of those

    @property
    def per_cent(self) -> int:
        """How much of the source's body is translated."""
        if not self.words_left:
            return 100
        return 100 * self._words_done // (self._words_done + self.words_left)

    def read_body(self, root: Node) -> None:
        """Marks the passages in the tree."""
        passages = list(_passages(root))
        originals = set(self.source.passages)
        borrowed = self._borrowed(passages, originals)
        if borrowed or self.is_unfinished:
            self._mark_pictures(root)
        if not borrowed:
            return
        self._copies = sorted({passage.text for passage in borrowed})
        self._first_words = {copy.split(maxsplit=1)[0] for copy in self._copies}
        own = {passage.text for passage in passages}
        replaced = sum(_words(text) for text in self.source.passages if text not in own)
        stale = sum(_words(each.text) for each in borrowed if each.text not in originals)
        self._words_done = max(replaced - stale, 0)
        self.words_left = sum(_words(each.text) for each in borrowed)
        _mark(root, borrowed, self.source.language)

    def read_blocks(self, root: Node) -> None:
        """Likewise for a field of several paragraphs."""
        if self.is_unfinished:
            _mark(root, self._borrowed(list(_passages(root)), set()), self.source.language)

    def read_field(self, field: Rich) -> Rich:
        """The field, in the source's language if it is a mere copy."""
        text = field.text.strip()
        is_copy = self.is_unfinished and text in self.source.fields
        if is_copy and self._may_be_sources(_CODE_OR_FORMULA.sub("", text)):
            return replace(field, origin=replace(field.origin, language=self.source.language))
        return field

    def by_language(self, section: Passage) -> list[Passage]:
        """A section's text for search, with what is in the source's words set apart."""
        lines = section.text.split("\n")
        if section.lang or not (self._copies or self.source.fields.intersection(lines)):
            return [section]
        own = []
        copied = []
        while lines:
            count = self._copied_lines(lines)
            if count:
                copied += lines[:count]
            else:
                own.append(lines[0])
            del lines[: count or 1]
        ours = replace(section, text="\n".join(own).strip())
        theirs = Passage(section.id, "", "\n".join(copied), self.source.language.code)
        if section.heading in self._copies:
            ours, theirs = replace(ours, heading=""), replace(theirs, heading=section.heading)
        return [each for each in (ours, theirs) if each.heading or each.text] or [section]

    def _copied_lines(self, lines: list[str]) -> int:
        """How many of the first make up a copy. A paragraph may be typed on several."""
        if lines[0] in self.source.fields and self._may_be_sources(lines[0]):
            return 1
        first_words = lines[0].split(maxsplit=1)
        if not first_words or first_words[0] not in self._first_words:
            return 0
        words: list[str] = []
        for count, line in enumerate(lines, 1):
            words += line.split()
            text = " ".join(words)
            index = bisect_left(self._copies, text)
            nearest = self._copies[index : index + 1]
            if nearest == [text]:
                return count
            if not (nearest and nearest[0].startswith(text)):
                break
        return 0

    def _mark_pictures(self, root: Node) -> None:
        for picture in root.css("img"):
            if _alt(picture) in self.source.fields and self._may_be_sources(_alt(picture)):
                _set(picture, {"lang": self.source.language.tag})

    def _borrowed(self, passages: list[_Passage], originals: set[str]) -> list[_Passage]:
        borrowed = []
        for is_copy, group in groupby(passages, lambda passage: passage.text in originals):
            if is_copy:
                run = [each for each in group if self._is_attributable(each.node)]
                if self.is_unfinished or any(_is_sentence(each.node) for each in run):
                    borrowed += run
            elif self.is_unfinished:
                borrowed += [each for each in group if self._is_earlier_copy(each.node)]
        return borrowed

    def _is_attributable(self, node: Node) -> bool:
        return self._may_be_sources(_prose(node)) and not _states_language(node)

    def _may_be_sources(self, prose: str) -> bool:
        """Not if it has no words, nor if it is a quotation that runs against the source's."""
        if not _WORD.search(prose):
            return False
        return bool(has_rtl(prose)) == (self.source.language.dir == "rtl")

    def _is_earlier_copy(self, node: Node) -> bool:
        words = _WORD.findall(_prose(node).casefold())
        known = sum(word in self.source.vocabulary for word in words)
        is_alike = len(words) > WORDS_IN_A_NAME and known >= _NEARLY_ALL * len(words)
        return is_alike and self._is_attributable(node)


def _passages(root: Node) -> Iterator[_Passage]:
    for node in root.css(_PASSAGES):
        if node.tag != "p" and any(child.tag in BLOCK_TAGS for child in node.iter()):
            text = "".join([child.text() for child in _line(node)])
        else:
            text = node.text()
        if "  " in text or not text.isprintable():
            text = " ".join(text.split())
        if text := text.strip():
            yield _Passage(node, text)


def _alt(picture: Node) -> str:
    return (picture.attributes.get("alt") or "").strip()


def _line(node: Node) -> list[Node]:
    """The children before any block, such as an item's words before the list within it."""
    return list(takewhile(lambda child: child.tag not in BLOCK_TAGS, node.iter(include_text=True)))


def _prose(node: Node, skipped: frozenset[str] = _NOT_PROSE) -> str:
    if node.is_text_node:
        return node.text()
    if not node.is_element_node or node.tag in skipped or "data-math" in node.attributes:
        return " "
    return "".join([_prose(child, skipped) for child in _line(node)])


def _is_sentence(node: Node) -> bool:
    """A link's words are often the title of what it leads to."""
    prose = _prose(node, _NOT_PROSE | {"a", "cite"})
    return _words(" ".join(_WORD.findall(prose))) > WORDS_IN_A_NAME


def _words(text: str) -> int:
    return measure(text)[0]


def _states_language(node: Node | None) -> bool:
    """Whether it, or an element around it, has a language or is not to be translated."""
    while node is not None and node.is_element_node:
        if "lang" in node.attributes or node.attributes.get("translate") == "no":
            return True
        node = node.parent
    return False


def _mark(root: Node, borrowed: list[_Passage], language: Language) -> None:
    """A list or table turns round only as a whole, so that its markers and columns line up."""
    marks = {"lang": language.tag, "dir": language.dir}
    ids = {passage.node.mem_id for passage in borrowed}
    for group in root.css(_GROUPS):
        worded = {each.node.mem_id for each in _passages(group) if _WORD.search(_prose(each.node))}
        if worded and worded <= ids and not _states_language(group):
            _set(group, marks)
    # From the last, since wrapping an item's words replaces the nodes within it.
    for node in [passage.node for passage in reversed(borrowed)]:
        if _states_language(node):
            continue
        is_title = "data-title" in node.attributes or "callout-title" in classes_of(node)
        if node.tag != "p" or is_title:
            _wrap_line(node, marks)
        if node.tag in ("p", *HEADING_TAGS) and not is_title:
            _set(node, marks)


def _set(node: Node, marks: dict[str, str]) -> None:
    for name, value in marks.items():
        if name not in node.attributes:
            node.attrs[name] = value


def _wrap_line(node: Node, marks: dict[str, str]) -> None:
    """A heading's words carry the marks into the toc this way."""
    children = [child.html or "" for child in node.iter(include_text=True)]
    end = len(_line(node))
    line, rest = "".join(children[:end]), "".join(children[end:])
    node.inner_html = f"{start_tag('span', marks)}{line}</span>{rest}"
