"""What `new` adds to a site."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from coursegen.content.lesson_record import LessonRecord
from coursegen.content.unit import KINDS
from coursegen.load.catalogue import humanise
from coursegen.load.records import load_record
from coursegen.load.site import load_site, site_root
from coursegen.load.typed_language import typed_language
from coursegen.model.diagnostic import UsageError, has_errors, suggest
from coursegen.model.site import ASSESSMENTS, PAGES, PAGES_FOLDER, Course, Language, Site, Unit
from coursegen.scaffold import names, schemas
from coursegen.scaffold.draft import translation_draft
from coursegen.scaffold.spelling import lesson_file
from coursegen.translation.precedence import takes_over_course, takes_over_lesson
from coursegen.translation.yaml_edit import dump_yaml


class Addition(NamedTuple):
    """Files to create, by their paths in the site, and what to tell the author afterwards."""

    files: dict[str, str]
    notes: list[str]


def open_site(folder: str) -> Site:
    """A site's faults do not stop an addition, so they are not reported."""
    site, _ = load_site(site_root(folder))
    return site


def new_course(site: Site, name: str, title: str | None, tag: str | None) -> Addition:
    """A course.yaml and one empty lesson."""
    name = names.course_id(name)
    for folder in os.listdir(Path(site.root, "courses")):
        if folder.casefold() == name.casefold():
            raise UsageError(f"courses/{folder} already exists.")
    language = typed_language(tag or next(iter(site.languages), "en"), site.languages)
    title = _title(title, name)
    settings = dump_yaml({"title": {language.tag: title}, "source": language.tag})
    if Path(site.root, schemas.FOLDER, "course.json").exists():
        settings = schemas.schema_comment("course", 2) + settings
    lesson = {"title": title, "order": 1, "markdown": ""}
    files = {f"courses/{name}/course.yaml": settings}
    files |= lesson_file(f"courses/{name}/{language.tag}/intro", lesson)
    return Addition(files, _language_notes(site, language))


def new_lesson(site: Site, address: str, title: str | None, tag: str | None) -> Addition:
    """An empty lesson at the end of its course. `address` is `COURSE/LESSON`."""
    course, name = _locate(site, address)
    if not name:
        raise UsageError(f"Name the lesson too, as in {course.id}/first-steps.")
    for unit in course.units.values():
        if unit.id.casefold() == name.casefold():
            raise UsageError(
                f"{unit.source_path} already exists. To translate it, use 'new translation'."
            )
    language = _language_for(site, course, tag or course.source)
    title = _title(title, posixpath.basename(name))
    record = {"title": title, **_last_place(site, course, name), "markdown": ""}
    notes = _language_notes(site, language)
    if course.settings.sections is not None:
        notes.append(
            f"List '{name}' under 'sections' in {course.settings_path}, unless it is there already."
        )
    return Addition(lesson_file(_stem(course, language, name), record), notes)


def new_translation(site: Site, address: str, tag: str) -> Addition:
    """A draft of one lesson or of the assessments, or of all those that the language lacks."""
    course, name = _locate(site, address.removesuffix(f"/{ASSESSMENTS}"))
    if address.endswith(f"/{ASSESSMENTS}") and not name:
        name = ASSESSMENTS
    language = _language_for(site, course, tag)
    files: dict[str, str] = {}
    displaced = []
    for unit in _lessons_to_translate(course, name, language):
        if takes_over_lesson(site, course, language.code, unit.source):
            displaced.append(unit.id)
        else:
            files |= lesson_file(_stem(course, language, unit.id), _draft(site, unit))
    notes = [
        "Translate the words, then remove 'draft: true'. "
        "Answers, checks and exercise code come from the source, so keep each 'sourcePlace'."
    ]
    if displaced:
        left_out = (
            f"A draft in {language.tag} would become the source of {', '.join(displaced)}, "
            "and hide its other languages. "
            "Translate that with 'coursegen i18n export' and 'import'."
        )
        if not files:
            raise UsageError(left_out)
        notes.append(left_out)
    return Addition(files, notes + _language_notes(site, language))


def _lessons_to_translate(course: Course, name: str, language: Language) -> list[Unit]:
    lessons = _lessons(course)
    if ASSESSMENTS in course.units:
        lessons[ASSESSMENTS] = course.units[ASSESSMENTS]
    if not name:
        lacking = [unit for unit in lessons.values() if language.code not in unit.files]
        if not lacking:
            raise UsageError(f"Every lesson of {course.id} has a file in {language.tag} already.")
        return lacking
    if name not in lessons:
        hint = suggest(name, lessons, "Add it with new lesson.")
        raise UsageError(f"{course.id} has no lesson '{name}'. {hint}")
    if language.code in lessons[name].files:
        raise UsageError(f"{lessons[name].files[language.code]} already exists.")
    return [lessons[name]]


def _title(typed: str | None, name: str) -> str:
    if typed is None:
        return humanise(name)
    return names.plain_title(typed)


def _language_for(site: Site, course: Course, tag: str) -> Language:
    language = typed_language(tag, site.languages)
    if takes_over_course(site, course, language.code):
        raise UsageError(
            f"{language.tag} would become the source language of {course.id}. "
            f"Put 'source: {course.source}' in its course.yaml first."
        )
    return language


def _draft(site: Site, unit: Unit) -> dict[str, object]:
    document, record, params = load_record(site.root, unit.source_path, KINDS[unit.kind].shape)
    if record is None or has_errors(document.diagnostics):
        raise UsageError(
            f"{document.path} has errors, so it cannot be copied. 'coursegen check' lists them."
        )
    return translation_draft(record, params)


def _locate(site: Site, address: str) -> tuple[Course, str]:
    """The course of `COURSE[/LESSON]`, and the lesson's id if there is one."""
    typed_course, _, lesson = address.partition("/")
    course = PAGES
    if typed_course != PAGES:
        course = names.course_id(typed_course)
    if course == PAGES_FOLDER and course not in site.courses:
        course = PAGES
    if course not in site.courses:
        known = ", ".join(site.courses) or "none yet"
        hint = suggest(course, site.courses, f"The courses are: {known}.")
        if not lesson and site.courses:
            hint += f" Name a lesson with its course, as in {next(iter(site.courses))}/{course}."
        raise UsageError(f"There is no course '{course}'. {hint}")
    if lesson:
        lesson = names.lesson_id(lesson)
    return site.courses[course], lesson


def _lessons(course: Course) -> dict[str, Unit]:
    return {name: unit for name, unit in course.units.items() if unit.is_lesson}


def _stem(course: Course, language: Language, lesson: str) -> str:
    return f"{course.folder}/{course.folders.get(language.code, language.tag)}/{lesson}"


def _last_place(site: Site, course: Course, name: str) -> dict[str, int]:
    """An `order` that puts a new lesson after its neighbours, where one is needed."""
    if course.settings.sections is not None:
        return {}
    orders = []
    for unit in _lessons(course).values():
        if posixpath.dirname(unit.id) != posixpath.dirname(name):
            continue
        record = load_record(site.root, unit.source_path, LessonRecord).record
        if not (record and record.order is not None and abs(record.order) < 1e15):
            # Any order would put the new lesson before this one.
            return {}
        orders.append(record.order)
    return {"order": int(max(orders, default=0)) + 1}


def _language_notes(site: Site, language: Language) -> list[str]:
    if site.settings.languages and language.code not in site.languages:
        return [f"Add {language.tag} to 'languages' in coursegen.yaml, or it is left out."]
    return []
