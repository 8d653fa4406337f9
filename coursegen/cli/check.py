"""coursegen check"""

import argparse
import sys

from coursegen.cli.arguments import Commands, add_site, add_strict
from coursegen.cli.report import ProgressBar, plural, print_github, print_json, print_text, tally


def add_command(commands: Commands) -> None:
    description = "Validates the site and the links of its pages, without writing it."
    parser = commands.add_parser("check", help="validate the site", description=description)
    add_strict(parser)
    parser.add_argument("--format", choices=("text", "json", "github"), default="text", help="how to report")
    add_site(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from coursegen.pipeline.build import Options, open_build
    from coursegen.pipeline.check import check_site
    from coursegen.pipeline.workers import core_count

    options = Options(strict=arguments.strict, jobs=core_count())
    with ProgressBar() as progress, open_build(arguments.site, options, progress) as build:
        pages = check_site(build).pages
        result = build.result()
    if arguments.format == "json":
        print_json(result.diagnostics)
    elif arguments.format == "github":
        print_github(result.diagnostics, arguments.site)
    else:
        print_text(result.diagnostics, arguments.site, sys.stdout)
    summary = f"Checked {plural(pages, 'page') if pages else 'the site'} in {result.seconds:.2f} s: {tally(result.diagnostics)}."
    print(summary, file=sys.stdout if arguments.format == "text" else sys.stderr)
    return 0 if result.ok else 1
