"""coursegen check"""

import argparse
import sys
from pathlib import Path

from coursegen.cli.arguments import Commands, add_site, add_strict, positive
from coursegen.cli.report import ProgressBar, plural, print_github, print_json, print_text, tally
from coursegen.model.diagnostic import Diagnostic, UsageError


def add_command(commands: Commands) -> None:
    description = "Validates the site and the links of its pages, without writing it."
    parser = commands.add_parser("check", help="validate the site", description=description)
    add_strict(parser)
    parser.add_argument(
        "--run",
        dest="runs_code",
        action="store_true",
        help="also run solutions, starters and run blocks. "
        "They run as you, with your files and network: "
        "this is no sandbox, so use it only on content that you trust",
    )
    parser.add_argument(
        "--python", metavar="PATH", help="run Python and SQL on this CPython, and not in Pyodide"
    )
    parser.add_argument(
        "--time-limit",
        type=positive,
        metavar="SECONDS",
        help="for each Python or SQL program (default: a learner's)",
    )
    parser.add_argument(
        "--format", choices=("text", "json", "github"), default="text", help="how to report"
    )
    parser.add_argument(
        "--all", action="store_true", help="list every warning, even where one code has many"
    )
    add_site(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Checks the site, and with `--run` its programs too."""
    from coursegen.check.site import check_site, checked_folder
    from coursegen.pipeline.build import Options, open_build
    from coursegen.pipeline.workers import core_count
    from coursegen.targets.site import SITE

    if arguments.runs_code:
        from coursegen.practice.children import find_python
        from coursegen.practice.prove import prove
        from coursegen.practice.runtimes import Runtimes
        from coursegen.practice.trials import find_trials

        python = find_python(arguments.python)
    elif arguments.python or arguments.time_limit:
        raise UsageError("--python and --time-limit do nothing without --run.")
    summary = []
    options = Options(
        strict=arguments.strict, jobs=core_count(), shows_instructor_notes=True, likely_target=SITE
    )
    with ProgressBar() as progress, open_build(arguments.site, options, progress) as build:
        if arguments.runs_code:
            trials = find_trials(build)
        pages = check_site(build).pages
        if arguments.runs_code and pages:
            runtimes = Runtimes(build, Path(checked_folder(build)), python, arguments.time_limit)
            summary += prove(build, trials, runtimes, progress).lines()
        elif arguments.runs_code:
            summary.append("No code was run, because the site does not build.")
        result = build.result()
    checked = plural(pages, "page") if pages else "the site"
    summary.append(f"Checked {checked} in {result.seconds:.2f} s: {tally(result.diagnostics)}.")
    _report(arguments, result.diagnostics, "\n".join(summary))
    return int(not result.ok)


def _report(arguments: argparse.Namespace, diagnostics: list[Diagnostic], summary: str) -> None:
    """A format for programs has the standard output to itself."""
    if arguments.format == "text":
        print_text(diagnostics, arguments.site, sys.stdout, in_full=arguments.all)
        print(summary)
        return
    if arguments.format == "json":
        print_json(diagnostics)
    else:
        print_github(diagnostics, arguments.site)
    print(summary, file=sys.stderr)
