"""The lists of files that "Download this course" fetches.

A course's list names the lists that it shares with others: its language's, and Python's. So a new title or a
change to the theme does not rewrite every course's list.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.model import runtime
from coursegen.model.catalogue import Edition, shown_language
from coursegen.model.paths import ASSETS, course_path
from coursegen.render.jobs import Files, Job, Made, Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_PYTHON_LIST = "-/offline-python.json"
_ON_PYODIDE = {"python", "sql"}
_RUNS_CODE = {*_ON_PYODIDE, "web", "js"}


def plan(planner: Planner, files: dict[str, Made]) -> Iterator[Job]:
    if planner.context.is_preview:
        return
    folders: dict[tuple[str, str], dict[str, Made]] = defaultdict(dict)
    for path, made in files.items():
        top, inner, _ = [*path.split("/", 2), "", ""][:3]
        folders[top, inner][path] = made
    shared = {
        path: made
        for (top, inner), group in folders.items()
        if top == "index.html" or (top == "-" and f"-/{inner}/" != ASSETS)
        for path, made in group.items()
    }
    python: dict[str, Made] = {}
    if any(path.startswith(runtime.VENDOR) for path in shared):
        folder = runtime.VENDOR + runtime.pins().libraries["python"].folder
        python = {path: shared.pop(path) for path in list(shared) if path.startswith(folder)}
        yield Job("downloads", subject=_PYTHON_LIST, data={"files": python})
    strings = f"{planner.context.theme.folder}js/strings/"
    for lang in planner.context.languages:
        own = {
            path: made
            for path, made in shared.items()
            if path.removeprefix(strings) in (path, f"{lang}.js")
        }
        own |= folders[lang, "index.html"] | folders[lang, "search"] | folders[lang, "-"]
        yield Job("downloads", subject=_language_list(lang), data={"files": own})
    for edition in planner.editions:
        description = _describe(
            planner, edition, folders[edition.lang, edition.id], files, bool(python)
        )
        yield Job(
            "downloads",
            subject=f"{course_path(edition.lang, edition.id)}-/offline.json",
            data=description,
        )


def render(renderer: Renderer, job: Job) -> Files:
    yield job.subject, json.encode(job.data)


def _language_list(lang: str) -> str:
    return f"{lang}/-/offline.json"


def _describe(
    planner: Planner,
    edition: Edition,
    pages: dict[str, Made],
    files: dict[str, Made],
    is_vendored: bool,
) -> dict[str, object]:
    summaries = [
        versions[lang]
        for versions in planner.catalogue.versions[edition.id].values()
        if (lang := shown_language(versions, edition.lang))
    ]
    code = {kind for summary in summaries for kind in (summary.exercise, *summary.run_languages)}
    return {
        "title": edition.title.text,
        "theme": planner.context.theme.folder,
        "files": pages
        | {asset.path: files[asset.path] for summary in summaries for asset in summary.assets},
        "includes": [_language_list(edition.lang)]
        + [_PYTHON_LIST] * bool(is_vendored and code & _ON_PYODIDE),
        "remoteHosts": sorted({host for summary in summaries for host in summary.remote_hosts}),
        "isCodeRemote": not is_vendored and bool(code & _RUNS_CODE),
    }
