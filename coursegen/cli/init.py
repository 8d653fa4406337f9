"""coursegen init"""

import argparse
import shlex
from pathlib import Path

from coursegen.cli.arguments import Commands

_LAST_STEP = {
    "github": (
        'To publish, push it to GitHub and set Settings > Pages > Source to "GitHub Actions".'
    ),
    "gitlab": "To publish, push it to GitLab.",
    "none": "To publish, run 'coursegen build' and upload output/.",
}


def add_command(commands: Commands) -> None:
    description = (
        "Starts a small working site, with a workflow that publishes it. Overwrites nothing."
    )
    parser = commands.add_parser("init", help="start a site", description=description)
    parser.add_argument(
        "--languages", default="en", metavar="TAGS", help="such as en,ar,pt-BR (default: en)"
    )
    parser.add_argument("--title", help="the site's title")
    parser.add_argument(
        "--ci",
        choices=list(_LAST_STEP),
        help="the workflow (default: github); a site that exists gets only this",
    )
    parser.add_argument(
        "--install-from",
        metavar="URL",
        help="where the workflow gets coursegen: "
        "a URL for pip, or 'wheel' to keep a copy in the site "
        "(default: the https URL that this one came from, or else a wheel)",
    )
    parser.add_argument(
        "site", nargs="?", default=".", metavar="DIR", help="the folder to start it in (default: .)"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Starts the site, lists its files, and says what to do next."""
    from coursegen.scaffold.site_files import has_settings
    from coursegen.scaffold.starter_site import add_workflow, start_site

    ci = arguments.ci or "github"
    if arguments.ci in ("github", "gitlab") and has_settings(Path(arguments.site)):
        started = add_workflow(arguments.site, ci, arguments.install_from)
        print(f"Added a workflow to the site in {arguments.site}:")
    else:
        tags = [tag.strip() for tag in arguments.languages.split(",")]
        started = start_site(arguments.site, tags, arguments.title, ci, arguments.install_from)
        print(f"Started a site in {arguments.site}:")
    for path in started.created:
        print(f"  {path}")
    print()
    for note in started.notes:
        print(note)
    print(f"To preview it, run: coursegen serve --watch {shlex.quote(arguments.site)}")
    print(_LAST_STEP[ci])
    return 0
