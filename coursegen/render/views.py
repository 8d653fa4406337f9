"""The site and a course as templates see them, in one language."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup, escape
from msgspec import Struct

from coursegen.load.languages import describe_language
from coursegen.markup.bidi import has_letter, has_rtl, isolate_line, isolate_plain
from coursegen.model.catalogue import Edition, Entry, Section
from coursegen.model.compiled import Text
from coursegen.model.paths import course_path, extra_path, lesson_path
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language
from coursegen.render.target import LinkPolicy

OUTLINE_ENTRIES = 50


class Label(Struct, frozen=True):
    """Text for a page.

    `{{ label }}` is markup that reads right in any direction; `label.text` suits attributes.
    """

    text: str
    html: Markup
    window_title: str

    def __html__(self) -> Markup:
        return self.html

    def __str__(self) -> str:
        return self.text


def make_label(text: Text, reader: Language, languages: dict[str, Language]) -> Label:
    """For a page in the language `reader`, which may not be the text's own."""
    language = languages.get(text.lang) or describe_language(LanguageRecord(text.lang))
    html = isolate_line(text.text, language.dir, language.isolate_signs)
    if language.code != reader.code:
        html = f'<span lang="{escape(language.tag)}" dir="{language.dir}">{html}</span>'
    window_title = text.text
    if language.dir == "rtl" and has_rtl(text.text) and has_letter(text.text):
        window_title = isolate_plain(text.text, language.isolate_signs)
    return Label(text.text, Markup(html), window_title)


class SiteView(NamedTuple):
    lang: Language
    title: Label
    description: Label | None
    license: str
    base_url: str
    languages: dict[str, Language]
    gettext: Callable[..., str]


class EntryView(NamedTuple):
    """A lesson, as a course's outline lists it."""

    id: str
    title: Label
    kind: str
    path: str
    url: str  # relative to the site's root
    number: int  # from 1; 0 for a `page`, which is outside the sequence
    content_lang: Language
    aliases: tuple[str, ...]
    exercises: tuple[str, ...]


class SectionView(NamedTuple):
    id: str
    title: Label | None
    entries: list[EntryView]
    checkpoint_url: str


class Outline(NamedTuple):
    """A course's sections as a page lists them. A partial one leaves distant lessons out."""

    sections: list[SectionView]
    is_partial: bool


class CourseView:
    """An edition. Its URLs are from the root, and as the target's link policy spells them."""

    def __init__(
        self,
        edition: Edition,
        label: Callable[[Text], Label],
        languages: dict[str, Language],
        links: LinkPolicy,
    ) -> None:
        self._label = label
        self._languages = languages
        self._links = links
        self.edition = edition
        self.id = edition.id
        self.path = course_path(edition.lang, edition.id)
        self.url = links.page_url(self.path)
        self.title = label(edition.title)
        self.description = self._optional_label(edition.description)
        self.audience = list(map(label, edition.audience))
        self.prerequisites = list(map(label, edition.prerequisites))
        self.outcomes = list(map(label, edition.outcomes))
        self.authors = list(map(label, edition.authors))
        self.translators = list(map(label, edition.translators))
        self.license = edition.license
        self.pass_mark = edition.pass_mark
        self.glossary_url = self._url_if(edition.has_glossary, "glossary")
        self.final_url = self._url_if(edition.has_final, "final")
        self.sequence: list[EntryView] = []
        self.sections = [self._section(section) for section in edition.sections]
        self.by_id = {entry.id: entry for section in self.sections for entry in section.entries}
        self._positions = {lesson: position for position, lesson in enumerate(self.by_id)}

    def _section(self, section: Section) -> SectionView:
        return SectionView(
            id=section.id,
            title=self._optional_label(section.title),
            entries=[self._add_entry(entry) for entry in section.entries],
            checkpoint_url=self._url_if(section.has_checkpoint, f"checkpoint/{section.id}"),
        )

    def _add_entry(self, entry: Entry) -> EntryView:
        path = lesson_path(self.edition.lang, self.id, entry.id)
        is_in_sequence = entry.kind != "page"
        view = EntryView(
            id=entry.id,
            title=self._label(entry.title),
            kind=entry.kind,
            path=path,
            url=self._links.page_url(path),
            number=len(self.sequence) + 1 if is_in_sequence else 0,
            content_lang=self._languages[entry.content_lang],
            aliases=entry.aliases,
            exercises=entry.exercises,
        )
        if is_in_sequence:
            self.sequence.append(view)
        return view

    def _optional_label(self, text: Text | None) -> Label | None:
        return self._label(text) if text else None

    def _url_if(self, exists: bool, name: str) -> str:
        if exists:
            return self.extra_url(name)
        return ""

    def extra_url(self, name: str) -> str:
        """Of one of the course's generated pages, such as `flashcards`."""
        return self._links.page_url(extra_path(self.edition.lang, self.id, name))

    def neighbours(self, entry: EntryView) -> tuple[EntryView | None, EntryView | None]:
        """The lessons before and after one. A `page` has neither."""
        previous = following = None
        if entry.number > 1:
            previous = self.sequence[entry.number - 2]
        if 0 < entry.number < len(self.sequence):
            following = self.sequence[entry.number]
        return previous, following

    def outline_around(self, entry: EntryView | None = None) -> Outline:
        """A long course shows only nearby lessons, or it would grow with its length squared."""
        if len(self.by_id) <= OUTLINE_ENTRIES:
            return Outline(self.sections, False)
        centre = self._positions[entry.id] if entry else 0
        start = max(0, min(centre - OUTLINE_ENTRIES // 2, len(self.by_id) - OUTLINE_ENTRIES))
        sections = []
        for section in self.sections:
            offset = start - self._positions[section.entries[0].id]
            entries = section.entries[max(offset, 0) : max(offset + OUTLINE_ENTRIES, 0)]
            if not entries:
                continue
            shown = section._replace(entries=entries)
            if entries[-1] is not section.entries[-1]:
                shown = shown._replace(checkpoint_url="")
            sections.append(shown)
        return Outline(sections, True)
