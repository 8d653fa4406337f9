"""Takes a link's address in one step where the library would read it character by character."""

import re
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers

# With no bracket to pair, and no escape or entity to resolve.
_PLAIN = re.compile(r"[^\0- \x7f()<\\&]++(?=[)\n ]|\Z)")


def addresses_plugin(parser: MarkdownIt) -> None:
    parser.helpers = SimpleNamespace(  # type: ignore[assignment]
        parseLinkDestination=_destination,
        parseLinkLabel=helpers.parseLinkLabel,
        parseLinkTitle=helpers.parseLinkTitle,
    )


def _destination(text: str, start: int, end: int) -> object:
    if plain := _PLAIN.match(text, start, end):
        return SimpleNamespace(ok=True, pos=plain.end(), str=plain[0])
    return helpers.parseLinkDestination(text, start, end)
