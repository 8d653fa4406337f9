"""A module or package for each format, with a `Reader` as `READER`. It is found by being here."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import NamedTuple

from coursegen.importing.course import Course
from coursegen.importing.intake import Intake
from coursegen.importing.source import Source
from coursegen.model.diagnostic import UsageError


class Reader(NamedTuple):
    """`find` gives the files that mark a source as of this format, and `read` is given them."""

    name: str  # for --from
    marker: str  # what `find` looks for, as an error says it
    find: Callable[[Source], list[str]]
    read: Callable[[Intake, list[str]], Course]
    is_last_resort: bool = False  # its files also occur in courses of other formats


def all_readers() -> dict[str, Reader]:
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    readers = [importlib.import_module(module.name).READER for module in modules]
    return {reader.name: reader for reader in readers}


def choose_reader(source: Source, name: str | None) -> tuple[Reader, list[str]]:
    """The one that is named, or else the one whose files lie nearest to the root; and those."""
    readers = all_readers()
    if name is not None:
        if name not in readers:
            raise UsageError(f"'{name}' is no format. Choose from: {', '.join(readers)}.")
        readers = {name: readers[name]}
    found = [(reader, files) for reader in readers.values() if (files := reader.find(source))]
    if not found:
        markers = ", ".join(f"{reader.marker} ({reader.name})" for reader in readers.values())
        raise UsageError(f"{source.root} holds no course to import. Looked for: {markers}.")
    return min(found, key=lambda pair: (pair[0].is_last_resort, pair[1][0].count("/")))
