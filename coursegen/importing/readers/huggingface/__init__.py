"""Hugging Face's courses, as its doc-builder reads them."""

import posixpath
import re

from coursegen.importing import report
from coursegen.importing.course import Course, Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.front_matter import report_unused, split_front_matter
from coursegen.importing.markdown.lines import Line
from coursegen.importing.mdx.translated_questions import compare_questions
from coursegen.importing.names import language_tag
from coursegen.importing.readers import Reader
from coursegen.importing.readers.huggingface.addresses import Addresses, chapter_starts
from coursegen.importing.readers.huggingface.components import DocBuilder
from coursegen.importing.readers.huggingface.toctree import TOCTREE, Toctrees
from coursegen.importing.readme import readme_title
from coursegen.importing.source import Source

_ODD_LANGUAGE = "Folders whose name is no known language; rename each to its language's tag"


def find(source: Source) -> list[str]:
    return source.find(TOCTREE)


def read(intake: Intake, paths: list[str]) -> Course:
    folders = _folders(intake, paths)
    files = {lang: _page_files(intake.source, folder) for lang, folder in folders.items()}
    source_lang = max(folders, key=lambda lang: (lang == "en", len(files[lang])))
    course = Course(source_lang, folders=folders)
    course.title[source_lang] = readme_title(intake.source)
    toctrees = Toctrees(intake, course, files)
    course.outline = toctrees.outline
    course.redirects = chapter_starts(course)
    addresses = Addresses(intake.source, course)
    course.url = addresses.site
    for lang in folders:
        for name, path in files[lang].items():
            if lines := intake.page_lines(path):
                front, body = split_front_matter(lines)
                report_unused(intake.report, front, lines)
                page = Page(lang, name, path, body)
                page.listed_title = toctrees.titles.get((lang, name), "")
                course.pages.append(DocBuilder(intake, page, addresses).converted())
    compare_questions(intake, course)
    return course


def _folders(intake: Intake, paths: list[str]) -> dict[str, str]:
    """By language. A course in one language need not name it."""
    folders: dict[str, str] = {}
    for path in paths:
        folder = posixpath.dirname(path)
        name = posixpath.basename(folder)
        lang = language_tag(name)
        if lang is None and len(paths) > 1 and re.fullmatch("[a-z]{2,3}", name):
            intake.report.add(_ODD_LANGUAGE, Line(name, path, 1))
            lang = name
        if folders.setdefault(lang or "en", folder) != folder:
            intake.report.add(report.OTHER_COURSE, Line("", path, 1))
    return folders


def _page_files(source: Source, folder: str) -> dict[str, str]:
    """By name."""
    files = {}
    for path in source.files(folder):
        name, suffix = posixpath.splitext(posixpath.relpath(path, folder or "."))
        if suffix in (".md", ".mdx") and posixpath.basename(name) != "README":
            files[name] = path
    return files


READER = Reader("huggingface", TOCTREE, find, read)
