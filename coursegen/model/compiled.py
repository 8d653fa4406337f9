"""A unit after compiling: sanitised HTML fragments, and a small summary for the catalogue."""

from typing import Any

from msgspec import Struct

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import FieldPath

Fragment = str
"""Sanitised HTML with references (see `model.references`) that are filled in for each page.

A rich field is either phrasing content or one element that starts with `BLOCKS`.
"""

BLOCKS = '<div class="blocks"'


class Text(Struct, frozen=True, gc=False):
    """Plain text, and the code of the language that it is in."""

    text: str
    lang: str


class Written(Struct, frozen=True, gc=False):
    """Where something is written. Its line takes time to find, so that is left until it is due."""

    path: str = ""
    at: FieldPath = ()


class Heading(Struct, frozen=True, gc=False):
    """An entry of the toc."""

    id: str
    level: int
    text: str
    html: Fragment


TAKEAWAYS_ID = "cg-takeaways"


class Passage(Struct, frozen=True, gc=False):
    """The plain text under one heading or in one tab, for search. The first has no heading."""

    id: str
    heading: str
    text: str
    lang: str = ""  # if empty, the unit's


class Recipe(Struct, frozen=True):
    """How an asset is made of its source: a module of `coursegen.recipes`, and its arguments."""

    name: str
    options: dict[str, Any] = {}


class Patch(Struct, frozen=True):
    """What to write over a copy of a file at `offset`: `content`, and then that many zeros."""

    offset: int
    content: bytes
    zeros: int = 0


class Asset(Struct, frozen=True):
    """A file to publish at `path`: what `recipe` makes of `source`, or else a copy of it."""

    name: str
    path: str
    source: str  # in the site
    source_digest: str
    recipe: Recipe | None = None
    variants: list[str] = []  # a picture's other sizes, which only the site itself has
    facts: dict[str, Any] = {}  # what the recipe found out

    def path_of(self, variant: str) -> str:
        """The theme's service worker knows this pattern too."""
        stem, _, suffix = self.path.rpartition(".")
        return f"{stem}.{variant}.{suffix}"


class Component(Struct, frozen=True):
    """What a directive yields. Each target renders it with its own copy of `template`."""

    template: str
    title: Fragment = ""
    body: Fragment = ""
    options: dict[str, Any] = {}
    attributes: Fragment = ""  # those that the author gave its element, each after a space
    parts: "list[Component]" = []  # such as the tabs of a set
    note: int = 0  # from 1, if a book keeps it back for the answers
    # Its template only prints `title`, `body` and `attributes`, and of the page reads only `theme`.
    is_self_contained: bool = False


class Link(Struct, frozen=True):
    """A link within the site. The first candidate that exists wins."""

    candidates: tuple[tuple[str, str], ...]  # course and unit; no unit means the course's page
    anchor: str
    typed: str
    path: str
    line: int
    field: str
    lang: str

    def diagnostic(self, severity: Severity, code: Code, message: str, hint: str) -> Diagnostic:
        """A report at the place where it was typed."""
        return Diagnostic(
            self.path, self.line, severity, code, message, self.field, hint, self.typed
        )


class RunBlock(Struct, frozen=True):
    """A listing that the learner can run."""

    key: str  # under which a learner's edit is kept; it changes only with the code
    language: str
    code: str
    line: int
    position: int  # among its unit's
    continues: bool  # the earlier ones in its language run first
    is_for_instructors: bool  # if so, none that learners get builds on it
    files: list[Asset]
    fails: bool


class Listing(Struct, frozen=True, gc=False):
    """Code that a unit shows, for search and for comparing a translation with its source."""

    language: str
    code: str
    at: FieldPath
    offset: int = 0  # of its first line in that field
    passage: str = ""  # the id of the heading above it, or of the tab around it

    @property
    def is_in_body(self) -> bool:
        return self.at in (("markdown",), ("html",))


class ChangedSection(Struct, frozen=True, gc=False):
    """A section that the outdated notice links to."""

    anchor: str  # in the source
    title: Text


class Outdated(Struct, frozen=True):
    """A translation's source has changed since it was accepted."""

    sections: list[ChangedSection]
    parts: list[str] = []  # the keys of all that changed


class CompiledUnit(Struct, frozen=True, kw_only=True):
    """One language of a unit. Each kind of unit adds what is its own."""

    id: str = ""
    lang: str = ""
    path: str = ""
    headings: list[Heading] = []
    passages: list[Passage] = []
    listings: list[Listing] = []
    runs: list[RunBlock] = []
    components: list[Component] = []
    figures: int = 0
    has_math: bool = False
    cited_equations: list[str] = []  # the number that each reference to one shows
    scripts: list[str] = []  # the theme's, which its questions and directives need
    outdated: Outdated | None = None
    is_by_machine: bool = False  # in whole or in part, and nobody has accepted it
    is_partial: bool = False  # a translation that is not finished
    untranslated: list[str] = []  # the keys of its unfinished parts, where the lock knows them


class Summary(Struct, frozen=True):
    """All that other pages may know of one language of a unit."""

    path: str
    title: Text
    diagnostics: list[Diagnostic]
    blob: str = ""  # names the `CompiledUnit` in the cache, if the file could be read
    kind: str = "lesson"
    description: str = ""
    order: float | None = None
    minutes: int = 0
    questions: int = 0
    exercises: list[str] = []  # the ids of the graded ones, as listed; a lone one's may be empty
    translated: int = 100  # per cent of the body
    draft: bool = False
    fallback: bool = True
    aliases: dict[str, int] = {}  # with the line of each
    anchors: list[str] = []
    heading_ids: list[str] = []
    links: list[Link] = []
    assets: list[Asset] = []
    remote_hosts: list[str] = []  # of its images and embeds
    run_languages: list[str] = []  # of the code that learners can run
    checkpoints: dict[str, int] = {}  # section id to its line; "" is the final assessment
    has_instructor_notes: bool = False
