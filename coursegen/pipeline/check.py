"""`check`: the whole build, written to the cache instead of the output, and then audited."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from coursegen.model.codes import Code
from coursegen.model.paths import base_path
from coursegen.pipeline.build import Build, BuildResult
from coursegen.pipeline.drift import find_drift
from coursegen.pipeline.workers import in_batches
from coursegen.validate.audit import PageLinks, audit, read_links

_AUDITED = "audited"


def checked_folder(build: Build) -> str:
    return os.path.join(build.cache.folder, "check")


def check_site(build: Build) -> BuildResult:
    """Warnings never stop the audit, even under `strict`, so that one run reports everything."""
    return build.retry_on_cache_loss(lambda: _check(build))


def _check(build: Build) -> BuildResult:
    options, folder = build.options, checked_folder(build)
    build.options = replace(options, strict=False)
    written = build.write(folder)
    build.options = options
    build.diagnostics += find_drift(build.root, build.catalogue, build.cache)
    if written.ok:
        absolute = [
            re.search("'/(.*)' starts", item.message)
            for item in build.diagnostics
            if item.code == Code.ABSOLUTE_LINK
        ]
        excused = {unquote(match[1]).lstrip("./") for match in absolute if match}
        base = base_path(build.site.settings.base_url)
        build.diagnostics += audit(_page_links(build, folder), build.files, base, excused)
    return replace(build.result(), pages=written.pages)


def _page_links(build: Build, folder: str) -> dict[str, PageLinks]:
    known = build.cache.load(_AUDITED, dict[str, PageLinks]) or {}
    digests = {path: made.digest for path, made in build.files.items() if path.endswith(".html")}
    due = [path for path, digest in digests.items() if digest not in known]
    batches = in_batches([os.path.join(folder, path) for path in due], build.workers.count, 32)
    found = [
        links
        for batch in build.workers.map(_read_batch, batches, lessons=len(due))
        for links in batch
    ]
    known |= {digests[path]: links for path, links in zip(due, found, strict=True)}
    if due:
        build.cache.save(_AUDITED, {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] for path, digest in digests.items()}


def _read_batch(paths: Sequence[str]) -> list[PageLinks]:
    return [read_links(Path(path).read_text("utf-8")) for path in paths]
