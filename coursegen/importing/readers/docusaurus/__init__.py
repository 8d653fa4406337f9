"""The docs of a Docusaurus site."""

from coursegen.importing.course import Course, Page
from coursegen.importing.intake import Intake
from coursegen.importing.labels import drop_typed_labels
from coursegen.importing.markdown.front_matter import report_unused, split_front_matter
from coursegen.importing.mdx.translated_questions import compare_questions
from coursegen.importing.readers import Reader
from coursegen.importing.readers.docusaurus.cards import fill_card_lists
from coursegen.importing.readers.docusaurus.components import Docusaurus
from coursegen.importing.readers.docusaurus.config import CONFIG_NAMES, Config
from coursegen.importing.readers.docusaurus.docs import Doc, docs_of
from coursegen.importing.readers.docusaurus.sidebars import Sidebars
from coursegen.importing.source import Source, joined

_USED_KEYS = (
    "title", "description", "id", "slug", "sidebar_position", "parse_number_prefixes", "draft",
    "unlisted",
)  # fmt: skip


def find(source: Source) -> list[str]:
    return source.find(*CONFIG_NAMES)


def read(intake: Intake, paths: list[str]) -> Course:
    config = Config(intake, paths[0])
    course = Course(config.source_lang, url=config.url, redirects=config.redirects())
    course.static_folders = config.static_folders
    course.look = config.look()
    course.title = config.titles()
    course.description[config.source_lang] = config.text("tagline")
    docs = docs_of(intake, config.docs_folder)
    course.outline = Sidebars(intake, config, docs).outline()
    for lang in config.locales:
        course.folders[lang] = config.folder_of(lang)
        course.old_addresses[lang] = config.old_address(lang)
        for doc in docs:
            if page := _page(intake, lang, doc, course.folders[lang]):
                course.pages.append(Docusaurus(intake, page, config).converted())
    fill_card_lists(course)
    drop_typed_labels(course)
    compare_questions(intake, course)
    return course


def _page(intake: Intake, lang: str, doc: Doc, folder: str) -> Page | None:
    path = joined(folder, doc.file)
    if not intake.source.has(path) and not intake.source.is_outside(path):
        return None
    lines = intake.lines(path)
    if lines is None:
        return None
    front, _ = split_front_matter(lines)
    report_unused(intake.report, front, lines, *_USED_KEYS)
    page = Page(lang, doc.name, path, lines, listed_title=str(front.get("title") or ""))
    # A translation that has none would otherwise show the source's.
    if front.get("description") or doc.front.get("description"):
        page.front["summary"] = str(front.get("description") or "").strip()
    return page


READER = Reader("docusaurus", "docusaurus.config.js", find, read)
