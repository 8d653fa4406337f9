"""Jobs: each says how to make some of the site's files, and holds all that they depend on.

A job's files may depend only on the job, the `Context`, and the edition that the job's `lang` and `course`
name. Those three make its cache key, so a job that reads anything else goes stale.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from coursegen.model.catalogue import Catalogue, Edition, shown_language
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.lesson import Summary
from coursegen.model.records import SiteRecord
from coursegen.model.runtime import Runtime
from coursegen.model.site import Language
from coursegen.render.theme import Theme
from coursegen.validate.links import Links


class Context(Struct, frozen=True):
    """What every page may depend on."""

    root: str
    settings: SiteRecord
    languages: dict[str, Language]
    embeds: tuple[str, ...]
    theme: Theme
    is_preview: bool
    runtime: Runtime


class Part(Struct, frozen=True):
    """A compiled lesson, and where its links lead for one language's readers."""

    blob: str
    links: list[str | None]


class Job(Struct, frozen=True):
    kind: str  # the module in `render.outputs` that renders it
    lang: str = ""
    course: str = ""
    subject: str = ""  # tells apart the jobs of one kind, language and course
    parts: list[Part] = []
    data: Any = None


class Copy(Struct, frozen=True):
    """In place of a file's content: the path of a file to copy."""

    source: str


Files = Iterator[tuple[str, str | bytes | Copy]]


class Made(Struct, frozen=True, array_like=True, gc=False):
    """A file that a job made."""

    size: int
    digest: str


class ThemeFault(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


class Planner:
    """What the modules in `render.outputs` plan their jobs from."""

    def __init__(self, context: Context, catalogue: Catalogue, links: Links) -> None:
        self.context, self.catalogue, self.links = context, catalogue, links
        self.editions = [
            edition for editions in catalogue.editions.values() for edition in editions.values()
        ]

    def summary(self, edition: Edition, unit: str) -> Summary:
        """Of the version that the edition shows: its own, or the source as a fallback."""
        versions = self.catalogue.versions[edition.id][unit]
        return versions[shown_language(versions, edition.lang) or ""]

    def part(self, edition: Edition, unit: str) -> Part:
        summary = self.summary(edition, unit)
        return Part(summary.blob, [self.links.url(link, edition.lang) for link in summary.links])
