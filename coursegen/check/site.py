"""`check`: the whole site, written to the cache instead of the output, and then audited."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from coursegen.check.audit import Audit, PageLinks, read_links
from coursegen.check.drift import find_drift
from coursegen.model.codes import Code
from coursegen.model.paths import base_path
from coursegen.pipeline.build import Build, BuildResult
from coursegen.pipeline.sinks import FolderSink
from coursegen.pipeline.workers import in_batches
from coursegen.targets.site import SITE

_AUDITED = "audited"
_PAGES_IN_A_BATCH = 32


def checked_folder(build: Build) -> str:
    """Where the site is written."""
    return os.path.join(build.cache.folder, "check")


def check_site(build: Build) -> BuildResult:
    """Warnings never stop the audit, even under `strict`, so that one run reports everything."""
    return build.retry_on_cache_loss(lambda: _check(build))


def _check(build: Build) -> BuildResult:
    options = build.options
    folder = checked_folder(build)
    build.options = replace(options, strict=False)
    written = build.write(SITE, FolderSink(folder))
    build.options = options
    build.diagnostics += find_drift(build.root, build.catalogue, build.cache)
    if written.ok:
        reported = [item.subject for item in build.diagnostics if item.code == Code.ABSOLUTE_LINK]
        base = base_path(build.site.settings.base_url)
        audit = Audit(folder, _page_links(build, folder), build.files, base)
        build.diagnostics += audit.broken_links(reported)
    return replace(build.result(), pages=written.pages)


def _page_links(build: Build, folder: str) -> dict[str, PageLinks]:
    """By the page's path. Only pages that have changed are read."""
    known = build.cache.load(_AUDITED, dict[str, PageLinks]) or {}
    digests = {path: made.digest for path, made in build.files.items() if path.endswith(".html")}
    due = [path for path, digest in digests.items() if digest not in known]
    files = [os.path.join(folder, path) for path in due]
    batches = in_batches(files, lambda _: 1, build.workers.count, _PAGES_IN_A_BATCH)
    found = []
    for batch in build.workers.map(_read_batch, batches, lessons=len(due)):
        found += batch
    known |= {digests[path]: links for path, links in zip(due, found, strict=True)}
    if due:
        build.cache.save(_AUDITED, {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] for path, digest in digests.items()}


def _read_batch(paths: Sequence[str]) -> list[PageLinks]:
    return [read_links(Path(path).read_text("utf-8")) for path in paths]
