"""Finds what a site holds: settings, languages, courses and units of work."""

import os
from pathlib import Path
from unicodedata import normalize

from coursegen.load.files import CourseFiles, find_course_files, skipped_symlink, visible_entries
from coursegen.load.languages import describe_language, is_language_tag, language_code
from coursegen.load.settings import (
    TAG_HINT,
    by_language,
    listed_lesson,
    load_course_settings,
    load_site_settings,
)
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError, suggest
from coursegen.model.records import VIDEO_HOSTS, CourseRecord, LanguageRecord, SiteRecord
from coursegen.model.site import KINDS_BY_ID, LESSON_KIND, Course, Language, Site, Unit


def site_root(path: str | os.PathLike[str]) -> str:
    root = os.path.realpath(path)
    if os.path.isdir(os.path.join(root, "courses")):
        return root
    around = next(
        (folder for folder in Path(root).parents if Path(root).is_relative_to(folder / "courses")),
        None,
    )
    advice = f"Run the command in {around}." if around else "Start a site with 'coursegen init'."
    raise UsageError(f"There is no 'courses' folder in {root}. {advice}")


def load_site(root: str, base_url: str | None = None) -> tuple[Site, list[Diagnostic]]:
    settings, document = load_site_settings(root, base_url)
    diagnostics = document.diagnostics
    found: dict[str, CourseFiles] = {}
    for entry in visible_entries(root, "courses", diagnostics):
        if entry.is_symlink():
            diagnostics.append(skipped_symlink(f"courses/{entry.name}"))
        elif entry.is_dir() and not entry.name.startswith("_"):
            found[entry.name] = find_course_files(root, f"courses/{entry.name}", diagnostics)
    languages = _languages(
        settings, {folder for files in found.values() for folder, _, _ in files.records}
    )
    courses = [_course(root, name, files, languages, diagnostics) for name, files in found.items()]
    if not any(courses):
        hint = "A lesson is a file such as courses/my-course/en/first-lesson.md."
        diagnostics.append(
            Diagnostic(
                "courses", 1, "error", Code.NO_LESSONS, "The site has no lessons.", hint=hint
            )
        )
    embeds = (
        VIDEO_HOSTS if settings.embeds is None else tuple(host.lower() for host in settings.embeds)
    )
    return Site(
        root, settings, languages, embeds, {course.id: course for course in courses if course}
    ), diagnostics


def folder_order(code: str) -> tuple[bool, str]:
    """Of the languages of a site that does not list them."""
    return code != "en", code


def _languages(settings: SiteRecord, folders: set[str]) -> dict[str, Language]:
    found = sorted(map(language_code, folders), key=folder_order)
    listed = settings.languages or found
    records = [LanguageRecord(item) if isinstance(item, str) else item for item in listed]
    described = [describe_language(record) for record in records if is_language_tag(record.code)]
    return {language.code: language for language in described}


def _course(
    root: str,
    name: str,
    files: CourseFiles,
    languages: dict[str, Language],
    diagnostics: list[Diagnostic],
) -> Course | None:
    folder = f"courses/{name}"
    folders = _language_folders(
        folder, {top for top, _, _ in files.records}, languages, diagnostics
    )
    settings, source = CourseRecord(), next(iter(folders), "")
    if files.settings:
        settings, document = load_course_settings(root, files.settings)
        if language_code(settings.source) in folders:
            source = language_code(settings.source)
        elif settings.source:
            hint = f"The course has lessons in: {', '.join(folders)}."
            document.error(
                Code.BAD_LANGUAGE,
                f"The course has no lessons in '{settings.source}'.",
                ("source",),
                hint,
            )
        diagnostics += document.diagnostics
    if not folders:
        hint = f"Lessons go in a language's folder, such as {folder}/en/."
        diagnostics.append(
            Diagnostic(
                folder, 1, "warning", Code.NO_LESSONS, "The course has no lessons.", hint=hint
            )
        )
        return None

    codes = {top: code for code, top in folders.items()}
    paths: dict[str, dict[str, str]] = {}
    for top, unit, path in files.records:
        if (
            top in codes
            and (first := paths.setdefault(unit, {}).setdefault(codes[top], path)) != path
        ):
            message = f"Two files hold the lesson '{unit}': this one and {first}."
            diagnostics.append(
                Diagnostic(
                    path, 1, "error", Code.DUPLICATE_ID, message, hint="Remove or rename one."
                )
            )
    listed = [
        listed_lesson(item) for section in settings.sections or [] for item in section.lessons
    ]
    titles = {item.id: by_language(item.title, source) for item in listed if item.title}
    course_id = normalize("NFC", name)
    units = {}
    for unit, found in paths.items():
        # A unit that the course's source language lacks has the first that does as its source.
        by_lang = {code: found[code] for code in (source, *folders) if code in found}
        kind = KINDS_BY_ID.get(unit, LESSON_KIND)
        unit_source = next(iter(by_lang))
        units[unit] = Unit(course_id, unit, kind, unit_source, by_lang, titles.get(unit, {}))
    return Course(
        course_id,
        folder,
        settings,
        next(iter(files.settings), ""),
        source,
        folders,
        units,
        files.assets,
    )


def _language_folders(
    course: str, names: set[str], languages: dict[str, Language], diagnostics: list[Diagnostic]
) -> dict[str, str]:
    folders: dict[str, str] = {}
    for name in sorted(names):
        code, path = language_code(name), f"{course}/{name}"
        if code in folders:
            message = f"'{name}' and '{folders[code]}' are the same language."
            diagnostics.append(
                Diagnostic(
                    path, 1, "error", Code.URL_COLLISION, message, hint="Merge the two folders."
                )
            )
        elif code in languages:
            folders[code] = name
        elif is_language_tag(name):
            message = f"'{name}' is not one of the site's languages, so its lessons are left out."
            hint = suggest(code, languages, "Add it to 'languages' in coursegen.yaml.")
            diagnostics.append(
                Diagnostic(path, 1, "warning", Code.UNLISTED_LANGUAGE, message, hint=hint)
            )
        else:
            message = f"'{name}' is not a language tag, so its lessons are left out."
            hint = f"{TAG_HINT} Shared files go in assets/."
            diagnostics.append(
                Diagnostic(path, 1, "warning", Code.BAD_LANGUAGE, message, hint=hint)
            )
    return {code: folders[code] for code in languages if code in folders}
