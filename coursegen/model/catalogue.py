"""What is published, in which languages and in what order."""

from msgspec import Struct

from coursegen.model.lesson import Summary, Text


class Entry(Struct, frozen=True, gc=False):
    """A lesson as navigation knows it."""

    id: str
    title: Text
    kind: str
    content_lang: str  # differs from the edition's language on a fallback page
    aliases: tuple[str, ...]


class Section(Struct, frozen=True):
    id: str
    title: Text | None
    entries: list[Entry]
    has_checkpoint: bool


class Edition(Struct, frozen=True):
    """A course in one language. It holds nothing that an edit to a paragraph would change."""

    id: str
    lang: str
    source: str
    languages: list[str]
    title: Text
    description: Text | None
    audience: list[Text]
    prerequisites: list[Text]
    outcomes: list[Text]
    authors: list[Text]
    translators: list[Text]
    license: str
    pass_mark: int
    sections: list[Section]
    has_glossary: bool
    has_final: bool

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]

    @property
    def assessment_places(self) -> dict[str, int]:
        """How many lessons precede each assessment, by its section. The final's section is empty."""
        places = {}
        lessons = 0
        for section in self.sections:
            lessons += sum(entry.kind != "page" for entry in section.entries)
            if section.has_checkpoint:
                places[section.id] = lessons
        if self.has_final:
            places[""] = lessons
        return places


Versions = dict[str, Summary]
"""A unit's published summaries by language code, the source first."""


class Catalogue(Struct, frozen=True):
    editions: dict[str, dict[str, Edition]]  # by course, then language
    versions: dict[str, dict[str, Versions]]  # by course, then unit


def shown_language(versions: Versions, lang: str) -> str | None:
    """The language in which a reader of `lang` gets the unit, if at all."""
    if lang in versions:
        return lang
    source = next(iter(versions), None)
    return source if source and versions[source].fallback else None
