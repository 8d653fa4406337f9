"""A book's documents in reading order, as the theme's templates render them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from coursegen.render.outline import SectionView
from coursegen.render.page import Page
from coursegen.render.views import CourseView
from coursegen.targets.book import Book, Chapter
from coursegen.targets.epub.package import CONTENTS


class Document(NamedTuple):
    name: str  # of its file
    html: str  # of its body
    url: str  # of the site's page that has the same, from the root


def documents(page: Page, book: Book, picture: str) -> Iterator[Document]:
    """`picture` is the address of the course's own, if it has one."""
    course: CourseView = page.variables["course"]

    def rendered(template: str, **variables: Any) -> str:
        variables = page.variables | {"book": book} | variables
        return page.renderer.render_template(f"epub/{template}.html", variables)

    yield Document("cover.xhtml", rendered("cover", picture=picture), course.url)
    yield Document(CONTENTS, rendered("contents"), course.url)
    openings = _openings(course.sections)
    for number, part in enumerate(book.parts, 1):
        if isinstance(part, Chapter):
            html = rendered("chapter", chapter=part, sections=openings.get(part.url, []))
        else:
            html = rendered("test", test=part)
        yield Document(f"part-{number}.xhtml", html, part.url)
    if book.glossary:
        yield Document("glossary.xhtml", rendered("glossary"), course.glossary_url)
    answered = [part for part in book.parts if part.has_answers]
    for number, part in enumerate(answered, 1):
        html = rendered("answers", part=part, is_first=number == 1)
        yield Document(f"answers-{number}.xhtml", html, part.url)


def _openings(sections: list[SectionView]) -> dict[str, list[SectionView]]:
    """By a lesson's URL, the sections that begin with it, from the outermost."""
    openings: dict[str, list[SectionView]] = {}
    for section in sections:
        openings |= _openings(section.sections)
        openings.setdefault(section.url, []).insert(0, section)
    return openings
