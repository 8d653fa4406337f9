"""From a compiled site to a package on disk."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from coursegen.load.languages import language_code
from coursegen.model.catalogue import Catalogue, Edition
from coursegen.model.codes import Code
from coursegen.model.diagnostic import UsageError, suggest
from coursegen.pipeline.build import Build, BuildResult
from coursegen.publish.archive import zip_bytes
from coursegen.publish.single_file import refuse_unless_ours, write_file
from coursegen.render.jobs import ThemeFault
from coursegen.scorm.contents import package_files
from coursegen.scorm.links import PackageLinks
from coursegen.scorm.manifest import IDENTIFIER_PREFIX, MANIFEST, manifest


def export_scorm(build: Build, course: str | None, lang: str | None, target: Path) -> BuildResult:
    """The result's `output` is None if nothing was written."""
    refuse_unless_ours(target, _is_package)
    build.diagnostics = [item for item in build.diagnostics if item.code != Code.NO_BASE_URL]
    if not build.ok:
        return build.result()
    edition = _edition(build.catalogue, course, lang)
    links = PackageLinks(build.catalogue, edition)
    try:
        files = package_files(build, edition, links)
    except ThemeFault as fault:
        build.diagnostics.append(fault.diagnostic)
        return build.result()
    build.diagnostics += links.notes
    write_file(target, zip_bytes(files | {MANIFEST: manifest(edition, sorted(files))}))
    return replace(
        build.result(), output=target, pages=sum(path.endswith("/index.html") for path in files)
    )


def _edition(catalogue: Catalogue, course: str | None, lang: str | None) -> Edition:
    courses = catalogue.editions
    choices = f"The published courses are: {', '.join(courses) or 'none'}."
    if course is None and len(courses) != 1:
        raise UsageError(f"Choose a course with --course. {choices}")
    if course is not None and course not in courses:
        raise UsageError(f"There is no course '{course}'. {suggest(course, courses, choices)}")
    editions = courses[course or next(iter(courses))]
    first = next(iter(editions.values()))
    edition = (
        editions.get(first.source, first) if lang is None else editions.get(language_code(lang))
    )
    if edition is None:
        raise UsageError(
            f"{first.id} is not published in '{lang}'. Its languages are: {', '.join(editions)}."
        )
    return edition


def _is_package(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return f'identifier="{IDENTIFIER_PREFIX}'.encode() in archive.read(MANIFEST)
    except (BadZipFile, KeyError):
        return False
