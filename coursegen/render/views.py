"""The site and a course as templates see them, in one language."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup, escape
from msgspec import Struct

from coursegen.load.languages import describe_language
from coursegen.markup.bidi import has_letter, has_rtl, isolate_line, isolate_plain
from coursegen.model.catalogue import Edition
from coursegen.model.lesson import Text
from coursegen.model.paths import course_path, extra_path, lesson_path, to_url
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language

OUTLINE_ENTRIES = 50


class Label(Struct, frozen=True):
    """Text for the page. `{{ label }}` is markup that reads right in any direction; `label.text` suits attributes."""

    text: str
    html: Markup
    window_title: str

    def __html__(self) -> Markup:
        return self.html

    def __str__(self) -> str:
        return self.text


def make_label(text: Text, reader: Language, languages: dict[str, Language]) -> Label:
    language = languages.get(text.lang) or describe_language(LanguageRecord(text.lang))
    html = isolate_line(text.text, language.dir, language.isolate_signs)
    if language.code != reader.code:
        html = f'<span lang="{escape(language.tag)}" dir="{language.dir}">{html}</span>'
    needs_marks = language.dir == "rtl" and has_rtl(text.text) and has_letter(text.text)
    return Label(
        text.text,
        Markup(html),
        isolate_plain(text.text, language.isolate_signs) if needs_marks else text.text,
    )


class SiteView(NamedTuple):
    lang: Language
    title: Label
    description: Label | None
    license: str
    base_url: str
    languages: dict[str, Language]
    gettext: Callable[..., str]


class EntryView(NamedTuple):
    id: str
    title: Label
    kind: str
    path: str
    url: str  # relative to the site's root
    number: int  # from 1; 0 for a `page`, which is outside the sequence
    content_lang: Language
    aliases: tuple[str, ...]


class SectionView(NamedTuple):
    id: str
    title: Label | None
    entries: list[EntryView]
    checkpoint_url: str


class Outline(NamedTuple):
    sections: list[SectionView]
    is_partial: bool


class CourseView:
    def __init__(
        self, edition: Edition, label: Callable[[Text], Label], languages: dict[str, Language]
    ) -> None:
        lang, course = edition.lang, edition.id
        self.edition, self.id, self.url = edition, course, to_url(course_path(lang, course))
        self.title = label(edition.title)
        self.description = label(edition.description) if edition.description else None
        self.audience, self.prerequisites, self.outcomes, self.authors, self.translators = (
            [label(text) for text in texts]
            for texts in (
                edition.audience,
                edition.prerequisites,
                edition.outcomes,
                edition.authors,
                edition.translators,
            )
        )
        self.license, self.pass_mark = edition.license, edition.pass_mark
        self.glossary_url = self.extra_url("glossary") if edition.has_glossary else ""
        self.final_url = self.extra_url("final") if edition.has_final else ""
        self.sequence: list[EntryView] = []
        self.sections: list[SectionView] = []
        for section in edition.sections:
            entries = []
            for entry in section.entries:
                path, number = (
                    lesson_path(lang, course, entry.id),
                    0 if entry.kind == "page" else len(self.sequence) + 1,
                )
                content = languages[entry.content_lang]
                entries.append(
                    EntryView(
                        entry.id,
                        label(entry.title),
                        entry.kind,
                        path,
                        to_url(path),
                        number,
                        content,
                        entry.aliases,
                    )
                )
                self.sequence += entries[-1:] if number else []
            checkpoint = (
                self.extra_url(f"checkpoint/{section.id}") if section.has_checkpoint else ""
            )
            self.sections.append(
                SectionView(
                    section.id, label(section.title) if section.title else None, entries, checkpoint
                )
            )
        self.by_id = {entry.id: entry for section in self.sections for entry in section.entries}
        self._positions = {lesson: position for position, lesson in enumerate(self.by_id)}

    def extra_url(self, name: str) -> str:
        return to_url(extra_path(self.edition.lang, self.id, name))

    def neighbours(self, entry: EntryView) -> tuple[EntryView | None, EntryView | None]:
        number, sequence = entry.number, self.sequence
        return sequence[number - 2] if number > 1 else None, sequence[number] if 0 < number < len(
            sequence
        ) else None

    def outline_around(self, entry: EntryView | None = None) -> Outline:
        """A long course shows only nearby lessons, or its size would grow with the square of its length."""
        if len(self.by_id) <= OUTLINE_ENTRIES:
            return Outline(self.sections, False)
        centre = self._positions[entry.id] if entry else 0
        start = max(0, min(centre - OUTLINE_ENTRIES // 2, len(self.by_id) - OUTLINE_ENTRIES))
        sections = []
        for section in self.sections:
            offset = start - self._positions[section.entries[0].id]
            if entries := section.entries[max(offset, 0) : max(offset + OUTLINE_ENTRIES, 0)]:
                ends_here = entries[-1] is section.entries[-1]
                sections.append(
                    section._replace(
                        entries=entries, checkpoint_url=section.checkpoint_url * ends_here
                    )
                )
        return Outline(sections, True)
