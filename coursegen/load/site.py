"""Finds what a site holds: settings, languages, courses and units of work."""

import os
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from coursegen.load.files import CourseFiles, find_course_files, skipped_symlink, visible_entries
from coursegen.load.language_texts import texts_paths, with_language_texts
from coursegen.load.languages import describe_language, is_language_tag, language_code
from coursegen.load.settings import (
    TAG_HINT,
    all_sections,
    by_language,
    listed_lesson,
    load_course_settings,
    load_site_settings,
)
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError, suggest
from coursegen.model.paths import MANIFEST
from coursegen.model.records import VIDEO_HOSTS, CourseRecord, LanguageRecord, SiteRecord
from coursegen.model.site import (
    KINDS_BY_ID,
    LESSON_KIND,
    PAGES,
    PAGES_FOLDER,
    Course,
    Language,
    Site,
    Unit,
)


def site_root(path: str | os.PathLike[str]) -> str:
    """The real path of a site's folder. Raises `UsageError` if it is no site."""
    root = os.path.realpath(path)
    if os.path.isdir(os.path.join(root, "courses")):
        return root
    if not os.path.exists(root):
        raise UsageError(
            f"There is no folder {path}. Name the site's folder, or leave it out if you are in it."
        )
    advice = "Go to your site's folder, or start a site with 'coursegen init'."
    for folder in Path(root).parents:
        if Path(root).is_relative_to(folder / "courses"):
            advice = f"Run the command in {folder}."
            break
    raise UsageError(f"There is no 'courses' folder in {root}. {advice}")


def load_site(root: str, base_url: str | None = None) -> tuple[Site, list[Diagnostic]]:
    """Reads the settings and lists the files, but opens no lesson."""
    settings, document = load_site_settings(root, base_url)
    diagnostics = document.diagnostics
    found: dict[str, CourseFiles] = {}
    for entry in visible_entries(root, "courses", diagnostics):
        if entry.is_symlink():
            diagnostics.append(skipped_symlink(f"courses/{entry.name}"))
        elif entry.is_dir() and not entry.name.startswith("_"):
            found[entry.name] = find_course_files(root, f"courses/{entry.name}", diagnostics)
    folders = {file.folder for files in found.values() for file in files.records}
    languages = _languages(settings, folders)
    if languages:
        paths = texts_paths(document.path, os.listdir(root), languages)
        settings = with_language_texts(root, settings, paths, next(iter(languages)), diagnostics)
    courses = {}
    for name, files in found.items():
        course = _course(root, name, f"courses/{name}", files, languages, diagnostics)
        if course:
            courses[course.id] = course
    if not courses:
        message = "The site has no lessons."
        hint = "A lesson is a file such as courses/my-course/en/first-lesson.md."
        diagnostics.append(Diagnostic("courses", 1, "error", Code.NO_LESSONS, message, hint=hint))
    if pages := _pages(root, languages, diagnostics):
        courses[PAGES] = pages
    embeds: tuple[str, ...] = VIDEO_HOSTS
    if settings.embeds is not None:
        embeds = tuple(host.lower() for host in settings.embeds)
    return Site(root, settings, languages, embeds, courses), diagnostics


def folder_order(code: str) -> tuple[bool, str]:
    """Of the languages of a site that does not list them."""
    return code != "en", code


def _languages(settings: SiteRecord, folders: set[str]) -> dict[str, Language]:
    found = sorted(map(language_code, folders), key=folder_order)
    listed = settings.languages or found
    records = [LanguageRecord(item) if isinstance(item, str) else item for item in listed]
    described = [describe_language(record) for record in records if is_language_tag(record.code)]
    return {language.code: language for language in described}


def _pages(
    root: str, languages: dict[str, Language], diagnostics: list[Diagnostic]
) -> Course | None:
    """The site's own pages are read, translated and tracked as one more course."""
    folder = Path(root, PAGES_FOLDER)
    # A site may well be built into a folder of that name.
    if not folder.is_dir() or (folder / MANIFEST).exists():
        return None
    if folder.is_symlink():
        diagnostics.append(skipped_symlink(PAGES_FOLDER))
        return None
    files = find_course_files(root, PAGES_FOLDER, diagnostics)
    lessons = [file for file in files.records if file.unit not in KINDS_BY_ID]
    files = files._replace(settings=[], records=lessons)
    pages = _course(root, PAGES, PAGES_FOLDER, files, languages, diagnostics)
    if pages is None:
        return None
    # The header links to them in every language, so they fall back in every language.
    folders = {code: pages.folders.get(code, language.tag) for code, language in languages.items()}
    return replace(pages, folders=folders)


def _course(
    root: str,
    name: str,
    folder: str,
    files: CourseFiles,
    languages: dict[str, Language],
    diagnostics: list[Diagnostic],
) -> Course | None:
    folder_names = {file.folder for file in files.records}
    folders = _language_folders(folder, folder_names, languages, diagnostics)
    settings = _course_settings(root, files, folders, diagnostics)
    if not folders:
        message = "The folder has no lessons or pages."
        hint = f"They go in a language's folder, such as {folder}/en/."
        diagnostics.append(Diagnostic(folder, 1, "warning", Code.NO_LESSONS, message, hint=hint))
        return None
    source = language_code(settings.source)
    if source not in folders:
        source = next(iter(folders))

    settings_path = next(iter(files.settings), "")
    paths = texts_paths(settings_path, files.assets.values(), languages)
    settings = with_language_texts(root, settings, paths, source, diagnostics)

    course_id = normalize("NFC", name)
    titles = _listed_titles(settings, source)
    units = {}
    for unit, by_code in _unit_paths(files, folders, diagnostics).items():
        # A unit that the course's source language lacks has the first that does as its source.
        by_lang = {code: by_code[code] for code in (source, *folders) if code in by_code}
        kind = KINDS_BY_ID.get(unit, LESSON_KIND)
        unit_source = next(iter(by_lang))
        listed_titles = titles.get(unit, {})
        units[unit] = Unit(
            course_id, unit, kind, unit_source, by_lang, listed_titles, macros=settings.macros
        )
    return Course(course_id, folder, settings, settings_path, source, folders, units, files.assets)


def _course_settings(
    root: str, files: CourseFiles, folders: dict[str, str], diagnostics: list[Diagnostic]
) -> CourseRecord:
    if not files.settings:
        return CourseRecord()
    settings, document = load_course_settings(root, files.settings)
    if settings.source and language_code(settings.source) not in folders:
        message = f"The course has no lessons in '{settings.source}'."
        hint = f"The course has lessons in: {', '.join(folders)}."
        document.error(Code.BAD_LANGUAGE, message, ("source",), hint)
    diagnostics += document.diagnostics
    return settings


def _listed_titles(settings: CourseRecord, source: str) -> dict[str, dict[str, str]]:
    """The titles that course.yaml gives, by lesson and language."""
    listed = [
        listed_lesson(item) for _, section in all_sections(settings) for item in section.lessons
    ]
    return {item.id: by_language(item.title, source) for item in listed if item.title}


def _unit_paths(
    files: CourseFiles, folders: dict[str, str], diagnostics: list[Diagnostic]
) -> dict[str, dict[str, str]]:
    """By unit and language."""
    codes = {folder: code for code, folder in folders.items()}
    paths: dict[str, dict[str, str]] = {}
    for file in files.records:
        if file.folder not in codes:
            continue
        by_lang = paths.setdefault(file.unit, {})
        first = by_lang.setdefault(codes[file.folder], file.path)
        if first != file.path:
            message = f"Two files hold the lesson '{file.unit}': this one and {first}."
            hint = "Remove or rename one."
            diagnostics.append(
                Diagnostic(file.path, 1, "error", Code.DUPLICATE_ID, message, hint=hint)
            )
    return paths


def _language_folders(
    course: str, names: set[str], languages: dict[str, Language], diagnostics: list[Diagnostic]
) -> dict[str, str]:
    """Of the folders `names`, those of the site's languages: by code, and in the site's order."""
    folders: dict[str, str] = {}
    for name in sorted(names):
        code = language_code(name)
        path = f"{course}/{name}"
        if code in folders:
            message = f"'{name}' and '{folders[code]}' are the same language."
            hint = "Merge the two folders."
            diagnostics.append(Diagnostic(path, 1, "error", Code.URL_COLLISION, message, hint=hint))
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
