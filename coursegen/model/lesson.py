"""A lesson after compiling: sanitised HTML fragments, and a small summary for the catalogue."""

from typing import Any

from msgspec import Struct

from coursegen.model.diagnostic import Diagnostic

Fragment = str
"""Sanitised HTML with references (see `model.references`) that are filled in for each page.

A rich field is either phrasing content or one element that starts with `BLOCKS`.
"""

BLOCKS = '<div class="blocks"'


class Text(Struct, frozen=True, gc=False):
    """Plain text, and the code of the language that it is in."""

    text: str
    lang: str


class Heading(Struct, frozen=True, gc=False):
    id: str
    level: int
    text: str
    html: Fragment


class Passage(Struct, frozen=True, gc=False):
    """The plain text under one heading, for search. The first passage has no heading."""

    id: str
    heading: str
    text: str


class Asset(Struct, frozen=True, gc=False):
    """A file to publish at `path`: a copy of `source`, or the sanitised text that the cache holds as `blob`."""

    name: str
    path: str
    source: str
    blob: str = ""


class Link(Struct, frozen=True):
    """A link within the site. The first candidate that exists wins; its lesson is empty for a course's page."""

    candidates: tuple[tuple[str, str], ...]
    anchor: str
    typed: str
    path: str
    line: int
    field: str
    lang: str


class Option(Struct, frozen=True, gc=False):
    text: Fragment
    why: Fragment


class Question(Struct, frozen=True):
    id: str  # the same in every language, and wherever the question moves
    q: Fragment
    options: list[Option]
    answer: list[int]
    multiple: bool
    accept: list[str]
    why: Fragment
    shuffle: bool
    checkpoint: str | None = None  # a section's id, in a course's assessments


class Check(Struct, frozen=True):
    id: str
    test: str
    label: Fragment


class Item(Struct, frozen=True):
    """A step to put in order, or an option to choose."""

    id: str
    text: Fragment
    why: Fragment = ""


class Exercise(Struct, frozen=True):
    kind: str
    graded: bool
    title: Fragment
    prompt: Fragment
    hints: list[Fragment]
    explanation: Fragment
    checks: list[Check] = []
    files: list[Asset] = []
    starter: dict[str, str] = {}  # by language: python, sql, or any of html, css and js
    solution: dict[str, str] = {}
    solution_html: Fragment = ""
    mode: str = ""
    order_matters: bool = False
    items: list[Item] = []  # as shown: shuffled for `order`
    correct: list[str] = []  # item ids: the right order, or the right choices
    multiple: bool = False
    language: str = ""
    lines: list[Fragment] = []  # spot-bug: each line, highlighted
    bug_lines: list[int] = []
    template: list[str | int] = []  # fill: code, and the index of each blank
    blanks: list[list[str]] = []


class RunBlock(Struct, frozen=True):
    language: str
    code: str
    line: int
    replays: list[int]  # earlier run blocks to run first
    files: list[Asset]
    fails: bool


class Term(Struct, frozen=True):
    id: str
    text: str
    html: Fragment
    definition: Fragment
    lesson: str


class Listing(Struct, frozen=True, gc=False):
    language: str
    code: str
    passage: str = ""  # the id of the heading above it


class ChangedSection(Struct, frozen=True, gc=False):
    anchor: str  # in the source
    title: Text


class Outdated(Struct, frozen=True):
    """A translation's source has changed since it was accepted."""

    sections: list[ChangedSection]


class Lesson(Struct, frozen=True):
    """One language of a unit. A glossary has only `terms`, and assessments only `quiz`."""

    id: str
    lang: str
    path: str
    description: str = ""
    summary: Fragment = ""
    body: Fragment = ""
    headings: list[Heading] = []
    takeaways: list[Fragment] = []
    further: list[Fragment] = []
    quiz: list[Question] = []
    placed: list[str] = []  # ids of the questions that the body shows
    exercise: Exercise | None = None
    runs: list[RunBlock] = []
    terms: list[Term] = []
    passages: list[Passage] = []
    listings: list[Listing] = []
    figures: int = 0
    has_math: bool = False
    words: int = 0
    minutes: int = 0
    params: dict[str, Any] = {}
    outdated: Outdated | None = None


class Summary(Struct, frozen=True):
    """All that other pages may know of a lesson. `blob` names the compiled `Lesson`, if it could be read."""

    path: str
    title: Text
    diagnostics: list[Diagnostic]
    blob: str = ""
    kind: str = "lesson"
    description: str = ""
    order: float | None = None
    minutes: int = 0
    questions: int = 0
    exercise: str = ""
    draft: bool = False
    fallback: bool = True
    aliases: dict[str, int] = {}  # with the line of each
    anchors: list[str] = []
    heading_ids: list[str] = []
    links: list[Link] = []
    assets: list[Asset] = []
    remote_hosts: list[str] = []  # of its images and embeds
    run_languages: list[str] = []
    checkpoints: dict[str, int] = {}  # section id to its line; "" is the final assessment
