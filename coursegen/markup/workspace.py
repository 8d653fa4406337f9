"""What the fragments of one lesson share while it is compiled."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from unicodedata import category, normalize

from selectolax.lexbor import LexborHTMLParser

from coursegen.load.assets import CourseAssets
from coursegen.model.lesson import Asset, Heading, Link, Listing, RunBlock
from coursegen.model.paths import ASSETS

THEME_ID_PREFIX = "cg-"

# Files that a browser shows or saves, and never runs. Any other file is published under a neutral extension.
_INERT_SUFFIXES = frozenset(
    """png jpg jpeg gif webp avif bmp ico mp4 webm ogv mov m4v mp3 ogg oga opus wav m4a flac vtt srt pdf txt csv tsv
    json zip gz tar 7z xlsx xls docx pptx odt ods odp epub ipynb sql sqlite db parquet npy npz""".split()  # noqa: SIM905
)
_NOT_SLUG = re.compile(r"[^\w\- ]")


@dataclass
class Workspace:
    course: str
    lesson: str
    lang: str
    files: CourseAssets
    embeds: tuple[str, ...]
    store: Callable[[bytes], str]
    rendered: dict[str, str] = field(default_factory=dict)  # Markdown bodies that are HTML already
    question_ids: dict[str, str] = field(default_factory=dict)  # as typed, to the id in the page
    ids: dict[str, str] = field(
        default_factory=dict
    )  # every id in use; a repeated one maps to its latest name
    reserved_ids: set[str] = field(default_factory=set)
    headings: list[Heading] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    assets: dict[str, Asset] = field(default_factory=dict)
    remote_hosts: set[str] = field(default_factory=set)
    listings: list[Listing] = field(default_factory=list)
    runs: list[RunBlock] = field(default_factory=list)
    placed: list[str] = field(default_factory=list)
    drawings: int = 0
    figures: int = 0
    footnote_scopes: int = 0
    has_math: bool = False
    # Parsing into one document costs a twentieth of making a new one for each field.
    scratch: LexborHTMLParser = field(
        default_factory=lambda: LexborHTMLParser("<!doctype html><body>")
    )
    _repeats: dict[str, int] = field(default_factory=dict)

    def claim_id(self, wanted: str, *, derived: bool = False) -> str:
        """An unused id, as near to `wanted` as can be. A derived id gives way to those that the author typed."""
        base = name = f"x-{wanted}" if wanted.startswith(THEME_ID_PREFIX) else wanted
        while name in self.ids or ((derived or name != wanted) and name in self.reserved_ids):
            self._repeats[base] = self._repeats.get(base, 0) + 1
            name = f"{base}-{self._repeats[base]}"
        self.ids[name] = name
        if not derived and wanted in self.ids:
            self.ids[wanted] = name
        return name

    def publish(self, path: str, content: bytes | None = None) -> Asset:
        """Marks a course's file as used. `content` is what to publish in its place."""
        name = posixpath.basename(path)
        stem, suffix = posixpath.splitext(name)
        suffix = suffix[1:].lower()
        if content is None and suffix not in _INERT_SUFFIXES:
            stem, suffix = name, "bin"
        blob = "" if content is None else self.store(content)
        stem = re.sub(r"[^\w-]+", "-", stem)[:60]
        target = f"{ASSETS}{stem}.{(blob or self.files.digest(path))[:12]}.{suffix}"
        self.assets[target] = Asset(name, target, self.files.site_path(path), blob)
        return self.assets[target]


def as_id(typed: str) -> str:
    return normalize("NFC", "-".join(typed.split()))


def slug(text: str) -> str:
    """GitHub's way, so that links written there keep working: letters and marks of every script stay."""
    kept = _NOT_SLUG.sub(
        lambda match: match[0] if category(match[0])[0] == "M" else "",
        normalize("NFC", text).lower(),
    )
    return kept.strip().replace(" ", "-")[:120] or "section"
