"""coursegen import"""

import argparse
import shlex

from coursegen.cli.arguments import Commands, add_site


def add_command(commands: Commands) -> None:
    description = (
        "Turns a course made with another tool into ordinary coursegen files, and starts the site "
        "if there is none. It runs nothing of the source, and changes nothing there."
    )
    parser = commands.add_parser(
        "import", help="bring over a course from another tool", description=description
    )
    parser.add_argument(
        "source", metavar="SOURCE", help="the folder that holds the course and all that it includes"
    )
    add_site(parser)
    parser.add_argument("--course", metavar="ID", help="the course's id (default: from its title)")
    parser.add_argument(
        "--from",
        dest="format",
        metavar="FORMAT",
        help="such as mkdocs or mdbook (default: the one that SOURCE is in)",
    )
    parser.add_argument(
        "--old-url", metavar="URL", help="where the course was published, for links that leave it"
    )
    parser.add_argument("--force", action="store_true", help="write over the course's files")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Lists what could not be converted, and ends with what came over."""
    from coursegen.importing.report import SHOWN_OF_A_KIND
    from coursegen.importing.run import Choices, import_course

    choices = Choices(arguments.course, arguments.format, arguments.old_url, arguments.force)
    imported = import_course(arguments.source, arguments.site, choices)
    report = imported.report
    if report.losses:
        print(report.listing(SHOWN_OF_A_KIND), end="\n\n")
    print(f"Imported {arguments.source} ({imported.format}) as {imported.folder}:")
    counts = report.counts
    print(f"  Languages: {len(imported.languages)} ({', '.join(imported.languages)})")
    print(f"  Lessons: {counts['lesson']}")
    print(
        f"  Translations: {counts['translation']} "
        f"({counts['tracked translation']} tracked, {counts['translation behind']} behind)"
    )
    print(f"  Questions: {counts['question']}")
    print(f"  Assets: {counts['asset']}")
    for kind, losses in sorted(report.losses.items()):
        print(f"  {kind}: {len(losses)}")
    print()
    for note in report.notes:
        print(note)
    print(f"To preview it, run: coursegen serve --watch {shlex.quote(arguments.site)}")
    return 0
