"""`<DocCardList />`, as links to the other pages of its page's section."""

from coursegen.importing.course import Course, Page, Section, names_in
from coursegen.importing.markdown.headings import headings_of
from coursegen.importing.markdown.spelling import as_text, link
from coursegen.importing.names import title_from

# It holds the list's place until every page has been read, and has a title.
CARD_LIST = "<DocCardList />"


def fill_card_lists(course: Course) -> None:
    pages = {(page.lang, page.name): page for page in course.pages}
    for page in course.pages:
        places = [index for index, line in enumerate(page.body) if line.text == CARD_LIST]
        for index in reversed(places):
            items = []
            for name in _neighbours(course.outline, page.name):
                if other := pages.get((page.lang, name)) or pages.get((course.source_lang, name)):
                    items.append("- " + link(f"/{name}", as_text(_title(other))))
            page.body[index : index + 1] = page.body[index].saying("\n".join(items))


def _neighbours(items: list[str | Section], name: str) -> list[str]:
    """A section among them is stood for by its first page."""
    if name in items:
        return [first for item in items if item != name for first in names_in([item])[:1]]
    sections = [item for item in items if isinstance(item, Section)]
    return [other for section in sections for other in _neighbours(section.items, name)]


def _title(page: Page) -> str:
    titles = (heading.words for heading in headings_of(page.body) if heading.level == 1)
    return next(titles, title_from(page.name))
