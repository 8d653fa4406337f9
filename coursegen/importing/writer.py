"""Lays out a course that has been read as the files of a course's folder."""

import posixpath
from typing import Any

from coursegen.importing.course import Course, Texts, names_in
from coursegen.importing.intake import Intake
from coursegen.importing.lessons import Lesson
from coursegen.importing.licence import licence_files, licence_name
from coursegen.importing.links import Links
from coursegen.importing.names import UniqueNames, lesson_id
from coursegen.importing.outline import Outline, translatable
from coursegen.model.paths import is_safe_name
from coursegen.scaffold.schemas import schema_comment
from coursegen.translation.yaml_edit import dump_yaml


class Writer:
    """`lessons` are by language and id."""

    def __init__(self, intake: Intake, course: Course) -> None:
        self._intake = intake
        self._course = course
        self._names = UniqueNames()
        # The source language's pages get the first pick of ids.
        pages = sorted(course.pages, key=lambda page: page.lang != course.source_lang)
        names = dict.fromkeys(page.name for page in pages)
        self._ids = {name: self._names.claim(lesson_id(name)) for name in names}
        self._links = Links(intake, course, self._ids)
        self.lessons: dict[tuple[str, str], Lesson] = {}
        self._originals: dict[str, Lesson] = {}
        for page in pages:
            lesson = Lesson(page, self._links, intake)
            self.lessons[page.lang, self._ids[page.name]] = lesson
            self._originals.setdefault(page.name, lesson)
        self._mark_unlisted()
        self._add_aliases()

    def files(self) -> dict[str, str | bytes]:
        """By their paths in the course's folder."""
        source = self._intake.source
        folder = self._course.folders.get(self._course.source_lang, "")
        licences = {
            posixpath.basename(path): source.read(path) for path in licence_files(source, folder)
        }
        files: dict[str, str | bytes] = {**self._intake.assets, **licences}
        for (lang, id_), lesson in self.lessons.items():
            files[f"{lang}/{id_}.md"] = lesson.file_text()
        files["course.yaml"] = schema_comment("course", 2) + dump_yaml(self._record(licences))
        return files

    def _mark_unlisted(self) -> None:
        listed = set(names_in(self._course.outline))
        for name, lesson in self._originals.items():
            if name not in listed:
                lesson.front.setdefault("kind", "page")

    def _add_aliases(self) -> None:
        """For the old site's redirects, and for pages whose names had to change."""
        earlier = {name: name for name in self._ids if not _is_folder_index(name, self._course)}
        for alias, target in (earlier | self._course.redirects).items():
            name = self._links.page_named(target)
            if name and is_safe_name(alias) and self._names.claim(alias) == alias:
                self._originals[name].front.setdefault("aliases", []).append(alias)

    def _record(self, licences: dict[str, bytes]) -> dict[str, Any]:
        course = self._course
        titles: dict[str, Texts] = {}
        for lesson in self.lessons.values():
            titles.setdefault(lesson.page.name, {})[lesson.page.lang] = lesson.title
        named = ", ".join(sorted(set(map(licence_name, licences.values())) - {""}))
        if not (course.license or named):
            self._intake.report.notes.append(
                "No known licence was found. State the course's as 'license' in course.yaml."
            )
        record = {
            "title": translatable(course.title, course),
            "description": translatable(course.description, course),
            "source": course.source_lang,
            "authors": course.authors,
            "license": ". ".join(filter(None, [course.license or named, course.copyright])),
            "oldAddresses": translatable(course.old_addresses, course),
            "sections": Outline(course, self._ids, titles).sections(),
        }
        return {key: value for key, value in record.items() if value}


def _is_folder_index(name: str, course: Course) -> bool:
    """Whether the old site had it at its folder's address, which its new id gives too."""
    has_slashes = course.old_addresses.get(course.source_lang, "/").endswith("/")
    return has_slashes and posixpath.basename(name).lower() in ("index", "readme")
