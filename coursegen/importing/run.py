"""One import, from the source's folder to the site's."""

import os
import re
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from coursegen.importing.course import Course
from coursegen.importing.intake import Intake
from coursegen.importing.look import look_of
from coursegen.importing.markdown.lines import Line
from coursegen.importing.names import id_from
from coursegen.importing.outline import translatable
from coursegen.importing.readers import choose_reader
from coursegen.importing.report import FAULT, FILE_NAME, SHOWN_OF_A_KIND, Report
from coursegen.importing.source import Source
from coursegen.importing.tracking import find_behind, mark_behind
from coursegen.importing.writer import Writer
from coursegen.load.languages import language_code
from coursegen.load.site import load_site, site_root
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.paths import RESERVED_COURSE_NAMES
from coursegen.model.records import VIDEO_HOSTS
from coursegen.model.site import PAGES_FOLDER
from coursegen.publish.lock import locked
from coursegen.scaffold import names
from coursegen.scaffold.files import AlreadyExists, Files, create_files
from coursegen.scaffold.site_files import holds_site, lock_file, site_files
from coursegen.translation.yaml_edit import dump_yaml


class Imported(NamedTuple):
    """What an import did."""

    format: str
    folder: str  # the course's, in the site
    languages: list[str]
    report: Report


class Choices(NamedTuple):
    """The command's options."""

    course_id: str | None = None
    format: str | None = None
    old_url: str | None = None
    may_replace: bool = False


def import_course(source_folder: str, site: str, choices: Choices) -> Imported:
    """Raises `UsageError`, and then has written nothing."""
    source = Source(source_folder)
    root = Path(site)
    course_id = None
    if choices.course_id is not None:
        course_id = names.course_id(choices.course_id)
    if choices.old_url and not re.fullmatch(r"https?://[\w.:-]+(/[\w./~%-]*)?", choices.old_url):
        raise UsageError("--old-url takes the old site's address, as in https://example.org/book/")
    _refuse_to_write_in(source, root)
    reader, markers = choose_reader(source, choices.format)
    intake = Intake(source, _allowed_embeds(root))
    try:
        course = reader.read(intake, markers)
    except RecursionError:
        raise UsageError(f"{source_folder} holds something that is nested too deeply.") from None
    if not any(page.lang == course.source_lang for page in course.pages):
        message = f"{source_folder}/{markers[0]} leads to no pages that can be read."
        raise UsageError(f"{message}\n{intake.report.listing(SHOWN_OF_A_KIND)}".rstrip())
    course.title[course.source_lang] = course.title.get(course.source_lang) or source.root.name
    course.url = choices.old_url or course.url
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
    if intake.refused_hosts:
        report.notes.append(_how_to_embed(intake))
    _write(root, files, intake, course, choices.may_replace)
    _count(report, course, len(intake.assets), len(behind))
    return Imported(reader.name, folder, course.languages, report)


def _write(root: Path, files: Files, intake: Intake, course: Course, may_replace: bool) -> None:
    """With a new site's own files, if there is no site."""
    notes = intake.report.notes
    with ExitStack() as turn:
        if root.is_dir():
            turn.enter_context(locked(str(root)))
        if holds_site(root, files):
            notes += _unlisted_languages(root, course)
        else:
            look = look_of(intake, course.look)
            settings = {"title": translatable(course.title, course), "languages": course.languages}
            files = {**files, **look.files, **site_files(root, settings | look.settings, notes)}
        try:
            create_files(root, files, may_replace=may_replace)
        except AlreadyExists as error:
            hint = "Choose another id with --course, or replace the course's files with --force."
            raise UsageError(f"{error} {hint}") from error


def _allowed_embeds(root: Path) -> tuple[str, ...]:
    if not (root / "courses").is_dir():
        return VIDEO_HOSTS
    site, _ = load_site(site_root(root))
    return site.embeds


def _how_to_embed(intake: Intake) -> str:
    hosts = {"embeds": [*intake.embeds, *sorted(intake.refused_hosts)]}
    return (
        "Embedded pages became links. To show them in the lessons, put the hosts that you trust "
        f"in coursegen.yaml, and import again with --force:\n{dump_yaml(hosts)}"
    )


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
