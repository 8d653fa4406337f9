"""Builds the site into its output folder."""

import os
from pathlib import Path

from msgspec.structs import replace

import coursegen
from coursegen.model.site import PAGES, PAGES_FOLDER
from coursegen.pipeline.build import BuildResult, Options, open_build
from coursegen.pipeline.compiling import Progress
from coursegen.pipeline.sinks import FolderSink
from coursegen.publish.guard import refuse_foreign, refuse_overlap
from coursegen.render.theme import builtin_theme
from coursegen.targets.site import SITE


def build_site(
    path: str | os.PathLike[str],
    output: str | os.PathLike[str] | None,
    options: Options,
    progress: Progress | None = None,
) -> BuildResult:
    """Without an `output`, the site's settings say where."""
    with open_build(path, replace(options, likely_target=SITE), progress) as build:
        if output is None:
            output = os.path.join(build.root, build.site.settings.output)
        folder = os.path.abspath(output)
        sources = [builtin_theme(), str(Path(coursegen.__file__).parent)]
        if PAGES in build.site.courses:
            sources.append(os.path.join(build.root, PAGES_FOLDER))
        refuse_overlap(folder, build.root, *sources)
        refuse_foreign(folder)
        return build.write(SITE, FolderSink(folder))
