"""A course's outline, and how much of it one page lists.

If each page listed every lesson, a site would grow with the square of its length. So a page lists
the lessons near its own, and the other sections by title.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from coursegen.model.site import Language
from coursegen.render.label import Label

_NEARBY_LESSONS = 50
_SECTIONS_IN_A_LIST = 150
_DISTANT_UNTITLED_LESSONS = 10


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


class SectionView(Struct, frozen=True):
    """In an outline, a distant one has no entries or sections, and stands as a link."""

    id: str
    title: Label | None
    entries: list[EntryView]
    sections: "list[SectionView]"
    checkpoint_url: str
    url: str  # of its first lesson
    positions: range  # in the course, of all its lessons at any depth
    is_open: bool = True


class Outline(NamedTuple):
    """A course's sections as a page lists them. A partial one leaves distant lessons out."""

    sections: list[SectionView]
    is_partial: bool

    @property
    def entries(self) -> list[EntryView]:
        """All that it lists."""
        return list(_entries_in(self.sections))


def _entries_in(sections: list[SectionView]) -> Iterator[EntryView]:
    for section in sections:
        yield from section.entries
        yield from _entries_in(section.sections)


def outline_around(sections: list[SectionView], position: int, lessons: int) -> Outline:
    """For the page of the lesson at `position`, in a course of that many `lessons`."""
    if lessons <= _NEARBY_LESSONS:
        return Outline(sections, is_partial=False)
    nearby = _window(position, _NEARBY_LESSONS, lessons)
    return Outline(_trimmed(sections, position, nearby), is_partial=True)


def _window(centre: int, size: int, length: int) -> range:
    start = max(0, min(centre - size // 2, length - size))
    return range(start, min(start + size, length))


def _trimmed(sections: list[SectionView], position: int, nearby: range) -> list[SectionView]:
    before = sum(section.positions.stop <= position for section in sections)
    listed = _window(before, _SECTIONS_IN_A_LIST, len(sections))
    return [_trimmed_section(sections[index], position, nearby) for index in listed]


def _trimmed_section(section: SectionView, position: int, nearby: range) -> SectionView:
    positions = section.positions
    is_current = position in positions
    is_near = positions[0] in nearby and positions[-1] in nearby
    if section.title and not (is_current or is_near):
        return replace(section, entries=[], sections=[], checkpoint_url="")
    if is_near and not section.sections:
        return replace(section, is_open=is_current)
    # With no title to stand for them, a few distant lessons must stand for themselves.
    most = _NEARBY_LESSONS if is_current or is_near else _DISTANT_UNTITLED_LESSONS
    listed = _window(position - positions.start, most, len(section.entries))
    checkpoint_url = section.checkpoint_url
    if listed.stop < len(section.entries):
        checkpoint_url = ""
    return replace(
        section,
        entries=section.entries[listed.start : listed.stop],
        sections=_trimmed(section.sections, position, nearby),
        checkpoint_url=checkpoint_url,
        is_open=is_current,
    )
