"""The lists of files that "Download this course" fetches.

A course's list names the lists that it shares with others: its language's, and Python's. So a new
title or a change to the theme does not rewrite every course's list.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.model import runtime
from coursegen.model.catalogue import Edition
from coursegen.model.paths import ASSETS, course_path
from coursegen.render.jobs import Files, Job, Made
from coursegen.render.planner import Planner
from coursegen.render.required_tags import strings_path

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

FileList = dict[str, Made]

_PYTHON_LIST = "-/offline-python.json"


def plan(planner: Planner) -> Iterator[Job]:
    folders = _by_folder(planner.files)
    shared, python = _shared_files(planner.files)
    if python:
        yield Job("downloads", subject=_PYTHON_LIST, data={"files": python})
    strings = {strings_path(planner.context.theme.folder, lang) for lang in planner.languages}
    for lang in planner.languages:
        unwanted = strings - {strings_path(planner.context.theme.folder, lang)}
        own = {path: made for path, made in shared.items() if path not in unwanted}
        own |= folders[lang, "index.html"] | folders[lang, "search"] | folders[lang, "-"]
        yield Job("downloads", subject=_language_list(lang), data={"files": own})
    for edition in planner.editions:
        description = _describe(planner, edition, folders[edition.lang, edition.id], bool(python))
        path = f"{course_path(edition.lang, edition.id)}-/offline.json"
        yield Job("downloads", subject=path, data=description)


def render(renderer: Renderer, job: Job) -> Files:
    yield job.subject, json.encode(job.data)


def _by_folder(files: FileList) -> dict[tuple[str, str], FileList]:
    """By the first two steps of their paths, such as a language and a course."""
    folders: dict[tuple[str, str], FileList] = defaultdict(dict)
    for path, made in files.items():
        top, _, rest = path.partition("/")
        folders[top, rest.partition("/")[0]][path] = made
    return folders


def _shared_files(files: FileList) -> tuple[FileList, FileList]:
    """Those that every course needs, and those of a vendored Python."""
    python_folder = runtime.VENDOR + runtime.pins().libraries["python"].folder
    shared = {}
    python = {}
    for path, made in files.items():
        if path.startswith(python_folder):
            python[path] = made
        elif path == "index.html" or (path.startswith("-/") and not path.startswith(ASSETS)):
            shared[path] = made
    return shared, python


def _language_list(lang: str) -> str:
    return f"{lang}/-/offline.json"


def _describe(
    planner: Planner, edition: Edition, pages: FileList, is_vendored: bool
) -> dict[str, object]:
    summaries = planner.summaries(edition)
    libraries = runtime.libraries_for(summaries)
    assets = [asset.path for summary in summaries for asset in summary.assets]
    includes = [_language_list(edition.lang)]
    if is_vendored and "python" in libraries:
        includes.append(_PYTHON_LIST)
    return {
        "title": edition.title.text,
        "theme": planner.context.theme.folder,
        "files": pages | {path: planner.files[path] for path in assets},
        "includes": includes,
        "remoteHosts": sorted({host for summary in summaries for host in summary.remote_hosts}),
        "isCodeRemote": bool(libraries) and not is_vendored,
    }
