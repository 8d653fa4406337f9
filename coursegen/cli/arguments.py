"""Arguments that several commands take."""

import argparse
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = object


class Intermixed(argparse.ArgumentParser):
    """Lets options stand between a command's names and the site's folder, unlike a subcommand."""

    _is_parsing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Intermixed parsing calls this again, and then gets the ordinary kind."""
        if self._is_parsing:
            return super().parse_known_args(args, namespace)
        self._is_parsing = True
        return self.parse_known_intermixed_args(args, namespace)


def add_site(parser: argparse.ArgumentParser) -> None:
    """The optional last argument, which names the site's folder."""
    parser.add_argument(
        "site", nargs="?", default=".", metavar="SITE", help="the site's folder (default: .)"
    )


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def positive(text: str) -> int:
    """An argument's type: a whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)
