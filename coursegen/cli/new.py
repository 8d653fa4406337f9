"""coursegen new"""

import argparse
from pathlib import Path

from coursegen.cli.arguments import Commands, Intermixed, add_site


def add_command(commands: Commands) -> None:
    description = "Adds files to a site, and changes none that it has but translations.lock."
    parser = commands.add_parser(
        "new", help="add a course, lesson or translation", description=description
    )
    kinds = parser.add_subparsers(
        title="what to add", metavar="KIND", dest="kind", required=True, parser_class=Intermixed
    )
    course = kinds.add_parser("course", help="a course with one empty lesson")
    course.add_argument("name", metavar="COURSE", help="its id, such as python-basics")
    lesson = kinds.add_parser("lesson", help="an empty lesson")
    lesson.add_argument("name", metavar="COURSE/LESSON", help="such as python-basics/loops")
    for each, default in ((course, "the site's first"), (lesson, "the course's source")):
        each.add_argument("--title", help="its title (default: made from the id)")
        each.add_argument("--lang", metavar="TAG", help=f"its language (default: {default})")
    translation = kinds.add_parser("translation", help="a draft that holds the source's words")
    translation.add_argument(
        "name", metavar="COURSE[/LESSON]", help="one lesson, or all that the language lacks"
    )
    translation.add_argument(
        "--lang", metavar="TAG", required=True, help="the language to translate into"
    )
    for each in (course, lesson, translation):
        add_site(each)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Creates all of the new files, or none."""
    from coursegen.translation.originals import taking_turn

    with taking_turn(arguments.site):
        return _create(arguments)


def _create(arguments: argparse.Namespace) -> int:
    from coursegen.scaffold.additions import new_course, new_lesson, new_translation, open_site
    from coursegen.scaffold.files import create_files

    site = open_site(arguments.site)
    if arguments.kind == "course":
        addition = new_course(site, arguments.name, arguments.title, arguments.lang)
    elif arguments.kind == "lesson":
        addition = new_lesson(site, arguments.name, arguments.title, arguments.lang)
    else:
        addition = new_translation(site, arguments.name, arguments.lang)
    root = Path(arguments.site)
    create_files(root, addition.files)
    for path in addition.files:
        print(f"Created {root / path}")
    if arguments.kind == "translation":
        _record(arguments.site, list(addition.files))
    for note in addition.notes:
        print(note)
    return 0


def _record(site: str, drafts: list[str]) -> None:
    """So that the drafts inherit their answers, until the source changes."""
    from coursegen.translation.accepting import record_drafts
    from coursegen.translation.originals import open_courses

    locks = record_drafts(open_courses(site, []), drafts)
    for path in locks:
        print(f"Recorded the source in {Path(site, path)}")
    if not locks:
        print("The source was not recorded. Once this is translated, run 'coursegen i18n accept'.")
