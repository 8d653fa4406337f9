"""A folder of Jupyter notebooks."""

import posixpath
import re

from coursegen.importing.course import Course, Section
from coursegen.importing.intake import Intake
from coursegen.importing.names import INDEXES, language_tag, title_from
from coursegen.importing.readers import Reader
from coursegen.importing.readers.notebooks.notebook import read_notebook
from coursegen.importing.readers.notebooks.pages import PageMaker
from coursegen.importing.readme import readme_title
from coursegen.importing.source import Source

_SUFFIX = ".ipynb"
_ENGLISH = (
    "A notebook does not say its language, so the course is in 'en'. For another, rename that "
    "folder, and change 'source' in course.yaml and 'languages' in coursegen.yaml."
)


def find(source: Source) -> list[str]:
    return [path for path in source.files() if path.endswith(_SUFFIX)]


def read(intake: Intake, paths: list[str]) -> Course:
    folders = _folders(intake, paths)
    course = Course(max(folders, key=lambda lang: lang == "en"), folders=folders)
    course.title[course.source_lang] = readme_title(intake.source)
    for lang, folder in folders.items():
        for path in sorted(paths, key=_reading_order):
            name = posixpath.relpath(path, folder or ".").removesuffix(_SUFFIX)
            if not name.startswith("../") and (notebook := read_notebook(intake, path)):
                course.pages.append(PageMaker(intake, notebook).page(lang, name))
    course.outline = _outline(course, list(dict.fromkeys(page.name for page in course.pages)))
    return course


def _folders(intake: Intake, paths: list[str]) -> dict[str, str]:
    """By language: the one that holds all the notebooks, or those in it if all are languages'."""
    common = posixpath.commonpath([posixpath.dirname(path) for path in paths])
    steps = sorted({posixpath.relpath(path, common or ".").partition("/")[0] for path in paths})
    tags = {language_tag(step) or "": posixpath.join(common, step) for step in steps}
    # Some short names, such as `ml` and `nn`, are languages' by chance.
    if "en" in tags and "" not in tags:
        return tags
    intake.report.notes.append(_ENGLISH)
    return {"en": common}


def _reading_order(path: str) -> list[list[tuple[int, str]]]:
    """An index comes first, and 2 before 10."""
    steps = path.removesuffix(_SUFFIX).lower().split("/")
    if steps[-1] in INDEXES:
        steps[-1] = ""
    return [
        [(len(part) * part.isdigit(), part) for part in re.split(r"0*(\d+)", step)]
        for step in steps
    ]


def _outline(course: Course, names: list[str], folder: str = "") -> list[str | Section]:
    """A section for each folder with more than one notebook."""
    groups: dict[str, list[str]] = {}
    for name in names:
        step, slash, _ = name.removeprefix(folder).partition("/")
        groups.setdefault(step + slash, []).append(name)
    items: list[str | Section] = []
    for step, group in groups.items():
        if len(group) == 1:
            items += group
        else:
            title = {course.source_lang: title_from(step.rstrip("/"))}
            items.append(Section(title, _outline(course, group, folder + step)))
    return items


READER = Reader("notebooks", f"*{_SUFFIX}", find, read, is_last_resort=True)
