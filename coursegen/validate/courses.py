"""Rules that span a course's files: its outline, and the URLs that its lessons claim."""

from collections.abc import Iterator
from functools import cache

from coursegen.load.settings import listed_lesson, load_course_settings
from coursegen.model.catalogue import Catalogue, Versions
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic, suggest
from coursegen.model.document import Document, FieldPath, field_name
from coursegen.model.paths import RESERVED_COURSE_NAMES, is_safe_name
from coursegen.model.site import ASSESSMENTS, GLOSSARY, Course, Site


def check_courses(site: Site, catalogue: Catalogue) -> Iterator[Diagnostic]:
    if site.courses and not catalogue.editions:
        message, hint = (
            "Every lesson is a draft, so the site is empty.",
            "Remove 'draft: true' from a lesson.",
        )
        yield Diagnostic("courses", 1, "warning", Code.NO_LESSONS, message, hint=hint)
    names: dict[str, Course] = {}
    for course in site.courses.values():
        first = names.setdefault(course.id.casefold(), course)
        if course.id.casefold() in RESERVED_COURSE_NAMES or first is not course:
            message = (
                f"The name '{course.id}' is reserved."
                if first is course
                else _same_url(course.id, first.id)
            )
            yield Diagnostic(
                course.folder, 1, "error", Code.URL_COLLISION, message, hint="Rename the folder."
            )
        units = catalogue.versions.get(course.id, {})
        yield from _check_outline(site.root, course, units)
        yield from _check_urls(units)
        editions = catalogue.editions.get(course.id, {}).values()
        sections = {section.id for edition in editions for section in edition.sections}
        sections |= {section.id for section in course.settings.sections or []}
        for summary in units.get(ASSESSMENTS, {}).values():
            for name, line in summary.checkpoints.items():
                if name and name not in sections:
                    hint = suggest(name, sections, "Give a section in course.yaml this id.")
                    message = f"No section has the id '{name}', so this checkpoint is left out."
                    yield Diagnostic(
                        summary.path,
                        line,
                        "warning",
                        Code.UNKNOWN_SECTION,
                        message,
                        f"checkpoints.{name}",
                        hint,
                    )


def _same_url(name: str, other: str) -> str:
    return f"'{name}' has the same URL as '{other}'" + (
        "." if name == other else " on hosts that ignore case."
    )


def _check_outline(root: str, course: Course, units: dict[str, Versions]) -> Iterator[Diagnostic]:
    if course.settings.sections is None:
        return

    @cache
    def document() -> Document:
        return load_course_settings(root, [course.settings_path])[1]

    def at_field(
        severity: Severity, code: Code, message: str, at: FieldPath, hint: str
    ) -> Diagnostic:
        return Diagnostic(
            course.settings_path,
            document().line_of(at),
            severity,
            code,
            message,
            field_name(at),
            hint,
        )

    listed, section_ids = set(), set()
    for number, section in enumerate(course.settings.sections):
        at: FieldPath = ("sections", number, "id")
        if section.id and section.id.casefold() in section_ids:
            yield at_field(
                "error",
                Code.DUPLICATE_ID,
                f"Two sections have the id '{section.id}'.",
                at,
                "Rename one.",
            )
        elif section.id and not is_safe_name(section.id):
            yield at_field(
                "error",
                Code.BAD_VALUE,
                f"'{section.id}' cannot be an id.",
                at,
                "Use letters, digits and hyphens.",
            )
        section_ids.add(section.id.casefold())
        for index, item in enumerate(section.lessons):
            lesson, at = listed_lesson(item).id, ("sections", number, "lessons", index)
            if lesson in listed:
                yield at_field(
                    "error",
                    Code.DUPLICATE_ID,
                    f"The lesson '{lesson}' is listed twice.",
                    at,
                    "Remove one.",
                )
            elif lesson not in course.units:
                hint = suggest(lesson, course.units, "Write the lesson, or take it off the list.")
                yield at_field(
                    "warning",
                    Code.UNKNOWN_LESSON,
                    f"No language has the lesson '{lesson}'.",
                    at,
                    hint,
                )
            listed.add(lesson)
    for lesson, versions in units.items():
        if lesson not in listed and lesson not in (GLOSSARY, ASSESSMENTS):
            message = f"'{lesson}' is in none of the course's sections, so it is published last."
            path = next(iter(versions.values())).path
            yield Diagnostic(
                path,
                1,
                "warning",
                Code.UNLISTED_LESSON,
                message,
                hint=f"List it in {course.settings_path}.",
            )


def _check_urls(units: dict[str, Versions]) -> Iterator[Diagnostic]:
    claims = [
        (lesson, lesson, next(iter(versions.values())).path, 1)
        for lesson, versions in units.items()
    ]
    for lesson, versions in units.items():
        aliases = {
            alias: (summary.path, line)
            for summary in versions.values()
            for alias, line in summary.aliases.items()
        }
        claims += [(alias, lesson, *place) for alias, place in aliases.items() if alias != lesson]
    taken: dict[str, str] = {}
    for name, lesson, path, line in claims:
        field, hint = (
            ("", "Rename the file.")
            if name == lesson and line == 1
            else ("aliases", _alias_hint(name, lesson, units))
        )
        if "-" in name.split("/")[:1] or "index.html" in name.casefold().split("/"):
            yield Diagnostic(
                path,
                line,
                "error",
                Code.URL_COLLISION,
                f"The name '{name}' is reserved.",
                field,
                hint,
            )
        elif name.casefold() in taken:
            yield Diagnostic(
                path,
                line,
                "error",
                Code.URL_COLLISION,
                _same_url(name, taken[name.casefold()]),
                field,
                hint,
            )
        taken[name.casefold()] = name


def _alias_hint(alias: str, lesson: str, units: dict[str, Versions]) -> str:
    """Files with the old name, all in languages that the lesson lacks, were left behind by a rename."""
    left_behind = units.get(alias, {})
    if not left_behind or left_behind.keys() & units[lesson].keys():
        return "Remove the alias."
    paths = ", ".join(summary.path for summary in left_behind.values())
    return f"Rename each translation to '{lesson}' as well: {paths}."
