"""Jobs: each says how to make some of a target's files, and holds all that they depend on.

A job is given only itself, the `Context`, and the edition that its `lang` and `course` name. Those
three make its cache key too, so what it may read cannot change unnoticed.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from coursegen.model.compiled import Patch
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.identity import Identity
from coursegen.model.records import SiteRecord
from coursegen.model.runtime import Runtime
from coursegen.model.site import Language
from coursegen.render.target import Target
from coursegen.render.theme import Theme


class Context(Struct, frozen=True):
    """What every page may depend on."""

    root: str
    settings: SiteRecord
    languages: dict[str, Language]
    embeds: tuple[str, ...]
    theme: Theme
    runtime: Runtime
    target: Target
    identity: Identity
    by_machine: list[str]  # see `Site`


class LinkedUnit(Struct, frozen=True):
    """A compiled unit, and where its links lead for one language's readers."""

    blob: str
    links: list[str | None] = []


class Job(Struct, frozen=True):
    """One call of an output's `render`."""

    kind: str  # the name of that output
    lang: str = ""
    course: str = ""
    subject: str = ""  # tells apart the jobs of one kind, language and course
    units: list[LinkedUnit] = []
    data: Any = None


class Copy(Struct, frozen=True):
    """In place of a file's content: the path of a file to copy."""

    source: str
    patches: list[Patch] = []


Files = Iterator[tuple[str, str | bytes | Copy]]


class Made(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A file that a job made."""

    size: int
    digest: str
    stamp: str = ""  # a mark within a page, which tells its version even if a host adds to it


class ThemeFault(Exception):
    """A template, stylesheet or catalogue cannot be used."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
