"""coursegen i18n status | accept | export | import"""

import argparse
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING
from unicodedata import normalize

from coursegen.cli.arguments import Commands, Intermixed, add_site
from coursegen.cli.report import plural, print_text, printable
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors

if TYPE_CHECKING:
    from coursegen.translation.originals import CourseWork

    Action = Callable[[argparse.Namespace, list[CourseWork], list[Diagnostic]], int]


def add_command(commands: Commands) -> None:
    description = "Keeps translations in step with their sources."
    parser = commands.add_parser(
        "i18n", help="track, export and import translations", description=description
    )
    actions = parser.add_subparsers(
        title="actions", metavar="ACTION", required=True, parser_class=Intermixed
    )
    status = actions.add_parser("status", help="show what is missing or outdated")
    status.add_argument("--format", choices=("table", "json", "markdown", "html"), default="table")
    status.add_argument("--strict", action="store_true", help="fail if a translation is outdated")
    accept = actions.add_parser("accept", help="record translations as current")
    for each in (status, accept):
        each.add_argument("--lang", metavar="TAG", help="only this language")
    export = actions.add_parser("export", help="write a PO file")
    export.add_argument(
        "--lang", metavar="TAG", required=True, help="the language to translate into"
    )
    export.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="the PO file to write"
    )
    export.add_argument(
        "--force",
        action="store_true",
        help="replace a file that holds translations not yet imported",
    )
    for each, action in ((status, _status), (accept, _accept), (export, _export)):
        names = "lessons, as LESSON, COURSE/LESSON or COURSE (default: all); then the site's folder (default: .)"
        each.add_argument("names", nargs="*", metavar="LESSON", help=names)
        each.set_defaults(run=run, action=action, site=".")
    load = actions.add_parser("import", help="write lesson files from a PO file")
    load.add_argument("file", metavar="FILE", help="the PO file to read")
    load.add_argument("--lang", metavar="TAG", help="its language (default: the one in its header)")
    load.add_argument(
        "--rebuild",
        action="store_true",
        help="drop a translation's text that lines up with no source",
    )
    add_site(load)
    load.set_defaults(run=run, action=_import, names=[])


def run(arguments: argparse.Namespace) -> int:
    from coursegen.translation.originals import check_names, open_courses

    names = arguments.names
    if names and (os.path.isdir(os.path.join(names[-1], "courses")) or os.path.isabs(names[-1])):
        arguments.site = names.pop()
    arguments.names = [normalize("NFC", name) for name in names]
    diagnostics: list[Diagnostic] = []
    courses = open_courses(arguments.site, diagnostics)
    check_names(courses, arguments.names)
    action: Action = arguments.action
    status = action(arguments, courses, diagnostics) if courses else 1
    sys.stdout.flush()
    print_text(sorted(set(diagnostics)), arguments.site, sys.stderr)
    return status or int(has_errors(diagnostics))


def _status(arguments: argparse.Namespace, courses: "list[CourseWork]", _: list[Diagnostic]) -> int:
    from coursegen.translation.originals import chosen_languages
    from coursegen.translation.status import find_status
    from coursegen.translation.status_formats import FORMATS

    statuses = find_status(
        courses, chosen_languages(courses[0].site, arguments.lang), arguments.names
    )
    text = FORMATS[arguments.format](statuses)
    print(text if arguments.format == "json" else "\n".join(map(printable, text.split("\n"))))
    return int(arguments.strict and any(status.changes for status in statuses))


def _accept(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.translation.accepting import accept
    from coursegen.translation.originals import chosen_languages

    count = accept(
        courses, chosen_languages(courses[0].site, arguments.lang), arguments.names, diagnostics
    )
    print(
        "Nothing was recorded."
        if has_errors(diagnostics)
        else f"Accepted {plural(count, 'translation')}."
    )
    return 0


def _export(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.translation.exporting import export_po
    from coursegen.translation.originals import checked_language

    lang = checked_language(arguments.lang)
    done = export_po(courses, lang, arguments.names, arguments.output, force=arguments.force)
    counts = (
        f"{done.translated:,} translated, {done.fuzzy:,} fuzzy, {done.untranslated:,} untranslated"
    )
    print(f"Wrote {plural(sum(done), 'message')} to {arguments.output}: {counts}.")
    return 0


def _import(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    from coursegen.model.document import Unreadable
    from coursegen.translation.importing import Import
    from coursegen.translation.originals import checked_language
    from coursegen.translation.po import read_po_file

    shown = os.path.relpath(arguments.file, arguments.site)
    try:
        po = read_po_file(arguments.file)
    except Unreadable as fault:
        diagnostics.append(
            Diagnostic(shown, fault.line, "error", fault.code, fault.message, hint=fault.hint)
        )
        return 1
    if not (tag := arguments.lang or po.language):
        raise UsageError(f"{arguments.file} has no Language in its header. Pass --lang.")
    job = Import(po, shown, checked_language(tag), arguments.rebuild, diagnostics)
    job.run(courses)
    for path in job.written:
        reminder = (
            " (still a draft: remove 'draft: true' to publish it)" if path in job.drafts else ""
        )
        print(f"Wrote {printable(os.path.normpath(os.path.join(arguments.site, path)))}{reminder}")
    fuzzy = sum(message.is_fuzzy for message in po.messages.values())
    print(
        f"Imported {plural(job.updated, 'message')}"
        + f", and skipped {fuzzy:,} fuzzy" * bool(fuzzy)
        + "."
    )
    return 0
