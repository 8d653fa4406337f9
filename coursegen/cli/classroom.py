"""coursegen report"""

import argparse
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from coursegen.cli.arguments import Commands
from coursegen.cli.report import ProgressBar, plural, printable

if TYPE_CHECKING:
    from coursegen.classroom.report import Received, Report


def add_command(commands: Commands) -> None:
    description = "Makes one table of a class from the progress files that its learners exported."
    parser = commands.add_parser("report", help="show how a class did", description=description)
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="an export, or a folder or zip of them"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("report.html"),
        metavar="FILE",
        help="ends in .html or .csv (default: report.html)",
    )
    parser.add_argument("--course", help="its id (default: every course in the files)")
    parser.add_argument("--lang", metavar="TAG", help="the language (default: the site's first)")
    parser.add_argument(
        "--site", metavar="DIR", help="for titles and questions' words (default: . if it is a site)"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """A file that cannot be read fails the command only if all are so."""
    from coursegen.classroom.report import receive, write_report
    from coursegen.pipeline.build import Options, open_build

    received = receive(arguments.files, arguments.output)
    _print_faults(received)
    if not received.exports:
        print("There is no progress file among these. Nothing was written.", file=sys.stderr)
        return 1
    site = arguments.site
    if site is None and Path("courses").is_dir():
        site = "."
    with ExitStack() as stack:
        build = None
        if site is not None:
            progress = stack.enter_context(ProgressBar())
            build = stack.enter_context(open_build(site, Options(), progress))
        report = write_report(received, arguments.output, build, arguments.course, arguments.lang)
    _print_notes(report)
    learners = plural(len(report.learners), "learner")
    summary = f"Wrote {arguments.output}: {learners} from {plural(len(received.exports), 'file')}"
    if received.skipped:
        summary += f"; {len(received.skipped):,} skipped"
    print(f"{summary}. The results are self-reported.")
    return 0


def _warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _print_faults(received: "Received") -> None:
    for path, reason in received.skipped.items():
        _warn(f"Skipped {path}: {reason}")
    for export in received.exports:
        if export.damaged:
            _warn(f"Skipped {plural(export.damaged, 'damaged item')} in {export.path}.")


def _print_notes(report: "Report") -> None:
    for name, count in Counter(learner.name for learner in report.learners).items():
        if count > 1:
            _warn(f"{count} rows are called {name}: they are different learners or browsers.")
    for results in report.courses:
        if left_out := sum(row.left_out for row in results.rows):
            _warn(
                f"Left out {plural(left_out, 'answer')} to questions that the published lessons "
                f"of {results.syllabus.title.text} no longer have."
            )
    unknown = [each.syllabus.title.text for each in report.courses if not each.syllabus.is_whole]
    if unknown:
        _warn(f"For the titles and questions of {', '.join(unknown)}, name its site with --site.")
