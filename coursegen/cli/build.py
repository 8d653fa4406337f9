"""coursegen build"""

import argparse
import os
import sys

from coursegen.cli.arguments import Commands, add_site, add_strict, positive
from coursegen.cli.report import ProgressBar, plural, print_text, tally


def add_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "build",
        help="write the site",
        description="Writes the site. Runs no lesson code and uses no network.",
    )
    parser.add_argument(
        "-o", "--output", metavar="DIR", help="where to write it (default: output/ in the site)"
    )
    parser.add_argument(
        "--base-url", metavar="URL", help="the address that it will have, in place of baseUrl"
    )
    parser.add_argument(
        "--instructor", action="store_true", help="include the ':::instructor' notes"
    )
    add_strict(parser)
    parser.add_argument(
        "--no-cache", action="store_true", help="neither read nor write .coursegen/"
    )
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="worker processes (default: one for each core)"
    )
    add_site(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Builds the site, and prints its diagnostics and a summary."""
    from coursegen.pipeline.build import Options
    from coursegen.pipeline.workers import core_count
    from coursegen.targets.site.build import build_site

    jobs = arguments.jobs or core_count()
    options = Options(
        base_url=arguments.base_url,
        strict=arguments.strict,
        use_cache=not arguments.no_cache,
        jobs=jobs,
        shows_instructor_notes=arguments.instructor,
    )
    with ProgressBar() as progress:
        result = build_site(arguments.site, arguments.output, options, progress)
    print_text(result.diagnostics, arguments.site, sys.stderr, in_full=False)
    problems = tally(result.diagnostics)
    if not result.ok or result.output is None:
        print(f"Build failed: {problems}. The output is as it was.", file=sys.stderr)
        return 1
    output = str(result.output)
    if result.output.is_relative_to(os.getcwd()):
        output = os.path.relpath(output)
    built = f"{plural(result.pages, 'page')} in {plural(result.languages, 'language')}"
    changes = f"{plural(result.written, 'file')} written, {result.removed:,} removed"
    print(f"Built {built} into {output} in {result.seconds:.2f} s: {changes}, {problems}.")
    return 0
