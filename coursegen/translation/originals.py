"""What a course has to translate: its units, and the texts of its course.yaml."""

import os
import posixpath
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from coursegen.assets.lookup import CourseAssets
from coursegen.content.unit import KINDS
from coursegen.content.units.kind import UnitKind
from coursegen.load.course_texts import course_texts
from coursegen.load.files import find_course_files
from coursegen.load.language_texts import texts_path, texts_paths, with_language_texts
from coursegen.load.languages import describe_language, language_code
from coursegen.load.records import load_record, parse_data
from coursegen.load.site import load_site, site_root
from coursegen.load.text import read_text
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors, suggest
from coursegen.model.document import Document, FieldPath
from coursegen.model.fields import NOT_CODE, PLAIN_WORDS, Declared, declared_at
from coursegen.model.paths import path_in_course
from coursegen.model.records import CourseRecord, LanguageRecord, SiteRecord
from coursegen.model.site import COURSE_TEXTS, Course, Site
from coursegen.publish.lock import locked
from coursegen.revisions.layouts import Graded
from coursegen.revisions.lock import site_texts
from coursegen.revisions.lock_editing import Lock
from coursegen.revisions.parts import Part, part_of
from coursegen.translation.former_sources import FormerSources

_declared_at = lru_cache(maxsize=4096)(declared_at)


class LanguageFile(NamedTuple):
    """A unit in one language."""

    lang: str
    document: Document
    data: Any  # the record as plain data, with only the keys that are stated
    params: dict[str, Any]
    record: Any  # `data`, as its kind's type

    @property
    def is_draft(self) -> bool:
        return isinstance(self.data, dict) and self.data.get("draft") is True


class Original(NamedTuple):
    """A source. The texts of course.yaml are one with no `kind`: a flat map of plain words."""

    id: str
    kind: UnitKind[Any, Any] | None
    source: LanguageFile
    parts: list[Part]

    @property
    def keyed_parts(self) -> set[str]:
        """The keys of its questions, and of its exercises that have an answer."""
        return {part.key for part in self.parts if part.has_key}

    def declared_at(self, at: FieldPath) -> Declared | None:
        """What a place in its data holds."""
        if self.kind is None:
            return PLAIN_WORDS
        declared = _declared_at(self.kind.shape, at)
        if declared and declared.as_prose and self._language_at(at) in NOT_CODE:
            return declared.as_prose
        return declared

    def _language_at(self, at: FieldPath) -> str:
        """The `language` of the exercise that holds a place."""
        exercise = self.source.data.get(at[0], {})
        if isinstance(exercise, list):
            exercise = exercise[int(at[1])]
        return str(exercise.get("language", "")).lower()

    def graded(self, record: Any) -> list[Graded]:
        """The questions and exercises in the record of one of its translations."""
        if self.kind is None:
            return []
        return self.kind.graded(record)

    def part_at(self, at: FieldPath) -> str:
        """The key of the part that holds a place in its data."""
        if self.kind is None:
            return str(at[0])
        return self.kind.part_at(self.source.data, at)


class CourseWork:
    """One course, opened for an `i18n` command. An unreadable file is reported and passed over."""

    def __init__(self, site: Site, course: Course, diagnostics: list[Diagnostic]) -> None:
        self.site = site
        self.course = course
        self.settings: CourseRecord | SiteRecord = course.settings
        self.diagnostics = diagnostics
        self.lock = Lock(site.root, course, diagnostics)
        self.former_sources = FormerSources(site.root, course.folder)
        self.files = CourseAssets(site.root, course.assets)
        self._find_files()
        self.units = list(course.units)
        if course.settings_path:
            self.units.insert(0, COURSE_TEXTS)

    def _find_files(self) -> None:
        """Afresh, because a new language may have a folder before the site lists it."""
        records = find_course_files(self.site.root, self.course.folder, []).records
        self.folders = {language_code(file.folder): file.folder for file in records}
        self.paths = {(language_code(file.folder), file.unit): file.path for file in records}

    def named_units(self, wanted: Collection[str]) -> list[str]:
        """Those that `wanted` names, or all of them if it is empty."""
        if not wanted:
            return self.units
        return [unit for unit in self.units if any(name in wanted for name in self.names_of(unit))]

    def originals(self, wanted: Collection[str] = ()) -> Iterator[Original]:
        """The published sources of the `named_units`."""
        for unit in self.named_units(wanted):
            lang = self.course.source
            if unit != COURSE_TEXTS:
                lang = self.course.units[unit].source
            source = self.language_file(unit, lang)
            if source and source.data and not source.is_draft:
                yield Original(unit, self._kind(unit), source, self._parts(unit, source))

    def language_file(self, unit: str, lang: str) -> LanguageFile | None:
        """None if there is no such file, or if it cannot be read."""
        kind = self._kind(unit)
        if kind is None:
            return self._texts_file(lang)
        if not self.has(unit, lang):
            return None
        document, record, params = load_record(self.site.root, self.paths[lang, unit], kind.shape)
        errors = [item for item in document.diagnostics if item.severity == "error"]
        self.diagnostics += errors
        if errors or record is None:
            return None
        return LanguageFile(lang, document, _stated(msgspec.to_builtins(record)), params, record)

    def _texts_file(self, lang: str) -> LanguageFile | None:
        """A language's texts go in a file of their own, unless the settings have some already."""
        root, source, shared = self.site.root, self.course.source, self.course.settings_path
        # Afresh, because the site may not list the language yet.
        own = texts_paths(shared, self._beside_settings(), [lang])
        faults: list[Diagnostic] = []
        settings = with_language_texts(root, self.settings, own, source, faults)
        if has_errors(faults):
            self.diagnostics += faults
            return None
        texts = course_texts(msgspec.to_builtins(settings), lang, source)
        document = Document(texts_path(shared, language_tag(lang)))
        if own or texts:
            path = own.get(lang, shared)
            document = Document(path, read_text(os.path.join(root, path)))
            parse_data(document)
        return LanguageFile(lang, document, texts, {}, settings)

    def _beside_settings(self) -> Iterable[str]:
        return self.course.assets.values()

    def has(self, unit: str, lang: str) -> bool:
        """Whether there is a file for the unit in `lang`, readable or not."""
        return unit == COURSE_TEXTS or (lang, unit) in self.paths

    def names_of(self, unit: str) -> list[str]:
        """What a command may call a unit: its own names, or its course's."""
        return [*self.own_names_of(unit), self.course.id]

    def own_names_of(self, unit: str) -> list[str]:
        """Its id, `course/id`, and its source's path."""
        names = [unit, f"{self.course.id}/{unit}"]
        if unit in self.course.units:
            names.append(self.course.units[unit].source_path)
        return names

    def asset_folders(self, path: str) -> tuple[str, str]:
        """Where in the course the file at `path` looks for its figures, in order."""
        return posixpath.dirname(path_in_course(path)), "assets"

    def save_lock(self) -> None:
        """With the words that its new lines were made from."""
        languages = [lang for lang in self.site.languages if lang != self.course.source]
        self.lock.save(languages, self.units)
        self.keep_sources({unit for _, unit in self.lock.new_lines})

    def keep_sources(self, units: Iterable[str]) -> None:
        """Keeps the words of those that have been paired, for the lock's lines as they are now."""
        languages = {
            *self.site.languages,
            *self.folders,
            *(lang for lang, _ in self.lock.new_lines),
        }
        for unit in self.former_sources.present.keys() & units:
            marks = [self.lock.get(lang, unit, []).marks for lang in languages]
            self.former_sources.keep(unit, " ".join(marks))

    def _kind(self, unit: str) -> UnitKind[Any, Any] | None:
        if unit == COURSE_TEXTS:
            return None
        return KINDS[self.course.units[unit].kind]

    def _parts(self, unit: str, source: LanguageFile) -> list[Part]:
        kind = self._kind(unit)
        if kind:
            return kind.parts(source.record, self.files, self.asset_folders(source.document.path))
        texts = source.data.items()
        return [part_of(name, text, salt=name.partition(":")[0]) for name, text in texts]


class SiteWork(CourseWork):
    """The texts of coursegen.yaml."""

    def __init__(self, site: Site, diagnostics: list[Diagnostic]) -> None:
        super().__init__(site, site_texts(site), diagnostics)
        self.settings = site.settings

    def _beside_settings(self) -> Iterable[str]:
        return os.listdir(self.site.root)

    def _find_files(self) -> None:
        self.folders = {}
        self.paths = {}


def taking_turn(path: str | os.PathLike[str]) -> AbstractContextManager[None]:
    """Waits until no other command is writing the site's sources. Open the courses within it."""
    return locked(site_root(path))


def open_courses(path: str | os.PathLike[str], diagnostics: list[Diagnostic]) -> list[CourseWork]:
    """Empty if the settings or a lock are at fault, since nothing that follows could be trusted."""
    site, found = load_site(site_root(path))
    diagnostics += [item for item in found if item.severity == "error"]
    if has_errors(found):
        return []
    courses = [CourseWork(site, course, diagnostics) for course in site.courses.values()]
    if courses and (site.settings.title or site.settings.description or site.settings.links):
        courses.append(SiteWork(site, diagnostics))
    if has_errors(diagnostics):
        return []
    return courses


def check_names(courses: list[CourseWork], names: Sequence[str]) -> None:
    """Raises `UsageError` for a name that is no lesson or course of these."""
    valid: set[str] = set()
    suggestions = []
    for work in courses:
        for unit in work.units:
            valid.update(work.names_of(unit))
            suggestions += [unit, f"{work.course.id}/{unit}"]
    for name in names:
        if courses and name not in valid:
            hint = suggest(name, suggestions, "Name one as LESSON or COURSE/LESSON.")
            raise UsageError(f"There is no lesson or course '{name}'. {hint}")


def language_tag(lang: str) -> str:
    """A language's code as a file's name spells it: `zh-CN`."""
    return describe_language(LanguageRecord(lang)).tag


def chosen_languages(site: Site, tag: str | None) -> list[str]:
    """The code of the site's language that `tag` names, or without one those of all."""
    if tag is None:
        return list(site.languages)
    lang = language_code(tag)
    if lang not in site.languages:
        raise UsageError(
            f"{tag[:40]!r} is not one of the site's languages: {', '.join(site.languages)}."
        )
    return [lang]


def _stated(value: Any) -> Any:
    """Without what is None. But `exercise: null` is a statement: it turns an inherited one off."""
    if isinstance(value, dict):
        return {
            key: _stated(item)
            for key, item in value.items()
            if item is not None or key == "exercise"
        }
    if isinstance(value, list):
        return [_stated(item) for item in value]
    return value
