"""coursegen vendor"""

import argparse
import sys
from pathlib import Path

from coursegen.cli.arguments import Commands, add_site, add_strict
from coursegen.cli.report import ProgressBar, plural, print_text
from coursegen.model.codes import Code
from coursegen.model.diagnostic import UsageError, has_errors


def add_command(commands: Commands) -> None:
    description = (
        "Puts the Python runtime, the editor and the packages that the site's code "
        "imports into vendor/, each verified by hash. "
        "From then on, the built site contacts no CDN."
    )
    parser = commands.add_parser(
        "vendor", help="make the site independent of the CDN", description=description
    )
    parser.add_argument(
        "--from",
        dest="folders",
        action="append",
        default=[],
        metavar="DIR",
        help="look first in this node_modules folder or Pyodide distribution; may be repeated",
    )
    network = parser.add_mutually_exclusive_group()
    network.add_argument("--cdn", metavar="URL", help="fetch the rest from this mirror of jsDelivr")
    network.add_argument("--offline", action="store_true", help="fetch nothing")
    add_strict(parser)
    add_site(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Fills the site's `vendor/`, and says what it holds and lacks."""
    from coursegen.model.runtime import CDN
    from coursegen.pipeline.build import Options, open_build
    from coursegen.practice.sources import Sources
    from coursegen.practice.trials import find_trials
    from coursegen.practice.vendor import vendor

    for folder in arguments.folders:
        if not Path(folder).is_dir():
            raise UsageError(f"--from: '{folder}' is not a folder.")
    cdn = None
    if not arguments.offline:
        cdn = (arguments.cdn or CDN).rstrip("/") + "/"
        if not cdn.startswith(("https://", "http://")) or not cdn.isascii():
            raise UsageError(f"--cdn: '{arguments.cdn}' is not an http or https address.")
    # As a preview, so that drafts and instructors' notes get their packages too.
    options = Options(shows_drafts=True, shows_instructor_notes=True)
    with (
        ProgressBar() as progress,
        open_build(arguments.site, options, progress) as build,
    ):
        target = Path(build.root, "vendor")
        sources = Sources([target, *map(Path, arguments.folders)], cdn)
        report = vendor(target, find_trials(build), sources)
        if has_errors(item for item in build.diagnostics if item.code != Code.VENDOR):
            print(
                "The site has errors, so some packages may have been overlooked. "
                "Run 'coursegen check'."
            )
    print_text(report.diagnostics, arguments.site, sys.stdout)
    for name, reason in report.missing.items():
        print(f"Missing {name}: {reason}.")
    packages = plural(len(report.wheels), "package")
    if report.wheels:
        names = ", ".join(f"{name} {wheel.version}" for name, wheel in report.wheels.items())
        packages += f" ({names})"
    size = f"{report.size / 1e6:.1f} MB"
    print(f"Vendored the runtime, the editor and {packages} into {target}: {size}.")
    return int(has_errors(report.diagnostics, strict=arguments.strict))
