"""SUMMARY.md"""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from coursegen.importing import report
from coursegen.importing.course import Section, Texts, names_in
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.headings import plain_words
from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.markdown.spelling import as_text, link
from coursegen.importing.readers.mdbook.book import Book, page_name
from coursegen.importing.readers.mdbook.catalogues import Translator
from coursegen.importing.source import joined

Items = list[str | Section]


class Chapter(NamedTuple):
    """A page that the summary lists."""

    name: str
    path: str
    title: Texts
    listed_at: Line
    below: list["Chapter"]  # those that are nested directly under it

    def contents(self, lang: str, source_lang: str) -> str:
        """A list of links to the chapters below it."""
        items = []
        for chapter in self.below:
            title = as_text(chapter.title.get(lang) or chapter.title[source_lang])
            path = posixpath.relpath(f"/{chapter.path}", posixpath.dirname(f"/{self.path}"))
            items.append(f"- {link(path, title)}")
        return "\n".join(items)


class Summary:
    """After `outline`, `chapters` holds those that it lists, by name."""

    def __init__(self, intake: Intake, book: Book, translators: list[Translator]) -> None:
        self._intake = intake
        self._book = book
        self._translators = translators
        self.path = joined(book.src, "SUMMARY.md")
        self._lines = intake.source.lines(self.path)
        self.chapters: dict[str, Chapter] = {}

    def texts(self, markdown: str) -> Texts:
        """A line's words in each language that has it."""
        found = {each.lang: each.line(markdown) for each in self._translators}
        found[self._book.lang] = markdown
        return {lang: plain_words(text) for lang, text in found.items() if text is not None}

    def outline(self) -> Items:
        tree = SyntaxTreeNode(MarkdownIt().parse(text_of(self._lines)))
        blocks = [node for node in tree.children if node.type != "html_block"]
        if blocks and blocks[0].tag == "h1":
            # The summary's own title.
            del blocks[0]
        outline: Items = []
        part = outline
        for node in blocks:
            if node.tag == "h1":
                part = []
                outline.append(Section(self.texts(node.children[0].content), part))
            elif node.type == "paragraph":
                part = outline
                outline += self._pages(node)
            elif node.tag in ("ul", "ol"):
                part += self._list(node)
        return outline

    def _list(self, node: SyntaxTreeNode) -> Items:
        items: Items = []
        for item in node.children:
            lists = [child for child in item.children if child.tag in ("ul", "ol")]
            own = [child for child in item.children if child.type == "paragraph"]
            pages = [page for paragraph in own for page in self._pages(paragraph)]
            inner = [entry for child in lists for entry in self._list(child)]
            for name in names_in(pages):
                firsts = [names_in([entry])[:1] for entry in inner]
                self.chapters[name].below.extend(self.chapters[each[0]] for each in firsts if each)
            if inner and own:
                links = [label for label, _ in _links(own[0])]
                title = next(iter(links), own[0].children[0].content)
                items.append(Section(self.texts(title), [*pages, *inner]))
            else:
                items += [*pages, *inner]
        return items

    def _pages(self, paragraph: SyntaxTreeNode) -> Items:
        assert paragraph.map
        at = self._lines[paragraph.map[0]]
        names: Items = []
        for label, address in _links(paragraph):
            if not address or ":" in address:
                self._intake.report.add(report.OUTLINE_LINK, at, f"[{label}]({address})")
                continue
            file = joined(normalize("NFC", address))
            name = page_name(file)
            chapter = Chapter(name, joined(self._book.src, file), self.texts(label), at, [])
            self.chapters.setdefault(name, chapter)
            names.append(name)
        return names


def _links(paragraph: SyntaxTreeNode) -> Iterator[tuple[str, str]]:
    """Each one's label, as Markdown, and its address."""
    for node in paragraph.walk():
        if node.type == "link":
            yield _markdown(node), unquote(str(node.attrs["href"])).partition("#")[0]


def _markdown(node: SyntaxTreeNode) -> str:
    if node.type == "text":
        return as_text(node.content)
    inner = "".join(map(_markdown, node.children)) or node.content
    return f"{node.markup}{inner}{node.markup}"
