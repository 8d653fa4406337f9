"""What the fragments of one unit share while it is compiled."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from unicodedata import category, normalize

from selectolax.lexbor import LexborHTMLParser

from coursegen.assets.lookup import CourseAssets
from coursegen.assets.naming import copied_asset, made_asset
from coursegen.markup.borrowing import Borrowing, Wording
from coursegen.markup.directives import Directives
from coursegen.markup.equations import Equations
from coursegen.model import math_font, references
from coursegen.model.compiled import (
    Asset,
    Component,
    Fragment,
    Heading,
    Link,
    Listing,
    Passage,
    Recipe,
    RunBlock,
    Summary,
    Text,
)
from coursegen.model.paths import ASSETS
from coursegen.model.resolved import Origin, Place
from coursegen.model.site import CompileSettings, Unit

if TYPE_CHECKING:
    from coursegen.markup.tex.typesetting import Typesetter

THEME_ID_PREFIX = "cg-"

_MAY_HOLD_A_PLACE = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".heic", ".heif"),
    *(".btf", ".tf8", ".dng", ".cr2", ".nef", ".arw", ".srt", ".vtt"),
    *(".mp4", ".m4v", ".mov", ".3gp", ".3g2", ".lrv", ".360", ".insv", ".webm", ".mkv", ".ogv"),
    *(".m4a", ".ogg", ".oga", ".opus", ".mp3", ".wav", ".flac"),
)
_NOT_SLUG = re.compile(r"[^\w\- ]")


@dataclass
class Workspace:
    """One language of a unit: what it may read, and what its fragments have brought so far."""

    unit: Unit
    origin: Origin
    settings: CompileSettings
    files: CourseAssets
    directives: Directives
    wording: Wording | Borrowing | None = None  # if the unit has languages to compare
    moved_parts: set[str] = field(default_factory=set)  # see `revisions.layouts`
    question_ids: dict[str, str] = field(default_factory=dict)  # as typed, to the id in the page
    exercise_ids: list[str] = field(default_factory=list)
    # Every id in use. A repeated one maps to its latest name.
    ids: dict[str, str] = field(default_factory=dict)
    reserved_ids: set[str] = field(default_factory=set)
    headings: list[Heading] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    assets: dict[str, Asset] = field(default_factory=dict)
    components: list[Component] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    remote_hosts: set[str] = field(default_factory=set)
    listings: list[Listing] = field(default_factory=list)
    runs: list[RunBlock] = field(default_factory=list)
    run_counts: Counter[str] = field(default_factory=Counter)  # by code
    run_languages: set[str] = field(default_factory=set)
    placed: list[str] = field(default_factory=list)
    # By id, how many of the toc's headings come before each.
    placed_exercises: dict[str, int] = field(default_factory=dict)
    drawings: int = 0
    figures: int = 0  # in the body
    notes: int = 0
    footnote_scopes: int = 0
    has_instructor_notes: bool = False  # whether they are shown or not
    has_math: bool = False
    typesetter: "Typesetter | None" = None  # made for the first formula
    equations: Equations = field(default_factory=Equations)
    # Parsing into one document costs a twentieth of making a new one for each field.
    scratch: LexborHTMLParser = field(
        default_factory=lambda: LexborHTMLParser("<!doctype html><body>")
    )
    _repeats: dict[str, int] = field(default_factory=dict)

    @property
    def lang(self) -> str:
        return self.origin.language.code

    @property
    def accepted(self) -> list[dict[str, str]]:
        """What the lock holds for this translation."""
        return self.unit.accepted.get(self.lang, [])

    def blank_summary(self) -> Summary:
        """For a kind of unit to add to."""
        return Summary(self.origin.document.path, Text(self.unit.id, self.lang), [])

    def claim_id(self, wanted: str, *, derived: bool = False) -> str:
        """An unused id, as near to `wanted` as can be. A derived one gives way to typed ones."""
        base = name = outside_theme_ids(wanted)
        while name in self.ids or ((derived or name != wanted) and name in self.reserved_ids):
            self._repeats[base] = self._repeats.get(base, 0) + 1
            name = f"{base}-{self._repeats[base]}"
        self.ids[name] = name
        if not derived and wanted in self.ids:
            self.ids[wanted] = name
        return name

    def add_component(self, component: Component) -> int:
        """Returns its index, for a reference."""
        self.components.append(component)
        return len(self.components) - 1

    def refer_to(self, component: Component) -> Fragment:
        """A fragment that is just that component."""
        return references.reference(references.COMPONENT, self.add_component(component))

    def needs_math_font(self) -> None:
        """Has it published, with its licence."""
        if self.has_math:
            return
        self.has_math = True
        for asset in (math_font.FONT, math_font.LICENCE):
            self.assets[asset.path] = asset
            self.files.keep_product(asset)

    def needs_script(self, name: str) -> None:
        """Has the unit's pages load the theme's js/NAME.js."""
        if name not in self.scripts:
            self.scripts.append(name)

    def note_code(self, code: str, language: str, place: Place) -> None:
        """Has an exercise's code compared between a translation and its source."""
        if code:
            self.listings.append(Listing(language, code, place.at))

    def publish(self, path: str, recipe: Recipe | None = None) -> Asset:
        """Marks a course's file as used. Raises `Unreadable` if a recipe cannot use it."""
        name = posixpath.basename(path)
        source = self.files.site_path(path)
        source_digest = self.files.digest(path)
        recipe = recipe or _recipe_for_a_copy(name)
        if recipe:
            product = self.files.product(path, recipe)
            asset = made_asset(ASSETS, name, source, source_digest, recipe, product)
        else:
            asset = copied_asset(ASSETS, name, source, source_digest)
        self.assets[asset.path] = asset
        return asset


def _recipe_for_a_copy(name: str) -> Recipe | None:
    """Even a file that is published as it is must not tell where it was made."""
    if name.lower().endswith(_MAY_HOLD_A_PLACE):
        return Recipe("placeless")
    return None


def outside_theme_ids(name: str) -> str:
    """An author's id, changed if it might be one of the theme's."""
    if name.startswith(THEME_ID_PREFIX):
        return f"x-{name}"
    return name


def as_id(typed: str) -> str:
    """An id holds no spaces."""
    return normalize("NFC", "-".join(typed.split()))


def slug(text: str) -> str:
    """GitHub's way, so that links written there keep working. Every script's letters stay."""
    kept = _NOT_SLUG.sub(_only_mark, normalize("NFC", text).lower())
    return kept.strip().replace(" ", "-")[:120] or "section"


def _only_mark(character: re.Match[str]) -> str:
    if category(character[0]).startswith("M"):
        return character[0]
    return ""
