"""From a compiled site to a package on disk."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from coursegen.pipeline.build import Build, BuildResult
from coursegen.pipeline.sinks import ZipSink
from coursegen.publish.single_file import refuse_unless_ours
from coursegen.render.target import LinkPolicy, Target, outputs
from coursegen.targets import site
from coursegen.targets.scope import chosen_scope
from coursegen.targets.scorm.manifest import IDENTIFIER_PREFIX, MANIFEST
from coursegen.targets.scorm.runtime import trimmed_runtime

_PACKAGE = "coursegen.targets.scorm"
_SCORM = Target(
    stages=(
        site.COURSES + site.LESSONS,
        outputs(_PACKAGE, "player", "key"),
        outputs(_PACKAGE, "manifest"),
    ),
    # An LMS may not lead from a folder to its index.html.
    links=LinkPolicy(index_file="index.html", has_host=False),
    layer="scorm",
    has_picture_sizes=False,
    leading_scripts=("scorm/frame",),
)


def export(build: Build, course: str | None, lang: str | None, path: Path) -> BuildResult:
    """The result's `output` is None if nothing was written."""
    refuse_unless_ours(path, _is_package)
    if not build.ok:
        return build.result()
    scope = chosen_scope(build.catalogue, course, lang)
    target = replace(_SCORM, scope=scope, runtime=trimmed_runtime(build, scope))
    result = build.write(target, ZipSink(str(path)))
    # The player is no page of the course.
    return replace(result, pages=sum(name.endswith("/index.html") for name in build.files))


def _is_package(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return f'identifier="{IDENTIFIER_PREFIX}'.encode() in archive.read(MANIFEST)
    except (BadZipFile, KeyError):
        return False
