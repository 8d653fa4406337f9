"""From a compiled site to a book on disk."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from coursegen.pipeline.build import Build, BuildResult
from coursegen.pipeline.sinks import ZipSink
from coursegen.publish.single_file import refuse_unless_ours
from coursegen.render.target import Target, outputs
from coursegen.targets.epub.package import PACKAGE
from coursegen.targets.scope import chosen_scope

_EPUB = Target(
    stages=(outputs("coursegen.targets.epub", "volume"),), layer="epub", has_picture_sizes=False
)


def export(build: Build, course: str | None, lang: str | None, path: Path) -> BuildResult:
    """The result's `output` is None if nothing was written. Its `pages` are lessons."""
    refuse_unless_ours(path, _is_our_book)
    if not build.ok:
        return build.result()
    scope = chosen_scope(build.catalogue, course, lang)
    result = build.write(replace(_EPUB, scope=scope), ZipSink(str(path)))
    return replace(result, pages=len(build.catalogue.editions[scope.course][scope.lang].entries))


def _is_our_book(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return PACKAGE in archive.namelist()
    except BadZipFile:
        return False
