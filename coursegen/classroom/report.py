"""From the files that a teacher names to the report on disk."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from coursegen.classroom import spreadsheet
from coursegen.classroom.export import Export, one_line, read_export
from coursegen.classroom.files import Unusable, handed_files
from coursegen.classroom.learners import Learner, learners_of
from coursegen.classroom.page import page
from coursegen.classroom.results import Results, results_of
from coursegen.classroom.syllabus import Syllabus, from_exports, from_site
from coursegen.classroom.wording import Wording
from coursegen.load.typed_language import typed_language
from coursegen.model.diagnostic import UsageError, suggest
from coursegen.model.paths import MANIFEST
from coursegen.model.records import SiteRecord
from coursegen.model.site import Language
from coursegen.pipeline.build import Build
from coursegen.publish.single_file import refuse_unless_ours, write_file
from coursegen.render.strings import Strings, catalogue_paths
from coursegen.render.theme import Theme, find_theme

_SUFFIXES = (".html", ".htm", ".csv")
_MOST_CELLS = 1_000_000
_BYTES_THAT_HOLD_THE_MARK = 1000


class Received(NamedTuple):
    """The files that could be read, and why each of the others could not."""

    exports: list[Export]
    skipped: dict[str, str]


class Report(NamedTuple):
    """What was written."""

    learners: list[Learner]
    courses: list[Results]


def receive(paths: list[Path], output: Path) -> Received:
    """Reads the files, once it is clear that the report may go to `output`."""
    _check_output(output)
    received = Received([], {})
    with ExitStack() as zips:
        for file in handed_files(paths, output, zips):
            try:
                received.exports.append(read_export(file))
            except Unusable as reason:
                received.skipped[str(file.path)] = str(reason)
    return received


def _check_output(output: Path) -> None:
    if output.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"-o: {output} must end in .html or .csv.")
    for folder in output.resolve().parents:
        if (folder / MANIFEST).exists():
            raise UsageError(
                f"Learners' names and results would be published with the site in {folder}. "
                "Choose another place with -o."
            )
    refuse_unless_ours(output, _is_report)
    is_earlier_spreadsheet = output.suffix.lower() == ".csv" and output.exists()
    if is_earlier_spreadsheet and not spreadsheet.is_unedited(output.read_bytes()):
        raise UsageError(
            f"{output} has been edited since it was written. "
            "Move it away, or choose another place with -o."
        )


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return spreadsheet.MARK.encode() in file.read(_BYTES_THAT_HOLD_THE_MARK)


def write_report(
    received: Received, output: Path, build: Build | None, course: str | None, lang: str | None
) -> Report:
    """Without a `build`, lessons and questions go by their ids."""
    # Not the site's theme: a report looks the same wherever it is made.
    theme = find_theme(os.devnull, SiteRecord(), {}, lambda path: "")
    language = _language(build, lang, theme)
    learners = learners_of(received.exports)
    courses = list(_results(learners, build, course, language))
    words = Wording(Strings(theme, language))
    skipped = [one_line(path) for path in received.skipped]
    if output.suffix.lower() == ".csv":
        write_file(output, spreadsheet.spreadsheet(courses, skipped, words))
    else:
        write_file(output, page(courses, skipped, words, language, theme))
    return Report(learners, courses)


def _language(build: Build | None, lang: str | None, theme: Theme) -> Language:
    """By default the site's first. A teacher may also choose one that only the interface has."""
    languages = build.site.languages if build else {}
    language = typed_language(lang or next(iter(languages), "en"), languages)
    if language.code in languages:
        return languages[language.code]
    if language.code.partition("-")[0] != "en" and not catalogue_paths(theme, language):
        raise UsageError(f"--lang: neither the site nor coursegen has words in '{lang}'.")
    return language


def _results(
    learners: list[Learner], build: Build | None, course: str | None, language: Language
) -> Iterator[Results]:
    """The course that most have started comes first, and lists those who have not as well."""
    takers: dict[str, list[Learner]] = {}
    for learner in learners:
        for name in learner.courses:
            takers.setdefault(name, []).append(learner)
    names = sorted(takers, key=lambda name: (-len(takers[name]), name))
    if not names:
        raise UsageError("These files hold no progress in any course.")
    if course is not None:
        if course not in takers:
            others = f"They have: {one_line(', '.join(names))}."
            raise UsageError(f"No file has the course '{course}'. {suggest(course, names, others)}")
        names = [course]
    takers[names[0]] = learners
    for name in names:
        yield results_of(_syllabus(name, takers[name], build, language), takers[name])


def _syllabus(
    course: str, learners: list[Learner], build: Build | None, language: Language
) -> Syllabus:
    if build and course in build.catalogue.courses:
        return build.retry_on_cache_loss(lambda: from_site(build, course, language.code))
    entries = (item for learner in learners for item in learner.courses.get(course, {}).items())
    syllabus = from_exports(course, entries)
    if len(learners) * sum(1 + len(part.exercises) for part in syllabus.parts) > _MOST_CELLS:
        raise UsageError(
            f"These files name too many lessons of {syllabus.title.text} for one table. "
            "Name its site with --site, or fewer files."
        )
    return syllabus
