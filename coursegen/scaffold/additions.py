"""What `new` adds to a site."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from coursegen.content.lesson_record import LessonRecord
from coursegen.load.catalogue import humanise
from coursegen.load.records import load_record
from coursegen.load.site import load_site, site_root
from coursegen.model.diagnostic import UsageError, has_errors, suggest
from coursegen.model.site import Course, Language, Site, Unit
from coursegen.scaffold import names, schemas
from coursegen.scaffold.draft import translation_draft
from coursegen.scaffold.spelling import lesson_file
from coursegen.translation.precedence import takes_over_course, takes_over_lesson
from coursegen.translation.yaml_edit import dump_yaml


class Addition(NamedTuple):
    files: dict[str, str]
    notes: list[str]


def open_site(folder: str) -> Site:
    return load_site(site_root(folder))[0]


def new_course(site: Site, name: str, title: str | None, tag: str | None) -> Addition:
    name = names.course_id(name)
    for folder in os.listdir(Path(site.root, "courses")):
        if folder.casefold() == name.casefold():
            raise UsageError(f"courses/{folder} already exists.")
    language = names.language(tag or next(iter(site.languages), "en"))
    title = humanise(name) if title is None else names.plain_title(title)
    settings = dump_yaml({"title": {language.tag: title}, "source": language.tag})
    comment = (
        schemas.schema_comment("course", 2)
        * Path(site.root, schemas.FOLDER, "course.json").exists()
    )
    files = {f"courses/{name}/course.yaml": comment + settings}
    files.update(
        [
            lesson_file(
                f"courses/{name}/{language.tag}/intro", {"title": title, "order": 1, "markdown": ""}
            )
        ]
    )
    return Addition(files, _language_notes(site, language))


def new_lesson(site: Site, address: str, title: str | None, tag: str | None) -> Addition:
    course, name = _locate(site, address)
    if not name:
        raise UsageError(f"Name the lesson too, as in {course.id}/first-steps.")
    for unit in course.units.values():
        if unit.id.casefold() == name.casefold():
            raise UsageError(
                f"{unit.source_path} already exists. To translate it, use 'new translation'."
            )
    language = _language_for(site, course, tag or course.source)
    title = humanise(posixpath.basename(name)) if title is None else names.plain_title(title)
    record = {"title": title} | _last_place(site, course, name) | {"markdown": ""}
    notes = _language_notes(site, language)
    if course.settings.sections is not None:
        notes.append(
            f"List '{name}' under 'sections' in {course.settings_path}, unless it is there already."
        )
    return Addition(dict([lesson_file(_stem(course, language, name), record)]), notes)


def new_translation(site: Site, address: str, tag: str) -> Addition:
    """Of one lesson, or of every lesson of a course that the language lacks."""
    course, name = _locate(site, address)
    language, lessons = _language_for(site, course, tag), _lessons(course)
    if name and name not in lessons:
        raise UsageError(
            f"{course.id} has no lesson '{name}'. {suggest(name, lessons, 'Add it with new lesson.')}"
        )
    if name and language.code in lessons[name].files:
        raise UsageError(f"{lessons[name].files[language.code]} already exists.")
    due = (
        [lessons[name]]
        if name
        else [unit for unit in lessons.values() if language.code not in unit.files]
    )
    if not due:
        raise UsageError(f"Every lesson of {course.id} has a file in {language.tag} already.")
    displaced = [
        unit.id for unit in due if takes_over_lesson(site, course, language.code, unit.source)
    ]
    left_out = (
        f"A draft in {language.tag} would become the source of {', '.join(displaced)}, and hide its other languages. "
        "Translate that with 'coursegen i18n export' and 'import'."
    )
    if len(displaced) == len(due):
        raise UsageError(left_out)
    files = dict(
        lesson_file(_stem(course, language, unit.id), _draft(site, unit))
        for unit in due
        if unit.id not in displaced
    )
    notes = [
        "Translate the words, then remove 'draft: true'. Answers, checks and exercise code come from the source."
    ]
    return Addition(files, notes + [left_out] * bool(displaced) + _language_notes(site, language))


def _language_for(site: Site, course: Course, tag: str) -> Language:
    language = names.language(tag)
    if takes_over_course(site, course, language.code):
        raise UsageError(
            f"{language.tag} would become the source language of {course.id}. "
            f"Put 'source: {course.source}' in its course.yaml first."
        )
    return language


def _draft(site: Site, unit: Unit) -> dict[str, object]:
    document, record, params = load_record(site.root, unit.source_path, LessonRecord)
    if record is None or has_errors(document.diagnostics):
        raise UsageError(
            f"{document.path} has errors, so it cannot be copied. 'coursegen check' lists them."
        )
    return translation_draft(record, params)


def _locate(site: Site, address: str) -> tuple[Course, str]:
    course, _, lesson = address.partition("/")
    course = names.course_id(course)
    if course not in site.courses:
        hint = suggest(
            course, site.courses, f"The courses are: {', '.join(site.courses) or 'none yet'}."
        )
        if not lesson and site.courses:
            hint += f" Name a lesson with its course, as in {next(iter(site.courses))}/{course}."
        raise UsageError(f"There is no course '{course}'. {hint}")
    return site.courses[course], lesson and names.lesson_id(lesson)


def _lessons(course: Course) -> dict[str, Unit]:
    return {name: unit for name, unit in course.units.items() if unit.is_lesson}


def _stem(course: Course, language: Language, lesson: str) -> str:
    return f"{course.folder}/{course.folders.get(language.code, language.tag)}/{lesson}"


def _last_place(site: Site, course: Course, name: str) -> dict[str, int]:
    """An `order` after its neighbours'. If one of them has none, any `order` would put the lesson before it."""
    if course.settings.sections is not None:
        return {}
    neighbours = [
        unit
        for unit in _lessons(course).values()
        if posixpath.dirname(unit.id) == posixpath.dirname(name)
    ]
    records = [load_record(site.root, unit.source_path, LessonRecord).record for unit in neighbours]
    orders = [
        record.order
        for record in records
        if record and record.order is not None and abs(record.order) < 1e15
    ]
    return {"order": int(max(orders, default=0)) + 1} if len(orders) == len(records) else {}


def _language_notes(site: Site, language: Language) -> list[str]:
    if site.settings.languages and language.code not in site.languages:
        return [f"Add {language.tag} to 'languages' in coursegen.yaml, or it is left out."]
    return []
