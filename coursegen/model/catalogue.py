"""What is published, in which languages and in what order."""

from collections.abc import Iterator

from msgspec import Struct

from coursegen.model.compiled import Summary, Text
from coursegen.model.site import FINAL, LESSON_KIND, PAGES


class Entry(Struct, frozen=True, gc=False):
    """A lesson as navigation knows it."""

    id: str
    title: Text
    kind: str
    content_lang: str  # differs from the edition's language on a fallback page
    aliases: tuple[str, ...]
    exercises: tuple[str, ...]  # the ids of the graded ones, if they have ids


class Section(Struct, frozen=True):
    """Its own lessons come first, then its sections, and then its checkpoint."""

    id: str
    title: Text | None
    entries: list[Entry]
    sections: "list[Section]"
    has_checkpoint: bool


def steps_of(sections: list[Section]) -> Iterator[Entry | Section]:
    """In reading order: each lesson, and each section at the point where it ends."""
    for section in sections:
        yield from section.entries
        yield from steps_of(section.sections)
        yield section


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
    old_address: str = ""  # its language's pattern, of those in `oldAddresses`
    is_by_machine: bool = False  # some of these texts, and nobody has accepted them

    @property
    def entries(self) -> list[Entry]:
        return [step for step in steps_of(self.sections) if isinstance(step, Entry)]

    @property
    def assessment_places(self) -> dict[str, int]:
        """How many lessons precede each assessment, by its section."""
        places = {}
        lessons = 0
        for step in steps_of(self.sections):
            if isinstance(step, Entry):
                lessons += step.kind != "page"
            elif step.has_checkpoint:
                places[step.id] = lessons
        if self.has_final:
            places[FINAL] = lessons
        return places


def nearest_edition(editions: dict[str, Edition], lang: str) -> Edition:
    """Of one course: that in `lang`, or else in its source language, or else any."""
    first = next(iter(editions.values()))
    return editions.get(lang) or editions.get(first.source, first)


class Versions(Struct, frozen=True):
    """A unit's summaries, one for each language that it is written in."""

    unit_kind: str
    source_lang: str
    by_lang: dict[str, Summary]
    held_back: dict[str, Summary] = {}  # translations that have too little to be shown

    @property
    def is_lesson(self) -> bool:
        return self.unit_kind == LESSON_KIND

    @property
    def source(self) -> Summary:
        return self.by_lang[self.source_lang]

    @property
    def aliases(self) -> list[str]:
        """The earlier ids that any of its languages lists."""
        aliases: dict[str, int] = {}
        for summary in (*self.by_lang.values(), *self.held_back.values()):
            aliases |= summary.aliases
        return list(aliases)

    def shown_language(self, lang: str) -> str | None:
        """The language in which a reader of `lang` gets the unit, if at all."""
        if lang in self.by_lang:
            return lang
        if self.source.fallback:
            return self.source_lang
        return None

    def shown(self, lang: str) -> Summary | None:
        """The version that a reader of `lang` gets: their own, or the source as a fallback."""
        return self.by_lang.get(self.shown_language(lang) or "")


class Catalogue(Struct, frozen=True):
    """All that a site publishes."""

    editions: dict[str, dict[str, Edition]]  # by course, then language
    versions: dict[str, dict[str, Versions]]  # by course, then unit

    @property
    def courses(self) -> dict[str, dict[str, Edition]]:
        """`editions`, without the site's own pages."""
        return {name: editions for name, editions in self.editions.items() if name != PAGES}

    def summaries(self) -> Iterator[Summary]:
        """Of every unit, in every language."""
        for units in self.versions.values():
            for versions in units.values():
                yield from versions.by_lang.values()
