"""Notices renamed lessons between builds, so that a preview's open pages can follow them."""

from typing import NamedTuple

from coursegen.model.catalogue import Catalogue, Edition
from coursegen.model.compiled import Text
from coursegen.model.paths import lesson_path


class LessonPage(NamedTuple):
    lang: str
    course: str
    title: Text
    content_lang: str


class Moves:
    """A rename looks like one page going and another coming, sometimes a build later.

    Either address may exist both before and after, as the fallback page of another language's file.
    """

    def __init__(self) -> None:
        self._editions: dict[str, dict[str, Edition]] = {}
        self._pages: dict[str, LessonPage] = {}
        self._lost: dict[str, LessonPage] = {}
        self._targets: dict[str, str] = {}

    def update(self, catalogue: Catalogue) -> dict[str, str]:
        """Takes a good build's catalogue. Returns the present path of each page that has moved."""
        if catalogue.editions != self._editions:
            self._editions = catalogue.editions
            self._follow(_lesson_pages(catalogue))
        targets = self._targets.items()
        return {old: new for old, new in targets if old != new and new in self._pages}

    def _follow(self, pages: dict[str, LessonPage]) -> None:
        gone = _not_in(pages, self._pages)
        come = _not_in(self._pages, pages)
        self._pages = pages
        self._lost = _not_in(pages, self._lost | gone)
        for path, page in list(self._lost.items()):
            target = _same_title(page, come)
            if not target and path in gone:
                target = _only_replacement(page, gone, come)
            if target:
                del self._lost[path]
                self._record(path, target)

    def _record(self, path: str, target: str) -> None:
        earlier = [old for old, new in self._targets.items() if new == path]
        self._targets |= dict.fromkeys([*earlier, path], target)


def _lesson_pages(catalogue: Catalogue) -> dict[str, LessonPage]:
    return {
        lesson_path(lang, course, entry.id): LessonPage(
            lang, course, entry.title, entry.content_lang
        )
        for course, editions in catalogue.editions.items()
        for lang, edition in editions.items()
        for entry in edition.entries
    }


def _not_in(known: dict[str, LessonPage], pages: dict[str, LessonPage]) -> dict[str, LessonPage]:
    """Those of `pages` whose address `known` lacks, or fills from another language's file."""
    return {
        path: page
        for path, page in pages.items()
        if path not in known or known[path].content_lang != page.content_lang
    }


def _same_title(page: LessonPage, come: dict[str, LessonPage]) -> str | None:
    """The course may differ, since its folder can be renamed too."""
    paths = [path for path, new in come.items() if (new.lang, new.title) == (page.lang, page.title)]
    return paths[0] if len(paths) == 1 else None


def _only_replacement(
    page: LessonPage, gone: dict[str, LessonPage], come: dict[str, LessonPage]
) -> str | None:
    """For a lesson whose title changed along with its name."""

    def in_same_edition(pages: dict[str, LessonPage]) -> list[str]:
        return [path for path, other in pages.items() if other._replace(title=page.title) == page]

    arrivals = in_same_edition(come)
    if len(arrivals) == len(in_same_edition(gone)) == 1:
        return arrivals[0]
    return None
