"""A package's files: the site's own pages for one edition, and the player that frames them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from coursegen.model.catalogue import Edition
from coursegen.model.digest import digest_of
from coursegen.pipeline.build import Build
from coursegen.render.jobs import Context, Copy, Job, Planner
from coursegen.render.outputs import BY_KIND, assets
from coursegen.render.renderer import Renderer
from coursegen.scorm.links import PackageLinks
from coursegen.scorm.pages import framed_page

_KINDS = ("theme_assets", "practice", "course", "lesson", "glossary", "assessment")
# Each of these leads to something that only the whole site has.
_SITE_HOOKS = [
    f"templates/hooks/{name}.html" for name in ("search", "offline", "manifest", "outdated")
]


def package_files(build: Build, edition: Edition, links: PackageLinks) -> dict[str, bytes]:
    context = _package_context(build.context)
    planner, renderer = Planner(context, build.catalogue, links), Renderer(context)
    renderer.prepare([edition], build.cache.get)
    made = {path: content for job in _jobs(planner, edition) for path, content in renderer.run(job)}
    for path, content in made.items():
        if path.endswith("/index.html") and isinstance(content, str):
            made[path] = framed_page(
                content, path, made.keys(), f"{context.theme.folder}js/scorm/frame.js"
            )
    job = Job("scorm", edition.lang, edition.id)
    made.update(
        [renderer.page(job, "").render("scorm/player.html", plan=_plan(renderer, planner, job))]
    )
    return {path: _as_bytes(content) for path, content in made.items()}


def _as_bytes(content: str | bytes | Copy) -> bytes:
    if isinstance(content, Copy):
        return Path(content.source).read_bytes()
    return content.encode() if isinstance(content, str) else content


def _package_context(context: Context) -> Context:
    files = {name: paths for name, paths in context.theme.files.items() if name not in _SITE_HOOKS}
    # The package's base.html shadows the site's, and extends it under another name.
    files["templates/site-base.html"] = files["templates/base.html"]
    files["templates/base.html"] = (
        files["templates/scorm/base.html"][:1] + files["templates/base.html"]
    )
    settings = replace(context.settings, base_url="", edit_url="")
    return replace(context, settings=settings, theme=replace(context.theme, files=files))


def _jobs(planner: Planner, edition: Edition) -> Iterator[Job]:
    used = set()
    for module in (module for kind, module in BY_KIND.items() if kind in _KINDS):
        for job in module.plan(planner):
            if job.course in ("", edition.id) and job.lang in ("", edition.lang):
                used |= {part.blob for part in job.parts[:1]}
                yield job
    summaries = [
        item
        for versions in planner.catalogue.versions[edition.id].values()
        for item in versions.values()
    ]
    paths = {
        asset.path for summary in summaries if summary.blob in used for asset in summary.assets
    }
    yield from (job for job in assets.plan(planner) if job.subject in paths)


def _plan(renderer: Renderer, planner: Planner, job: Job) -> dict[str, Any]:
    """What the player tracks. A key is a short name for the LMS to store; earlier ids give further keys."""
    view = renderer.course(job)

    def tracked(name: str, url: str, *known_as: str) -> dict[str, Any]:
        return {
            "id": name,
            "url": f"{url}index.html",
            "keys": [digest_of(each)[:8] for each in known_as],
        }

    lessons = [
        tracked(entry.id, entry.url, entry.id, *entry.aliases)
        | {
            "questions": [
                question.id
                for question in renderer.lesson(planner.part(view.edition, entry.id)).quiz
            ]
        }
        for entry in view.sequence
    ]
    urls = [
        ("", view.final_url),
        *((section.id, section.checkpoint_url) for section in view.sections),
    ]
    return {
        "home": f"{view.url}index.html",
        "layout": digest_of([(item["id"], item["questions"]) for item in lessons])[:8],
        "lessons": lessons,
        "assessments": [tracked(name, url, f"-/{name}") for name, url in urls if url],
    }
