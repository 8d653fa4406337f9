"""Each language has an outline of its own, and may lag behind the source's."""

from typing import Any

from coursegen.importing import report
from coursegen.importing.course import Course, Section, names_in
from coursegen.importing.intake import Intake
from coursegen.importing.source import as_list, as_map, joined

TOCTREE = "_toctree.yml"

Items = list[str | Section]


class Toctrees:
    """`outline` is the source's, with the pages that only translations list."""

    def __init__(self, intake: Intake, course: Course, files: dict[str, dict[str, str]]) -> None:
        self._intake = intake
        self._course = course
        self._files = files
        self.titles: dict[tuple[str, str], str] = {}  # by language and name
        self.outline = self._read(course.source_lang)
        for lang in course.folders:
            if lang != course.source_lang:
                self._merge(self._read(lang), self.outline)

    def _read(self, lang: str) -> Items:
        path = joined(self._course.folders[lang], TOCTREE)
        return self._items(self._intake.source.yaml(path), lang, path)

    def _items(self, entries: Any, lang: str, path: str) -> Items:
        items: Items = []
        for entry in map(as_map, as_list(entries)):
            title = str(entry.get("title") or "")
            # `local_fw` names a page for each framework.
            names = [entry.get("local"), *as_map(entry.get("local_fw")).values()]
            pages: Items = []
            for name in dict.fromkeys(map(str, filter(None, names))):
                if name in self._files[lang]:
                    self.titles[lang, name] = title
                    pages.append(name)
                else:
                    self._intake.report.add(report.MISSING_FILE, self._intake.place_of(path, name))
            if "sections" in entry:
                inner = self._items(entry["sections"], lang, path)
                pages = [Section({lang: title}, pages + inner)]
            items += pages
        return items

    def _merge(self, own: Items, into: Items) -> None:
        """A section is the source's that shares most pages with it."""
        listed = set(names_in(self.outline))
        place = 0
        for item in own:
            if isinstance(item, str):
                if item not in listed:
                    into.insert(place, item)
                if item in into:
                    place = into.index(item) + 1
            elif twin := _twin(item, into):
                twin.title = item.title | twin.title
                self._merge(item.items, twin.items)
                place = into.index(twin) + 1
            elif listed.isdisjoint(names_in(item.items)):
                into.insert(place, item)
                place += 1


def _twin(section: Section, among: Items) -> Section | None:
    names = set(names_in(section.items))

    def shared(other: Section) -> int:
        return len(names.intersection(names_in(other.items)))

    sections = [item for item in among if isinstance(item, Section) and shared(item)]
    return max(sections, key=shared, default=None)
