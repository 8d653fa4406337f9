"""coursegen i18n translate"""

import argparse
import os
import sys
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from coursegen.cli.report import ProgressBar, plural, printable
from coursegen.model.diagnostic import Diagnostic, UsageError

if TYPE_CHECKING:
    from coursegen.translation.course_import import Imported
    from coursegen.translation.machine.drafting import Drafting
    from coursegen.translation.originals import CourseWork

_MOST_JOBS = 64
_LONGEST_TIMEOUT = 3600


def declare(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Drafts what is missing or changed, through a server that speaks the OpenAI chat "
        "protocol. Its key, if it needs one, comes from COURSEGEN_API_KEY."
    )
    parser.add_argument(
        "--lang",
        metavar="TAG",
        action="append",
        required=True,
        help="the language to translate into; may be repeated",
    )
    parser.add_argument("--endpoint", metavar="URL", help="such as http://localhost:8080/v1")
    parser.add_argument("--model", metavar="NAME", default="", help="as the server names it")
    parser.add_argument("--dry-run", action="store_true", help="count the words, and send nothing")
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=4, help="requests at a time (default: 4)"
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=300,
        help="how long to wait for a reply (default: 300)",
    )


def translate(
    arguments: argparse.Namespace, courses: "list[CourseWork]", diagnostics: list[Diagnostic]
) -> int:
    """Drafts each language in turn, or only says what that would send."""
    from coursegen.load.typed_language import typed_language
    from coursegen.translation.machine.chat import KEY_VARIABLE, Chat
    from coursegen.translation.machine.drafting import Drafting
    from coursegen.translation.machine.replies import Replies

    _check(arguments)
    site = courses[0].site
    replies = Replies(site.root, arguments.model)
    languages = dict.fromkeys(typed_language(tag, site.languages).code for tag in arguments.lang)
    draftings = [Drafting(site.root, lang, replies, diagnostics) for lang in languages]
    for drafting in draftings:
        drafting.select(courses, arguments.names)
    if arguments.dry_run:
        for drafting in draftings:
            _print_estimate(drafting)
        return 0

    key = os.environ.get(KEY_VARIABLE, "").strip()
    chat = Chat(arguments.endpoint, arguments.model, key, arguments.timeout)
    for drafting in draftings:
        with ProgressBar() as bar:
            drafting.run(chat, arguments.jobs, _advancing(bar, drafting))
        _print_outcome(drafting, arguments.site)
        if drafting.stopped:
            print(f"coursegen: error: {printable(drafting.stopped)}", file=sys.stderr)
            print("The replies so far are kept. Run the command again to go on.", file=sys.stderr)
            return 1
    return 0


def _check(arguments: argparse.Namespace) -> None:
    if not arguments.dry_run and not (arguments.endpoint and arguments.model):
        raise UsageError("Name a server with --endpoint, and its model with --model.")
    if not 1 <= arguments.jobs <= _MOST_JOBS:
        raise UsageError(f"--jobs must be from 1 to {_MOST_JOBS}.")
    if not 0 < arguments.timeout <= _LONGEST_TIMEOUT:
        raise UsageError(f"--timeout must be above 0, and at most {_LONGEST_TIMEOUT}.")


def _advancing(bar: ProgressBar, drafting: "Drafting") -> Callable[[], None]:
    total = len(drafting.unsent(drafting.needs))
    done = count(1)
    return lambda: bar(f"Translating into {drafting.lang}", next(done), total)


def _print_estimate(drafting: "Drafting") -> None:
    from coursegen.markup.writing_systems import measure

    unsent = drafting.unsent(drafting.needs)
    words = sum(measure(need.pair.source.text)[0] for need in unsent)
    print(f"{drafting.lang}: would send {plural(len(unsent), 'message')}, {plural(words, 'word')}.")


def print_written(done: "Imported", site: str) -> None:
    """Each file that an import or a machine has changed."""

    def shown(path: str) -> str:
        return printable(os.path.normpath(os.path.join(site, path)))

    for path in done.written:
        line = f"Wrote {shown(path)}"
        if path in done.drafts:
            line += " (still a draft: remove 'draft: true' to publish it)"
        print(line)
        if path in done.copies:
            print(
                f"  Some of its text was removed or replaced. It is in {shown(done.copies[path])}"
            )


def _print_outcome(drafting: "Drafting", site: str) -> None:
    print_written(drafting.done, site)
    counts = [f"translated {plural(drafting.done.updated, 'message')}"]
    if drafting.failed:
        counts.append(f"{drafting.failed:,} failed")
    if left := sum(bool(need.obstacle) for need in drafting.needs):
        counts.append(f"{left:,} left for a person")
    print(f"{drafting.lang}: {', '.join(counts)}.")
