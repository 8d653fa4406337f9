"""Finds where each link within the site leads, in the reader's language."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from coursegen.model.catalogue import Catalogue, Versions, shown_language
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, suggest
from coursegen.model.lesson import Link
from coursegen.model.paths import course_path, lesson_path, to_url
from coursegen.model.site import ASSESSMENTS, GLOSSARY

_MOST_SUGGESTIONS = 100


class Target(NamedTuple):
    lang: str
    course: str
    lesson: str
    anchor: str | None  # None if the page has no such anchor


class Links:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._suggestions = 0
        self._aliases = {
            (course, alias): entry.id
            for course, editions in catalogue.editions.items()
            for edition in editions.values()
            for entry in edition.entries
            for alias in entry.aliases
        }

    def url(self, link: Link, lang: str) -> str | None:
        """Relative to the site's root, or None if the link is broken."""
        if (target := self._find(link, lang)) is None:
            return None
        path = lesson_path(*target[:3]) if target.lesson else course_path(*target[:2])
        return to_url(path) + (f"#{quote(target.anchor)}" if target.anchor else "")

    def check(self) -> Iterator[Diagnostic]:
        for units in self._catalogue.versions.values():
            for versions in units.values():
                for lang, summary in versions.items():
                    for link in summary.links:
                        # Text that a translation inherits is checked in its source.
                        if link.lang == lang and (
                            (target := self._find(link, lang)) is None or target.anchor is None
                        ):
                            yield self._broken(link, target)

    def _broken(self, link: Link, target: Target | None) -> Diagnostic:
        course, lesson = link.candidates[0] if link.candidates else ("", "")
        if target is None:
            lessons = self._catalogue.versions.get(course)
            hint = "Check the name, and that the lesson is not a draft."
            hint = (
                self._suggest(course, self._catalogue.versions, hint)
                if lessons is None
                else self._suggest(lesson, lessons, hint)
            )
            hint = "Add a _glossary.yaml that has the term." if lesson == GLOSSARY else hint
            code, message = (
                Code.BROKEN_LINK,
                f"The link to '{link.typed}' leads to no lesson or file.",
            )
        else:
            versions = self._catalogue.versions[target.course].get(target.lesson, {})
            shown = shown_language(versions, target.lang)
            hint = self._suggest(
                link.anchor,
                versions[shown].anchors if shown else [],
                "Give the heading that id: ## Title {#id}.",
            )
            code, message = (
                Code.BROKEN_ANCHOR,
                f"The link to '{link.typed}' finds its page, but no '{link.anchor}' there.",
            )
        return Diagnostic(link.path, link.line, "warning", code, message, link.field, hint)

    def _suggest(self, typed: str, known: Iterable[str], otherwise: str) -> str:
        """Each suggestion compares with every name, so a site with very many broken links gets them for the first."""
        self._suggestions += 1
        return (
            suggest(typed, known, otherwise)
            if self._suggestions <= _MOST_SUGGESTIONS
            else otherwise
        )

    def _find(self, link: Link, lang: str) -> Target | None:
        for course, lesson in link.candidates:
            if not (editions := self._catalogue.editions.get(course)):
                continue
            if not lesson:
                source = next(iter(editions.values())).source
                return Target(
                    next(code for code in (lang, source, *editions) if code in editions),
                    course,
                    "",
                    "",
                )
            lesson = self._aliases.get((course, lesson), lesson)
            if lesson == ASSESSMENTS or not (
                versions := self._catalogue.versions[course].get(lesson)
            ):
                continue
            shown = shown_language(versions, lang) if lang in editions else None
            content = shown or next(iter(versions))
            anchor = _anchor(link.anchor, versions, content)
            if (
                anchor is None
                and lesson == GLOSSARY
                and link.anchor in (first := next(iter(versions.items())))[1].anchors
            ):
                return Target(first[0], course, lesson, link.anchor)
            return Target(lang if shown else content, course, lesson, anchor)
        return None


def _anchor(typed: str, versions: Versions, lang: str) -> str | None:
    summary = versions[lang]
    if not typed or not summary.blob or typed in summary.anchors:
        return typed
    if match := next(
        (anchor for anchor in summary.anchors if anchor.casefold() == typed.casefold()), None
    ):
        return match
    # Another language's heading stands for the one in the same place here.
    for other in versions.values():
        if typed in other.heading_ids and len(other.heading_ids) == len(summary.heading_ids):
            return summary.heading_ids[other.heading_ids.index(typed)]
    return "" if typed == "top" else None
