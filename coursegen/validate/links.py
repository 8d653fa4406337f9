"""Finds where each link within the site leads, in the reader's language."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coursegen.model.catalogue import Catalogue, Versions, nearest_edition
from coursegen.model.codes import Code
from coursegen.model.compiled import Link, Summary
from coursegen.model.diagnostic import Diagnostic, suggest
from coursegen.model.paths import course_path, lesson_path
from coursegen.model.site import GLOSSARY

_MOST_SUGGESTIONS = 100


class Destination(NamedTuple):
    """A page, and a place in it. Without a unit, it is the course's own page."""

    lang: str
    course: str
    unit: str
    anchor: str | None  # None if the page has no such anchor

    @property
    def path(self) -> str:
        if self.unit:
            return lesson_path(self.lang, self.course, self.unit)
        return course_path(self.lang, self.course)


class _Places(NamedTuple):
    """A page's anchors, arranged for look-up: each footnote is two links among all of them."""

    anchors: set[str]
    by_folded_name: dict[str, str]
    heading_positions: dict[str, int]


class Links:
    """Of one catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._suggestions = 0
        self._places: dict[str, _Places] = {}  # by the file's path
        self._aliases = {}
        for course, units in catalogue.versions.items():
            for unit, versions in units.items():
                for alias in versions.aliases:
                    self._aliases[course, alias] = unit

    def check(self) -> Iterator[Diagnostic]:
        """Warns of each link that leads nowhere, or to no such place in its page."""
        for summary in self._catalogue.summaries():
            for link in summary.links:
                # Text that a translation inherits is checked in its source.
                if link.path != summary.path:
                    continue
                destination = self.find(link, link.lang)
                if destination is None:
                    yield self._broken_link(link)
                elif destination.anchor is None:
                    yield self._broken_anchor(link, destination)

    def find(self, link: Link, lang: str) -> Destination | None:
        """For a reader of `lang`. None if the link is broken."""
        for course, unit in link.candidates:
            editions = self._catalogue.editions.get(course)
            if not editions:
                continue
            if not unit:
                return Destination(nearest_edition(editions, lang).lang, course, "", "")
            unit = self._aliases.get((course, unit), unit)
            versions = self._catalogue.versions[course].get(unit)
            if versions and (versions.is_lesson or unit == GLOSSARY):
                if lang not in editions or not versions.shown_language(lang):
                    lang = versions.source_lang
                anchor = self._anchor(link.anchor, versions, versions.shown_language(lang) or lang)
                return Destination(lang, course, unit, anchor)
        return None

    def _broken_link(self, link: Link) -> Diagnostic:
        course, unit = next(iter(link.candidates), ("", ""))
        courses = self._catalogue.versions
        hint = "Check the name, and that the lesson is not a draft."
        if unit == GLOSSARY:
            hint = "Add a _glossary.yaml that has the term."
        elif course in courses:
            hint = self._suggest(unit, courses[course], hint)
        else:
            hint = self._suggest(course, courses, hint)
        message = f"The link to '{link.typed}' leads to no lesson or file."
        return link.diagnostic("warning", Code.BROKEN_LINK, message, hint)

    def _broken_anchor(self, link: Link, destination: Destination) -> Diagnostic:
        versions = self._catalogue.versions[destination.course][destination.unit]
        shown = versions.shown(destination.lang) or versions.source
        hint = self._suggest(
            link.anchor, shown.anchors, "Give the heading that id: ## Title {#id}."
        )
        message = f"The link to '{link.typed}' finds its page, but no '{link.anchor}' there."
        return link.diagnostic("warning", Code.BROKEN_ANCHOR, message, hint)

    def _suggest(self, typed: str, known: Iterable[str], otherwise: str) -> str:
        """Each suggestion compares with every name, so only the first broken links get one."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return otherwise
        return suggest(typed, known, otherwise)

    def _anchor(self, typed: str, versions: Versions, lang: str) -> str | None:
        summary = versions.by_lang[lang]
        if not typed or not summary.blob:
            return typed
        places = self._places_in(summary)
        if typed in places.anchors:
            return typed
        if anchor := places.by_folded_name.get(typed.casefold()):
            return anchor
        # Another language's heading stands for the one in the same place here.
        for other in versions.by_lang.values():
            position = self._places_in(other).heading_positions.get(typed)
            if position is not None and len(other.heading_ids) == len(summary.heading_ids):
                return summary.heading_ids[position]
        if typed == "top":
            return ""
        return None

    def _places_in(self, summary: Summary) -> _Places:
        if summary.path not in self._places:
            self._places[summary.path] = _Places(
                set(summary.anchors),
                {anchor.casefold(): anchor for anchor in reversed(summary.anchors)},
                {name: position for position, name in enumerate(summary.heading_ids)},
            )
        return self._places[summary.path]
