"""coursegen export"""

import argparse
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from coursegen.cli.arguments import Commands, add_site, add_strict
from coursegen.cli.report import ProgressBar, plural, print_text, tally
from coursegen.model.diagnostic import UsageError


class _Format(NamedTuple):
    """A file of one course in one language. `export` in `targets/NAME/export.py` writes it."""

    name: str
    suffix: str
    summary: str
    description: str
    counted: str  # what the result's `pages` counts
    is_for_lms: bool = False


_FORMATS = (
    _Format(
        name="scorm",
        suffix="zip",
        summary="a course, for an LMS",
        description="Writes one course in one language as a SCORM 1.2 package, for an LMS.",
        counted="page",
        is_for_lms=True,
    ),
    _Format(
        name="moodle",
        suffix="xml",
        summary="a course's questions, for Moodle",
        description="Writes one course's questions in one language as a Moodle XML bank.",
        counted="question",
        is_for_lms=True,
    ),
    _Format(
        name="epub",
        suffix="epub",
        summary="a course, as an e-book",
        description="Writes one course in one language as an EPUB 3 book.",
        counted="lesson",
    ),
)


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("export", help="write a course as one file, or JSON Schemas")
    formats = parser.add_subparsers(title="formats", metavar="FORMAT", required=True)
    for each in _FORMATS:
        _add_format(formats, each)
    schemas = formats.add_parser("schemas", help="JSON Schemas, for editors")
    schemas.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="where to (default: schemas/ in the site)"
    )
    add_site(schemas)
    schemas.set_defaults(run=run_schemas)


def _add_format(formats: Commands, form: _Format) -> None:
    parser = formats.add_parser(form.name, help=form.summary, description=form.description)
    parser.add_argument("--course", help="its id (default: the site's only course)")
    parser.add_argument("--lang", metavar="TAG", help="the language (default: the course's source)")
    file = f"FILE.{form.suffix}"
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar=file, help="where to write it"
    )
    add_strict(parser)
    add_site(parser)
    parser.set_defaults(run=partial(_run_export, form))


def _run_export(form: _Format, arguments: argparse.Namespace) -> int:
    from coursegen.pipeline.build import Options, open_build
    from coursegen.pipeline.workers import core_count

    # An LMS or an e-reader goes by the ending, and -o course.pdf must not seem to have worked.
    if arguments.output.suffix.lower() != f".{form.suffix}":
        raise UsageError(f"-o: {arguments.output} must be a file that ends in .{form.suffix}.")
    export = import_module(f"coursegen.targets.{form.name}.export").export
    options = Options(strict=arguments.strict, jobs=core_count(), is_for_lms=form.is_for_lms)
    with ProgressBar() as progress, open_build(arguments.site, options, progress) as build:
        result = build.retry_on_cache_loss(
            lambda: export(build, arguments.course, arguments.lang, arguments.output)
        )
    print_text(result.diagnostics, arguments.site, sys.stderr, in_full=False)
    problems = tally(result.diagnostics)
    if result.output is None:
        print(f"Export failed: {problems}. Nothing was written.", file=sys.stderr)
        return 1
    size = f"{result.output.stat().st_size / 1000:,.0f} kB"
    count = plural(result.pages, form.counted)
    print(f"Exported {count} into {result.output} ({size}): {problems}.")
    return 0


def run_schemas(arguments: argparse.Namespace) -> int:
    from coursegen.scaffold.schemas import FOLDER, write_schemas

    folder = arguments.output or Path(arguments.site, FOLDER)
    write_schemas(folder)
    print(f"Wrote the schemas into {folder}.")
    return 0
