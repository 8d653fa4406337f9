"""Makes the site an app: the service worker, and each language's manifest and downloads page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.render.classic_script import classic_script
from coursegen.render.jobs import Context, Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

_ICON_SIZES = (192, 512)


def plan(planner: Planner) -> Iterator[Job]:
    yield Job("installable")
    yield from (Job("installable", lang) for lang in planner.languages)


def render(renderer: Renderer, job: Job) -> Files:
    theme = renderer.context.theme
    languages = renderer.context.languages
    if not job.lang:
        # A worker controls only its own folder and below, so this is at the root. It changes with
        # the theme.
        codes = json.encode(list(languages)).decode()
        script = classic_script("js/offline/worker.js", renderer.sources.script, theme.folder)
        yield "sw.js", f"{script}\nstart({codes});\n"
        return
    site = renderer.site(job.lang)
    manifest = {
        "name": site.title.text,
        "description": site.description.text if site.description else "",
        "lang": site.lang.tag,
        "dir": site.lang.dir,
        "start_url": "../",
        "scope": "../../",
        "display": "standalone",
        "icons": _icons(renderer.context),
    }
    yield f"{job.lang}/-/site.webmanifest", json.encode(manifest)
    paths = {lang: f"{lang}/-/offline/" for lang in languages}
    page = renderer.page(job, paths[job.lang], elsewhere=paths, is_indexed=False)
    yield page.render("offline.html")


def _icons(context: Context) -> list[dict[str, str]]:
    """Only the theme's own are known to survive being cropped to any shape."""
    if own := context.identity.icons:
        return [{"src": f"../../{icon.path}", "sizes": size} for size, icon in own.items()]
    return [
        {
            "src": f"../../{context.theme.folder}static/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
