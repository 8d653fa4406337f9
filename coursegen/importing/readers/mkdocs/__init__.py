"""MkDocs, with Material's extensions."""

import posixpath

from coursegen.importing.course import Course, Page
from coursegen.importing.intake import Intake
from coursegen.importing.labels import drop_typed_labels
from coursegen.importing.markdown.front_matter import report_unused, split_front_matter
from coursegen.importing.markdown.headings import plain_words
from coursegen.importing.markdown.lines import Line
from coursegen.importing.readers import Reader
from coursegen.importing.readers.mkdocs.blocks import Converter
from coursegen.importing.readers.mkdocs.config import CONFIG_NAMES, Config
from coursegen.importing.readers.mkdocs.languages import Edition, editions_of, main_config
from coursegen.importing.readers.mkdocs.nav import Nav
from coursegen.importing.readers.mkdocs.theme import look_in
from coursegen.importing.report import OTHER_COURSE
from coursegen.importing.source import Source, as_list, as_map, is_on


def find(source: Source) -> list[str]:
    return source.find(*CONFIG_NAMES)


def read(intake: Intake, paths: list[str]) -> Course:
    configs = [Config(intake, path) for path in paths]
    config = main_config(configs)
    editions = editions_of(intake, config)
    course = Course(editions[0].lang, url=config.text("site_url"))
    course.authors = [str(name) for name in as_list(config.settings.get("site_author"))]
    course.copyright = plain_words(config.text("copyright"))
    course.look = look_in(intake.source, config, editions[0].folder)
    nav = Nav(intake, config, editions)
    course.outline = nav.outline()
    for edition in editions:
        course.title[edition.lang] = edition.title
        course.description[edition.lang] = edition.description
        course.folders[edition.lang] = edition.folder
        course.old_addresses[edition.lang] = _old_address(config, edition, course.source_lang)
        for name, path in edition.pages.items():
            if page := _page(intake, config, edition, name, path):
                page.listed_title = nav.titles.get(name, {}).get(edition.lang, "")
                course.pages.append(page)
    for old, new in as_map(config.plugins.get("redirects", {}).get("redirect_maps")).items():
        course.redirects[posixpath.splitext(old)[0]] = posixpath.splitext(str(new))[0]
    for other in configs:
        if other is not config and other.docs not in course.folders.values():
            intake.report.add(OTHER_COURSE, Line("", other.path, 1))
    drop_typed_labels(course)
    return course


def _old_address(config: Config, edition: Edition, source_lang: str) -> str:
    address = "{lesson}.html"
    if is_on(config.settings.get("use_directory_urls"), default=True):
        address = "{lesson}/"
    if edition.lang == source_lang:
        return address
    return f"{edition.typed}/{address}"


def _page(intake: Intake, config: Config, edition: Edition, name: str, path: str) -> Page | None:
    lines = intake.lines(path)
    if lines is None:
        return None
    front, body = split_front_matter(lines)
    report_unused(intake.report, front, lines, "title", "description")
    page = Page(edition.lang, name, path, Converter(intake, config, front).page(body))
    if isinstance(front.get("title"), str):
        page.title = front["title"]
    if isinstance(front.get("description"), str):
        page.front["summary"] = front["description"].strip()
    return page


READER = Reader("mkdocs", "mkdocs.yml", find, read)
