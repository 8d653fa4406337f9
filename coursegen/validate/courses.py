"""Rules that span a course's files: its outline, and the URLs that its lessons claim."""

from collections.abc import Iterator
from typing import NamedTuple

from coursegen.load.settings import SettingsFile, all_sections, listed_lesson
from coursegen.model.catalogue import Catalogue, Versions
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, suggest
from coursegen.model.paths import RESERVED_COURSE_NAMES, is_device_name, is_safe_name
from coursegen.model.site import FINAL, PAGES, Course, Site


class _Claim(NamedTuple):
    """A name that a file wants as its URL, and what to do if it cannot have it."""

    name: str
    path: str
    line: int
    field: str
    hint: str


def check_courses(site: Site, catalogue: Catalogue) -> Iterator[Diagnostic]:
    """What no single unit can tell."""
    if site.courses.keys() - {PAGES} and not catalogue.courses:
        message = "Every lesson is a draft, so the site is empty."
        hint = "Remove 'draft: true' from a lesson."
        yield Diagnostic("courses", 1, "warning", Code.NO_LESSONS, message, hint=hint)
    yield from _check_course_names(site)
    yield from _check_page_names(site, catalogue.versions.get(PAGES, {}))
    for course in site.courses.values():
        units = catalogue.versions.get(course.id, {})
        yield from _check_outline(site.root, course, units)
        yield from _check_urls(units)
        yield from _check_checkpoints(course, catalogue, units)


def _check_course_names(site: Site) -> Iterator[Diagnostic]:
    taken: dict[str, str] = {}
    for course in site.courses.values():
        folded = course.id.casefold()
        if folded in taken:
            message = _same_url(course.id, taken[folded])
        elif folded in RESERVED_COURSE_NAMES:
            message = f"The name '{course.id}' is reserved."
        elif is_device_name(folded):
            message = _device_name(course.id)
        else:
            taken[folded] = course.id
            continue
        hint = "Rename the folder."
        yield Diagnostic(course.folder, 1, "error", Code.URL_COLLISION, message, hint=hint)


def _check_page_names(site: Site, pages: dict[str, Versions]) -> Iterator[Diagnostic]:
    """A page's address lies beside those of the courses."""
    taken = RESERVED_COURSE_NAMES | {course.casefold() for course in site.courses}
    for name, path, line, field, hint in _claims(pages):
        top = name.partition("/")[0]
        if top.casefold() in taken:
            message = f"The address '{top}' is a course's, or is reserved."
            yield Diagnostic(path, line, "error", Code.URL_COLLISION, message, field, hint)


def _device_name(name: str) -> str:
    return f"'{name}' is the name of a device on Windows, where nobody could open the site's files."


def _same_url(name: str, other: str) -> str:
    if name == other:
        return f"'{name}' has the same URL as '{other}'."
    return f"'{name}' has the same URL as '{other}' on hosts that ignore case."


def _check_checkpoints(
    course: Course, catalogue: Catalogue, units: dict[str, Versions]
) -> Iterator[Diagnostic]:
    sections = {section.id for _, section in all_sections(course.settings)}
    for edition in catalogue.editions.get(course.id, {}).values():
        sections.update(section.id for section in edition.sections)
    summaries = (summary for versions in units.values() for summary in versions.by_lang.values())
    for summary in summaries:
        for name, line in summary.checkpoints.items():
            if name != FINAL and name not in sections:
                message = f"No section has the id '{name}', so this checkpoint is left out."
                hint = suggest(name, sections, "Give a section in course.yaml this id.")
                field = f"checkpoints.{name}"
                code = Code.UNKNOWN_SECTION
                yield Diagnostic(summary.path, line, "warning", code, message, field, hint)


def _check_outline(root: str, course: Course, units: dict[str, Versions]) -> Iterator[Diagnostic]:
    if course.settings.sections is None:
        return
    path = course.settings_path
    faults: list[Diagnostic] = []
    file = SettingsFile(root, path, faults)
    _check_section_ids(course, file)
    listed = _check_listed_lessons(course, file)
    yield from faults
    for lesson, versions in units.items():
        if versions.is_lesson and lesson not in listed:
            message = f"'{lesson}' is in none of the course's sections, so it is published last."
            hint = f"List it in {path}."
            source = versions.source.path
            yield Diagnostic(source, 1, "warning", Code.UNLISTED_LESSON, message, hint=hint)


def _check_section_ids(course: Course, file: SettingsFile) -> None:
    seen = set()
    for place, section in all_sections(course.settings):
        at = (*place, "id")
        if section.id and section.id.casefold() in seen:
            message = f"Two sections have the id '{section.id}'."
            file.error(Code.DUPLICATE_ID, message, at, "Rename one.")
        elif section.id and not is_safe_name(section.id):
            message = f"'{section.id}' cannot be an id."
            hint = "Use letters, digits and hyphens."
            file.error(Code.BAD_VALUE, message, at, hint)
        seen.add(section.id.casefold())


def _check_listed_lessons(course: Course, file: SettingsFile) -> set[str]:
    """Returns each lesson that a section names."""
    listed: set[str] = set()
    for place, section in all_sections(course.settings):
        for index, item in enumerate(section.lessons):
            lesson = listed_lesson(item).id
            at = (*place, "lessons", index)
            if lesson in listed:
                message = f"The lesson '{lesson}' is listed twice."
                file.error(Code.DUPLICATE_ID, message, at, "Remove one.")
            elif lesson not in course.units:
                message = f"No language has the lesson '{lesson}'."
                hint = suggest(lesson, course.units, "Write the lesson, or take it off the list.")
                file.report("warning", Code.UNKNOWN_LESSON, message, at, hint)
            listed.add(lesson)
    return listed


def _check_urls(units: dict[str, Versions]) -> Iterator[Diagnostic]:
    taken: dict[str, str] = {}
    for name, path, line, field, hint in _claims(units):
        folded = name.casefold()
        message = ""
        if name.split("/")[0] == "-" or "index.html" in folded.split("/"):
            message = f"The name '{name}' is reserved."
        elif any(map(is_device_name, name.split("/"))):
            message = _device_name(name)
        elif folded in taken:
            message = _same_url(name, taken[folded])
        if message:
            yield Diagnostic(path, line, "error", Code.URL_COLLISION, message, field, hint)
        taken[folded] = name


def _claims(units: dict[str, Versions]) -> Iterator[_Claim]:
    for lesson, versions in units.items():
        yield _Claim(lesson, versions.source.path, 1, "", "Rename the file.")
    for lesson, versions in units.items():
        claims = {}
        for summary in versions.by_lang.values():
            for alias, line in summary.aliases.items():
                hint = _alias_hint(units.get(alias), lesson, versions)
                claims[alias] = _Claim(alias, summary.path, line, "aliases", hint)
        claims.pop(lesson, None)
        yield from claims.values()


def _alias_hint(namesake: Versions | None, lesson: str, versions: Versions) -> str:
    """Files with the old name, all in languages that the lesson lacks, were missed by a rename."""
    if namesake is None or namesake.by_lang.keys() & versions.by_lang.keys():
        return "Remove the alias."
    paths = ", ".join(summary.path for summary in namesake.by_lang.values())
    return f"Rename each translation to '{lesson}' as well: {paths}."
