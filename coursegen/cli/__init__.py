"""The `coursegen` command.

Each subcommand is a module with `add_command`, which declares its arguments, and `run`, which
returns the exit status. It imports its work only when it runs, so that every command starts fast.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from coursegen.model.diagnostic import UsageError

_MODULES = (
    "init",
    "importing",
    "new",
    "build",
    "check",
    "serve",
    "vendor",
    "i18n",
    "export",
    "classroom",
)

_WRONG_USAGE = 2
# As a shell reports a program that these signals end.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _ShowVersion(argparse.Action):
    """Unlike argparse's own action, it looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"coursegen {version('coursegen')}")
        parser.exit()


def make_parser(modules: Sequence[str] = _MODULES) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="coursegen", description="Builds multilingual courses into a static site."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in modules:
        import_module(f"{__name__}.{module}").add_command(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command, by default the program's own, and returns its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A build makes many small objects and few cycles.
    gc.set_threshold(50_000, 20, 100)
    if argv is None:
        argv = sys.argv[1:]
    if not argv:
        make_parser().print_help(sys.stderr)
        return _WRONG_USAGE
    # A command that is named after its module need not wait for the others to be declared.
    modules = [module for module in _MODULES if module == argv[0]]
    arguments = make_parser(modules or _MODULES).parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except UsageError as error:
        print(f"coursegen: error: {error}", file=sys.stderr)
        return _WRONG_USAGE
    except UnicodeEncodeError as error:
        if error.encoding == "utf-8":
            raise
        message = f"This system's locale ({error.encoding}) cannot name a file '{error.object}'."
        print(f"coursegen: error: {message} Set PYTHONUTF8=1.", file=sys.stderr)
        return _WRONG_USAGE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    return status


def run() -> NoReturn:
    """The program's entry. It skips the interpreter's teardown, which takes a tenth of a second."""
    status = main()
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
