"""One import, from the source's folder to the site's."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from coursegen.importing.course import Course
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.lines import Line
from coursegen.importing.names import id_from
from coursegen.importing.outline import translatable
from coursegen.importing.readers import choose_reader
from coursegen.importing.report import EMBED, FAULT, FILE_NAME, SHOWN_OF_A_KIND, Report
from coursegen.importing.source import Source
from coursegen.importing.tracking import find_behind, mark_behind
from coursegen.importing.writer import Writer
from coursegen.load.languages import language_code
from coursegen.load.site import load_site, site_root
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.paths import RESERVED_COURSE_NAMES
from coursegen.model.records import VIDEO_HOSTS
from coursegen.model.site import PAGES_FOLDER
from coursegen.scaffold import names
from coursegen.scaffold.files import AlreadyExists, create_files
from coursegen.scaffold.site_files import holds_site, lock_file, site_files


class Imported(NamedTuple):
    """What an import did."""

    format: str
    folder: str  # the course's, in the site
    languages: list[str]
    report: Report


def import_course(
    source_folder: str, site: str, course_id: str | None, format_name: str | None, force: bool
) -> Imported:
    """Raises `UsageError`, and then has written nothing."""
    source = Source(source_folder)
    root = Path(site)
    if course_id is not None:
        course_id = names.course_id(course_id)
    _refuse_to_write_in(source, root)
    reader, markers = choose_reader(source, format_name)
    intake = Intake(source)
    try:
        course = reader.read(intake, markers)
    except RecursionError:
        raise UsageError(f"{source_folder} holds something that is nested too deeply.") from None
    if not any(page.lang == course.source_lang for page in course.pages):
        message = f"{source_folder}/{markers[0]} leads to no pages that can be read."
        raise UsageError(f"{message}\n{intake.report.listing(SHOWN_OF_A_KIND)}".rstrip())
    course.title[course.source_lang] = course.title.get(course.source_lang) or source.root.name
    folder = f"courses/{course_id or _default_id(course, root)}"
    _refuse_to_write_in(source, root / folder)

    report = intake.report
    writer = Writer(intake, course)
    files = {f"{folder}/{path}": content for path, content in writer.files().items()}
    behind = find_behind(writer.lessons, course.source_lang, report)
    faults: list[Diagnostic] = []
    files |= lock_file(files, faults, lambda work: mark_behind(work, behind))
    for fault in faults:
        report.add(FAULT, Line("", fault.path, fault.line), fault.message)
        report.counts["tracked translation"] = 0
    if report.is_long:
        files[f"{folder}/{FILE_NAME}"] = report.listing() + "\n"
        report.notes.append(f"The whole list is in {folder}/{FILE_NAME}. Delete it when done.")
    if holds_site(root, files):
        report.notes += _unlisted_languages(root, course)
    else:
        files |= site_files(root, _site_settings(course, report), report.notes)
    try:
        create_files(root, files, may_replace=force)
    except AlreadyExists as error:
        hint = "Choose another id with --course, or replace the course's files with --force."
        raise UsageError(f"{error} {hint}") from error
    _count(report, course, len(intake.assets), len(behind))
    return Imported(reader.name, folder, course.languages, report)


def _site_settings(course: Course, report: Report) -> dict[str, Any]:
    settings = {"title": translatable(course.title, course), "languages": course.languages}
    if hosts := sorted({loss.detail for loss in report.losses.get(EMBED, ())}):
        settings["embeds"] = [*VIDEO_HOSTS, *hosts]
        report.notes.append(
            "The hosts of the embedded pages are now in 'embeds' in coursegen.yaml. Review them."
        )
    return settings


def _refuse_to_write_in(source: Source, folder: Path) -> None:
    if Path(os.path.realpath(folder)).is_relative_to(source.root):
        raise UsageError(
            f"{folder} is within {source.root}, which an import never changes. "
            "Name another folder for the site, as in: coursegen import . ../new-site"
        )


def _default_id(course: Course, root: Path) -> str:
    name = id_from(course.title[course.source_lang])
    is_page = any(path.stem == name for path in root.glob(f"{PAGES_FOLDER}/*/*"))
    if name in RESERVED_COURSE_NAMES or is_page:
        return f"{name}-course"
    return name


def _unlisted_languages(root: Path, course: Course) -> list[str]:
    site, _ = load_site(site_root(root))
    unlisted = [tag for tag in course.languages if language_code(tag) not in site.languages]
    if site.settings.languages and unlisted:
        return [
            f"To publish them, add these to 'languages' in coursegen.yaml: {', '.join(unlisted)}"
        ]
    return []


def _count(report: Report, course: Course, assets: int, behind: int) -> None:
    lessons = {page.name: page for page in course.pages}
    lessons |= {page.name: page for page in course.pages if page.lang == course.source_lang}
    report.counts["lesson"] = len(lessons)
    report.counts["translation"] = len(course.pages) - len(lessons)
    report.counts["translation behind"] = behind
    report.counts["question"] = sum(len(page.quiz) for page in lessons.values())
    report.counts["asset"] = assets
