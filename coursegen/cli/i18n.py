"""coursegen i18n status | accept | export | import | translate"""

import argparse
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING
from unicodedata import normalize

from coursegen.cli import translate
from coursegen.cli.arguments import Commands, Intermixed, add_site
from coursegen.cli.report import plural, print_text, printable
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors

if TYPE_CHECKING:
    from coursegen.translation.importing import Import
    from coursegen.translation.originals import CourseWork

    Action = Callable[[argparse.Namespace, list[CourseWork], list[Diagnostic]], int]


_NAMES_HELP = (
    "lessons, as LESSON, COURSE/LESSON or COURSE (default: all); "
    "then the site's folder (default: .)"
)


def add_command(commands: Commands) -> None:
    description = "Keeps translations in step with their sources."
    parser = commands.add_parser(
        "i18n", help="track, export and import translations", description=description
    )
    actions = parser.add_subparsers(
        title="actions", metavar="ACTION", required=True, parser_class=Intermixed
    )
    _declare_status(actions.add_parser("status", help="show what is missing or outdated"))
    _declare_accept(actions.add_parser("accept", help="record translations as current"))
    _declare_export(actions.add_parser("export", help="write a PO file"))
    _declare_import(actions.add_parser("import", help="write lesson files from a PO file"))
    drafting = actions.add_parser("translate", help="draft what is missing with a language model")
    translate.declare(drafting)
    _takes_names(drafting, translate.translate)


def _declare_status(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "json", "markdown", "html"), default="table")
    parser.add_argument("--strict", action="store_true", help="fail if a translation is outdated")
    parser.add_argument("--lang", metavar="TAG", help="only this language")
    _takes_names(parser, _status)


def _declare_accept(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="TAG", help="only this language")
    parser.add_argument(
        "--force",
        action="store_true",
        help="also accept outdated translations that are not named, and those unlike their source",
    )
    _takes_names(parser, _accept)


def _declare_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", metavar="TAG", required=True, help="the language to translate into"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="the PO file to write"
    )
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace a file that holds translations not yet imported",
    )
    _takes_names(parser, _export)


def _declare_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the PO file to read")
    parser.add_argument(
        "--lang", metavar="TAG", help="its language (default: the one in its header)"
    )
    parser.add_argument(
        "--rebuild",
        action="store_true",
        help="drop a translation's text that lines up with no source",
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="in a conflict, take the PO file's words"
    )
    parser.add_argument("--verbose", action="store_true", help="list every skipped message")
    add_site(parser)
    parser.set_defaults(run=run, action=_import, names=[])


def _takes_names(parser: argparse.ArgumentParser, action: "Action") -> None:
    parser.add_argument("names", nargs="*", metavar="LESSON", help=_NAMES_HELP)
    parser.set_defaults(run=run, action=action, site=".")


def run(arguments: argparse.Namespace) -> int:
    """Opens the site's courses, runs the chosen action on them, and prints its diagnostics."""
    from coursegen.translation.originals import check_names, open_courses, taking_turn

    if arguments.names and _is_site(arguments.names[-1]):
        arguments.site = arguments.names.pop()
    arguments.names = [normalize("NFC", name) for name in arguments.names]
    diagnostics: list[Diagnostic] = []
    action: Action = arguments.action
    status = 1
    with ExitStack() as stack:
        if action in (_accept, _import):
            stack.enter_context(taking_turn(arguments.site))
        courses = open_courses(arguments.site, diagnostics)
        check_names(courses, arguments.names)
        if courses:
            status = action(arguments, courses, diagnostics)
    sys.stdout.flush()
    print_text(sorted(set(diagnostics)), arguments.site, sys.stderr)
    return status or int(has_errors(diagnostics))


def _is_site(name: str) -> bool:
    """Whether a command's last name is a site's folder, rather than a lesson or a course."""
    return os.path.isdir(os.path.join(name, "courses")) or os.path.isabs(name)


def _status(arguments: argparse.Namespace, courses: "list[CourseWork]", _: list[Diagnostic]) -> int:
    from coursegen.translation.originals import chosen_languages
    from coursegen.translation.status import find_status
    from coursegen.translation.status_formats import FORMATS

    languages = chosen_languages(courses[0].site, arguments.lang)
    statuses = find_status(courses, languages, arguments.names)
    text = FORMATS[arguments.format](statuses)
    if arguments.format != "json":
        text = "\n".join(map(printable, text.split("\n")))
    print(text)
    return int(arguments.strict and any(status.changes for status in statuses))


def _accept(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.translation.accepting import Acceptance
    from coursegen.translation.originals import chosen_languages

    languages = chosen_languages(courses[0].site, arguments.lang)
    acceptance = Acceptance(languages, arguments.names, diagnostics, arguments.force)
    if acceptance.run(courses):
        print(f"Accepted {plural(acceptance.count, 'translation')}.")
    else:
        print("Nothing was recorded.")
    return 0


def _export(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.load.typed_language import typed_language
    from coursegen.translation.exporting import export_po

    lang = typed_language(arguments.lang, courses[0].site.languages).code
    done = export_po(courses, lang, arguments.names, arguments.output, force=arguments.force)
    counts = (
        f"{done.translated:,} translated, {done.fuzzy:,} fuzzy, {done.untranslated:,} untranslated"
    )
    print(f"Wrote {plural(sum(done), 'message')} to {arguments.output}: {counts}.")
    return 0


def _import(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.load.typed_language import typed_language
    from coursegen.model.document import Unreadable
    from coursegen.translation.importing import Import
    from coursegen.translation.merging import ImportOptions
    from coursegen.translation.po import read_po_file
    from coursegen.translation.returned_language import returned_language

    shown = _from_site(arguments.file, arguments.site)
    try:
        po = read_po_file(arguments.file)
    except Unreadable as fault:
        diagnostics.append(
            Diagnostic(shown, fault.line, "error", fault.code, fault.message, hint=fault.hint)
        )
        return 1
    tag = arguments.lang or returned_language(po, courses[0].site)
    if not tag:
        raise UsageError(f"{arguments.file} has no Language in its header. Pass --lang.")
    lang = typed_language(tag, courses[0].site.languages).code
    options = ImportOptions(lang, shown, po.export_id, arguments.rebuild, arguments.overwrite)
    job = Import(po, options, diagnostics, arguments.verbose)
    job.run(courses)
    translate.print_written(job.done, arguments.site)
    _print_summary(job)
    return 0


def _from_site(path: str, site: str) -> str:
    try:
        return os.path.relpath(path, site)
    except ValueError:  # on Windows, it is on another drive
        return os.path.abspath(path)


def _print_summary(job: "Import") -> None:
    from coursegen.model.codes import Code

    messages = job.po.messages.values()
    foreign = [each for each in messages if each.is_reviewed and not each.has_our_context]
    if foreign:
        matched = sum(message.line in job.done.placed for message in foreign)
        print(f"Matched {matched:,} of {plural(len(foreign), 'translated message')} by text.")
    skipped = {
        "fuzzy": sum(message.is_fuzzy for message in messages),
        "in conflict": job.faults[Code.NEWER_EDIT],
        "broken": job.faults[Code.BROKEN_MESSAGE],
        "with no source": job.unplaced,
    }
    summary = f"Imported {plural(job.done.updated, 'message')}"
    counts = [f"{count:,} {reason}" for reason, count in skipped.items() if count]
    if counts:
        summary += f", and skipped {', '.join(counts)}"
    print(f"{summary}.")
    if job.unlisted:
        print(f"To list {plural(job.unlisted, 'more problem')}, pass --verbose.")
