"""The site and a course as templates see them, in one language."""

from collections.abc import Callable
from typing import NamedTuple

from coursegen.model.catalogue import Edition, Entry, Section
from coursegen.model.compiled import Text
from coursegen.model.paths import course_path, extra_path, lesson_path
from coursegen.model.site import Language
from coursegen.render.label import Label
from coursegen.render.outline import EntryView, Outline, SectionView, outline_around
from coursegen.render.target import LinkPolicy


class SiteView(NamedTuple):
    lang: Language
    title: Label
    description: Label | None
    license: str
    base_url: str
    languages: dict[str, Language]
    gettext: Callable[..., str]
    is_by_machine: bool  # its title, description or links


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
        self.by_id: dict[str, EntryView] = {}
        self.checkpoints: list[SectionView] = []  # the sections that have one, in reading order
        self.sections = [self._add_section(section) for section in edition.sections]
        self._places = edition.assessment_places
        self._positions = {lesson: position for position, lesson in enumerate(self.by_id)}

    def _add_section(self, section: Section) -> SectionView:
        start = len(self.by_id)
        entries = [self._add_entry(entry) for entry in section.entries]
        inner = [self._add_section(each) for each in section.sections]
        view = SectionView(
            id=section.id,
            title=self._optional_label(section.title),
            entries=entries,
            sections=inner,
            checkpoint_url=self._url_if(section.has_checkpoint, f"checkpoint/{section.id}"),
            url=(entries or inner)[0].url,
            positions=range(start, len(self.by_id)),
        )
        if section.has_checkpoint:
            self.checkpoints.append(view)
        return view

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
        self.by_id[entry.id] = view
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

    def checkpoints_after(self, lessons: int) -> list[SectionView]:
        """The sections whose checkpoints come when that many lessons are done."""
        return [each for each in self.checkpoints if self._places[each.id] == lessons]

    def outline_around(self, entry: EntryView | None = None) -> Outline:
        """As the page of that lesson lists the course."""
        position = self._positions[entry.id] if entry else 0
        return outline_around(self.sections, position, len(self.by_id))
