"""A course as a reader hands it over: in coursegen's Markdown, but under its old names."""

from dataclasses import dataclass, field
from typing import Any

from coursegen.importing.markdown.lines import Line

Texts = dict[str, str]  # by language tag


@dataclass
class Page:
    """A page in one language. Its links are still as they were typed."""

    lang: str
    name: str  # its path in its language's folder, with no suffix; the same in every language
    path: str  # of its file in the source
    body: list[Line]
    title: str = ""  # plain text; wins over a heading at the top
    listed_title: str = ""  # from the outline; used if it has no other
    quiz: list[dict[str, Any]] = field(default_factory=list)  # as in a lesson's file
    question_places: dict[str, Line] = field(default_factory=dict)  # by id
    front: dict[str, Any] = field(default_factory=dict)  # further keys for the lesson's file
    untranslated: int = 0  # paragraphs that are still in the source's language


@dataclass
class Section:
    """Its items are pages' names and further sections. Untitled, it takes its first page's."""

    title: Texts = field(default_factory=dict)
    items: list["str | Section"] = field(default_factory=list)


@dataclass
class Look:
    """What made the old site its own. Each picture has the paths where it may be in the source."""

    logos: list[str] = field(default_factory=list)
    icons: list[str] = field(default_factory=list)
    accent: str = ""  # a CSS colour


@dataclass
class Course:
    """Pages that the outline leaves out stand outside the sequence."""

    source_lang: str
    title: Texts = field(default_factory=dict)
    description: Texts = field(default_factory=dict)
    authors: list[str] = field(default_factory=list)
    license: str = ""  # if it is empty, the source's licence files say
    copyright: str = ""  # a notice, as plain text
    look: Look = field(default_factory=Look)
    outline: list[str | Section] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    # By name, the titles in languages that lack a page.
    listed_titles: dict[str, Texts] = field(default_factory=dict)
    # For each language, where its pages' names and its files start from.
    folders: dict[str, str] = field(default_factory=dict)
    static_folders: list[str] = field(default_factory=list)  # also served at the old site's root
    url: str = ""  # of the old site, or its path alone; links to it become links within the course
    # For each language, where the old site had a page, such as `fa/{lesson}.html`.
    old_addresses: dict[str, str] = field(default_factory=dict)
    redirects: dict[str, str] = field(default_factory=dict)  # from earlier names to pages' names

    @property
    def languages(self) -> list[str]:
        """The source's comes first."""
        others = {page.lang for page in self.pages} - {self.source_lang}
        return [self.source_lang, *sorted(others)]


def names_in(items: list[str | Section]) -> list[str]:
    """Of the pages in a part of an outline, in order."""
    names = []
    for item in items:
        if isinstance(item, Section):
            names += names_in(item.items)
        else:
            names.append(item)
    return names
