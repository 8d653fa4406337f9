"""coursegen export"""

import argparse
import sys
from pathlib import Path

from coursegen.cli.arguments import Commands, add_site, add_strict
from coursegen.cli.report import ProgressBar, plural, print_text, tally


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("export", help="write a SCORM package, or JSON Schemas")
    formats = parser.add_subparsers(title="formats", metavar="FORMAT", required=True)
    description = "Writes one course in one language as a SCORM 1.2 package, for an LMS."
    scorm = formats.add_parser("scorm", help="a course, for an LMS", description=description)
    scorm.add_argument("--course", help="its id (default: the site's only course)")
    scorm.add_argument("--lang", metavar="TAG", help="the language (default: the course's source)")
    scorm.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE.zip", help="where to write it"
    )
    add_strict(scorm)
    add_site(scorm)
    scorm.set_defaults(run=run_scorm)
    schemas = formats.add_parser("schemas", help="JSON Schemas, for editors")
    schemas.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="where to (default: schemas/ in the site)"
    )
    add_site(schemas)
    schemas.set_defaults(run=run_schemas)


def run_scorm(arguments: argparse.Namespace) -> int:
    from coursegen.pipeline.build import Options, open_build
    from coursegen.pipeline.workers import core_count
    from coursegen.targets.scorm.export import export_scorm

    options = Options(strict=arguments.strict, jobs=core_count())
    with ProgressBar() as progress, open_build(arguments.site, options, progress) as build:
        result = build.retry_on_cache_loss(
            lambda: export_scorm(build, arguments.course, arguments.lang, arguments.output)
        )
    print_text(result.diagnostics, arguments.site, sys.stderr, in_full=False)
    problems = tally(result.diagnostics)
    if result.output is None:
        print(f"Export failed: {problems}. Nothing was written.", file=sys.stderr)
        return 1
    size = f"{result.output.stat().st_size / 1000:,.0f} kB"
    print(f"Exported {plural(result.pages, 'page')} into {result.output} ({size}): {problems}.")
    return 0


def run_schemas(arguments: argparse.Namespace) -> int:
    from coursegen.scaffold.schemas import FOLDER, write_schemas

    folder = arguments.output or Path(arguments.site, FOLDER)
    write_schemas(folder)
    print(f"Wrote the schemas into {folder}.")
    return 0
