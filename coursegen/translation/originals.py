"""What a course has to translate: its units, and the texts of its course.yaml."""

import os
import posixpath
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

import msgspec

from coursegen.assets.lookup import CourseAssets
from coursegen.content.unit import KINDS
from coursegen.content.units.kind import UnitKind
from coursegen.load.files import find_course_files
from coursegen.load.languages import is_language_tag, language_code
from coursegen.load.records import Loaded, load_record
from coursegen.load.settings import TAG_HINT
from coursegen.load.site import load_site, site_root
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors, suggest
from coursegen.model.document import Document, FieldPath
from coursegen.model.fields import PLAIN_WORDS, Declared, declared_at
from coursegen.model.records import CourseRecord
from coursegen.model.site import COURSE_TEXTS, Course, Site
from coursegen.revisions.lock_editing import Lock
from coursegen.revisions.parts import Part, part_of
from coursegen.translation.course_texts import course_texts


class LanguageFile(NamedTuple):
    """A unit in one language."""

    lang: str
    document: Document
    data: Any  # the record as plain data, with only the keys that are stated
    params: dict[str, Any]

    @property
    def is_draft(self) -> bool:
        return isinstance(self.data, dict) and self.data.get("draft") is True


class Original(NamedTuple):
    """A source. The texts of course.yaml are one with no `kind`: a flat map of plain words."""

    id: str
    kind: UnitKind[Any, Any] | None
    source: LanguageFile
    parts: list[Part]

    def declared_at(self, at: FieldPath) -> Declared | None:
        """What a place in its data holds."""
        if self.kind is None:
            return PLAIN_WORDS
        return declared_at(self.kind.shape, at)

    def part_at(self, at: FieldPath) -> str:
        """The key of the part that holds a place in its data."""
        if self.kind is None:
            return str(at[0])
        return self.kind.part_at(self.source.data, at)


class CourseWork:
    """One course, opened for an `i18n` command. Files that cannot be read are reported and passed over."""

    def __init__(self, site: Site, course: Course, diagnostics: list[Diagnostic]) -> None:
        self.site, self.course, self.diagnostics = site, course, diagnostics
        self.lock = Lock(site.root, course, diagnostics)
        self.files = CourseAssets(site.root, course.assets)
        # Found afresh, because a new language may have a folder before the site lists it.
        records = find_course_files(site.root, course.folder, []).records
        self.folders = {language_code(top): top for top, _, _ in records}
        self.paths = {(language_code(top), unit): path for top, unit, path in records}
        self.units = [COURSE_TEXTS] * bool(course.settings_path) + list(course.units)

    def originals(self, wanted: Collection[str] = ()) -> Iterator[Original]:
        for unit in self.units:
            if wanted and not any(name in wanted for name in self.names_of(unit)):
                continue
            lang = self.course.source if unit == COURSE_TEXTS else self.course.units[unit].source
            loaded = self._load(unit, lang)
            if loaded is None:
                continue
            source = self._version(unit, lang, loaded)
            if source.data and not source.is_draft:
                yield Original(unit, self._kind(unit), source, self._parts(unit, loaded, source))

    def version(self, unit: str, lang: str) -> LanguageFile | None:
        loaded = self._load(unit, lang)
        return self._version(unit, lang, loaded) if loaded else None

    def has(self, unit: str, lang: str) -> bool:
        return unit == COURSE_TEXTS or (lang, unit) in self.paths

    def names_of(self, unit: str) -> tuple[str, ...]:
        """A lesson's id, `course/lesson`, a course's id, or the path of a source."""
        source = (
            self.course.units[unit].files[self.course.units[unit].source]
            if unit in self.course.units
            else ""
        )
        return unit, f"{self.course.id}/{unit}", self.course.id, source

    def asset_folders(self, path: str) -> tuple[str, str]:
        return normalize("NFC", posixpath.dirname(path.split("/", 2)[2])), "assets"

    def save_lock(self) -> bool:
        return self.lock.save(
            (lang for lang in self.site.languages if lang != self.course.source), self.units
        )

    def _load(self, unit: str, lang: str) -> Loaded[Any] | None:
        if not self.has(unit, lang):
            return None
        path = self.course.settings_path if unit == COURSE_TEXTS else self.paths[lang, unit]
        kind = self._kind(unit)
        loaded = load_record(self.site.root, path, kind.shape if kind else CourseRecord)
        errors = [item for item in loaded.document.diagnostics if item.severity == "error"]
        self.diagnostics += errors
        return None if errors or loaded.record is None else loaded

    def _version(self, unit: str, lang: str, loaded: Loaded[Any]) -> LanguageFile:
        data = _stated(msgspec.to_builtins(loaded.record))
        if unit == COURSE_TEXTS:
            data = course_texts(data, lang, self.course.source)
        return LanguageFile(lang, loaded.document, data, loaded.params)

    def _kind(self, unit: str) -> UnitKind[Any, Any] | None:
        if unit == COURSE_TEXTS:
            return None
        return KINDS[self.course.units[unit].kind]

    def _parts(self, unit: str, loaded: Loaded[Any], source: LanguageFile) -> list[Part]:
        if kind := self._kind(unit):
            return kind.parts(loaded.record, self.files, self.asset_folders(source.document.path))
        texts = source.data.items()
        return [part_of(name, text, salt=name.partition(":")[0]) for name, text in texts]


def open_courses(path: str | os.PathLike[str], diagnostics: list[Diagnostic]) -> list[CourseWork]:
    """None, if the settings or a lock file are at fault: nothing that follows from them could be trusted."""
    site, found = load_site(site_root(path))
    diagnostics += [item for item in found if item.severity == "error"]
    courses = (
        []
        if has_errors(found)
        else [CourseWork(site, course, diagnostics) for course in site.courses.values()]
    )
    return [] if has_errors(diagnostics) else courses


def check_names(courses: list[CourseWork], names: Sequence[str]) -> None:
    for name in names if courses else ():
        if not any(name in work.names_of(unit) for work in courses for unit in work.units):
            known = [
                each
                for work in courses
                for unit in work.units
                for each in (unit, f"{work.course.id}/{unit}")
            ]
            hint = suggest(name, known, "Name one as LESSON or COURSE/LESSON.")
            raise UsageError(f"There is no lesson or course '{name}'. {hint}")


def checked_language(tag: str) -> str:
    if not is_language_tag(tag):
        raise UsageError(f"'{tag[:40]}' is not a language tag. {TAG_HINT}")
    return language_code(tag)


def chosen_languages(site: Site, tag: str | None) -> list[str]:
    if tag is None:
        return list(site.languages)
    if (lang := checked_language(tag)) not in site.languages:
        raise UsageError(
            f"'{tag}' is not one of the site's languages: {', '.join(site.languages)}."
        )
    return [lang]


def _stated(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _stated(item)
            for key, item in value.items()
            if item is not None or key == "exercise"
        }
    return [_stated(item) for item in value] if isinstance(value, list) else value
