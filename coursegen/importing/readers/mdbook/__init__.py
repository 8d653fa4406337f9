"""mdBook, with its common preprocessors and the catalogues of mdbook-i18n-helpers."""

import re
from collections.abc import Iterator

from coursegen.importing.course import Course, Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.front_matter import report_unused, split_front_matter
from coursegen.importing.markdown.lines import Line, text_of
from coursegen.importing.readers import Reader
from coursegen.importing.readers.mdbook.blocks import Converter
from coursegen.importing.readers.mdbook.book import Book
from coursegen.importing.readers.mdbook.catalogues import Original, Translator, translators_of
from coursegen.importing.readers.mdbook.includes import with_includes
from coursegen.importing.readers.mdbook.summary import Chapter, Summary
from coursegen.importing.report import OTHER_COURSE
from coursegen.importing.source import Source, as_list

_ONLY_A_TITLE = re.compile(
    r"(?>(?:\s|<!--(?>(?:(?!-->).)*)-->|#+ [^\n]*+|:::instructor\n.*?\n:::)*)", re.DOTALL
)
_UNLISTED = "Pages that SUMMARY.md does not list, which mdBook left out too"


def find(source: Source) -> list[str]:
    return source.find("book.toml")


def read(intake: Intake, paths: list[str]) -> Course:
    book = Book(intake.source, paths[0])
    translators = translators_of(intake, book)
    summary = Summary(intake, book, translators)
    course = Course(
        source_lang=book.lang,
        title=summary.texts(str(book.about.get("title", ""))),
        description=summary.texts(str(book.about.get("description", ""))),
        authors=[str(name) for name in as_list(book.about.get("authors"))],
        look=book.look(intake.source),
        outline=summary.outline(),
        folders={book.lang: book.src},
        url=str(book.html.get("site-url", "")),
        old_addresses={book.lang: "{lesson}.html"},
        redirects=book.redirects(),
    )
    for translator in translators:
        course.old_addresses[translator.lang] = f"{translator.typed}/{{lesson}}.html"
    for chapter in summary.chapters.values():
        _add_chapter(intake, book, course, chapter, translators)
    for path in intake.source.files(book.src):
        if path.endswith(".md") and path not in (*intake.paths_read, summary.path):
            intake.report.add(_UNLISTED, Line("", path, 1))
    for path in paths[1:]:
        intake.report.add(OTHER_COURSE, Line("", path, 1))
    return course


def _add_chapter(
    intake: Intake, book: Book, course: Course, chapter: Chapter, translators: list[Translator]
) -> None:
    lines = intake.lines(chapter.path, chapter.listed_at)
    if lines is None:
        return
    front, body = split_front_matter(lines)
    # How long it takes, as mdbook-course has it.
    timing = {}
    if isinstance(front.get("minutes"), int) and front["minutes"] > 0:
        timing["readMinutes"] = front.pop("minutes")
    report_unused(intake.report, front, lines)
    body = with_includes(intake, body)
    page = Page(book.lang, chapter.name, chapter.path, body, listed_title=chapter.title[book.lang])
    pages = [Converter(intake, book, page).converted()]
    if translators:
        pages += _translations(intake, book, course, chapter, Original(body), translators)
    for each in pages:
        each.front |= timing
    # A chapter that has only a title would be an empty lesson.
    if chapter.below and _ONLY_A_TITLE.fullmatch(text_of(page.body)):
        for each in pages:
            contents = chapter.contents(each.lang, book.lang)
            each.body = [*each.body, *chapter.listed_at.saying(f"\n{contents}")]
    course.pages += pages


def _translations(
    intake: Intake,
    book: Book,
    course: Course,
    chapter: Chapter,
    original: Original,
    translators: list[Translator],
) -> Iterator[Page]:
    for translator in translators:
        title = chapter.title.get(translator.lang, "")
        translated = translator.translate(original)
        if not translated.has_text:
            # Its readers get the source, with a notice, under a title in their language.
            if title := translated.heading or title:
                course.listed_titles.setdefault(chapter.name, {})[translator.lang] = title
            continue
        own = Page(
            translator.lang, chapter.name, chapter.path, translated.lines, listed_title=title
        )
        own.untranslated = translated.missing
        yield Converter(intake, book, own, translator).converted()


READER = Reader("mdbook", "book.toml", find, read)
