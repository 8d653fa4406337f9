"""Writes a course's outline as the `sections` of its course.yaml."""

from itertools import groupby
from typing import Any

from coursegen.importing.course import Course, Section, Texts, names_in
from coursegen.importing.names import UniqueNames, id_from


def translatable(texts: Texts, course: Course) -> str | Texts:
    """As a settings file holds it: a map, unless there is only the source's."""
    stated = {lang: texts[lang] for lang in course.languages if texts.get(lang)}
    if list(stated) == [course.source_lang]:
        return stated[course.source_lang]
    return stated


class Outline:
    """`ids` and `titles` are the lessons', by their pages' names."""

    def __init__(self, course: Course, ids: dict[str, str], titles: dict[str, Texts]) -> None:
        self._course = course
        self._ids = ids
        self._titles = titles
        self._section_ids = UniqueNames()

    def sections(self) -> list[dict[str, Any]]:
        """Pages that the old outline left out come last."""
        seen: set[str] = set()
        listed = self._pruned(self._course.outline, seen)
        return self._sections(listed) + self._sections(self._pruned(list(self._ids), seen))

    def _pruned(self, items: list[str | Section], seen: set[str]) -> list[str | Section]:
        """Without empty sections, pages that could not be read, or a page's second mention."""
        kept: list[str | Section] = []
        for item in items:
            if isinstance(item, Section):
                if inner := self._pruned(item.items, seen):
                    kept.append(Section(item.title, inner))
            elif item in self._ids and item not in seen:
                seen.add(item)
                kept.append(item)
        return kept

    def _sections(self, items: list[str | Section]) -> list[dict[str, Any]]:
        """Each run of pages between sections becomes a section with no title."""
        records = []
        for is_page, run in groupby(items, lambda item: isinstance(item, str)):
            if is_page:
                records.append({"lessons": [self._lesson(name) for name in names_in(list(run))]})
            else:
                records += [self._section(item) for item in run if isinstance(item, Section)]
        return records

    def _lesson(self, name: str) -> str | dict[str, Any]:
        if title := translatable(self._course.listed_titles.get(name, {}), self._course):
            return {"id": self._ids[name], "title": title}
        return self._ids[name]

    def _section(self, section: Section) -> dict[str, Any]:
        first = names_in(section.items)[0]
        title = section.title or self._titles[first]
        source_title = title.get(self._course.source_lang) or self._ids[first]
        record: dict[str, Any] = {
            "id": self._section_ids.claim(id_from(source_title)),
            "title": translatable(title, self._course),
        }
        inner = self._sections(section.items)
        if "title" not in inner[0]:
            record |= inner.pop(0)
        if inner:
            record["sections"] = inner
        return record
