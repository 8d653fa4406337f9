"""What a coursegen site publishes, as plain Markdown that another generator can be given."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it.token import Token

from coursegen.assets.lookup import CourseAssets
from coursegen.load.records import parse_data
from coursegen.load.text import read_text
from coursegen.markup.excerpts import lines_of, region_of
from coursegen.markup.markdown import dialect
from coursegen.markup.options import parse_options
from coursegen.model.catalogue import Edition, Entry
from coursegen.model.document import Document
from coursegen.model.paths import path_in_course
from coursegen.pipeline.build import Build, Options, open_build

_FIELDS = ("summary", "takeaways", "further", "quiz", "exercise")
_BLOCKS_WITHOUT_END = ("quiz", "exercise")


class Page(NamedTuple):
    """A lesson in one language. A fallback page is one too, and holds its source's text."""

    lang: str
    course: str
    id: str
    title: str
    fields: dict[str, Any]
    body: str
    file: Path
    is_source: bool

    @property
    def address(self) -> str:
        return f"{self.lang}/{self.course}/{self.id}"


class Published(NamedTuple):
    courses: dict[tuple[str, str], list[Page]]  # by language and course, in reading order
    assets: list[Path]  # the pictures and other files that the pages use
    directions: dict[str, str]  # by language

    @property
    def pages(self) -> list[Page]:
        return [page for pages in self.courses.values() for page in pages]


def read_published(site: Path) -> Published:
    """coursegen itself says which pages there are. That is quick if the site has been built."""
    with open_build(site, Options()) as build:
        courses = {}
        for editions in build.catalogue.courses.values():
            for edition in editions.values():
                pages = [_page(build, edition, entry) for entry in edition.entries]
                courses[edition.lang, edition.id] = pages
        used = {
            site / asset.source for each in build.catalogue.summaries() for asset in each.assets
        }
        directions = {code: str(language.dir) for code, language in build.site.languages.items()}
    return Published(courses, sorted(filter(Path.is_file, used)), directions)


def _page(build: Build, edition: Edition, entry: Entry) -> Page:
    course = build.site.courses[edition.id]
    unit = course.units[entry.id]
    path = unit.files[entry.content_lang]
    source_fields, _ = _read(Path(build.root, unit.source_path))
    fields, body = _read(Path(build.root, path))
    folders = [posixpath.dirname(path_in_course(each)) for each in (path, unit.source_path)]
    includes = _Includes(CourseAssets(build.root, course.assets), [*folders, "assets", ""])
    return Page(
        lang=edition.lang,
        course=edition.id,
        id=entry.id,
        title=entry.title.text,
        fields=_inherited(fields, source_fields),
        body=_as_shown(body, includes),
        file=Path(build.root, path),
        is_source=edition.lang == unit.source,
    )


def _read(path: Path) -> tuple[dict[str, Any], str]:
    document = Document(str(path), read_text(path))
    data = parse_data(document)
    body = data.get("markdown") or data.get("html") or ""
    if document.body_offset is not None:
        body = document.text[document.body_offset :]
    return {key: data[key] for key in _FIELDS if data.get(key)}, body


def _inherited(own: Any, source: Any) -> Any:
    """A translation need hold only words, so the rest of a question comes from its source."""
    if isinstance(own, dict) and isinstance(source, dict):
        return source | {key: _inherited(value, source.get(key)) for key, value in own.items()}
    if isinstance(own, list) and isinstance(source, list) and len(own) == len(source):
        return list(map(_inherited, own, source))
    return own


class _Includes(NamedTuple):
    assets: CourseAssets
    folders: list[str]

    def code(self, options: dict[str, str]) -> str:
        """What a fence with `file=` shows."""
        path = self.assets.find(options["file"], self.folders)
        assert path, options
        code = self.assets.text(path)
        if "region" in options:
            code = region_of(code, options["region"])
        if "lines" in options:
            code = lines_of(code.removesuffix("\n"), options["lines"])
        return code


def _as_shown(body: str, includes: _Includes) -> str:
    """With the code of `file=` written in, and without the notes that learners do not get."""
    if "file=" not in body and "instructor" not in body:
        return body
    lines = body.split("\n")
    tokens = dialect().parse(body)
    for token in tokens:
        options = parse_options(token.info)
        if token.type == "fence" and "file" in options and token.map:
            opening = lines[token.map[0]]
            indent = " " * opening.index(token.markup)
            code = [indent + line for line in includes.code(options).splitlines()]
            lines[token.map[0]] = "\n".join([opening, *code])
    hidden = set(_lines_of_notes(tokens))
    return "\n".join(line for number, line in enumerate(lines) if number not in hidden)


def _lines_of_notes(tokens: list[Token]) -> Iterator[int]:
    depth = 0
    first = 0
    for token in tokens:
        if token.type != "colon_line" or token.info in _BLOCKS_WITHOUT_END or not token.map:
            continue
        if not depth and token.info == "instructor":
            first = token.map[0]
            depth = 1
        elif depth and token.info:
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield from range(first, token.map[1])
