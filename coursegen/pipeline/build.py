"""One way through: `build`, `check` and `serve` are this pipeline with different destinations."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from coursegen.load.catalogue import build_catalogue, published
from coursegen.load.runtime import find_runtime
from coursegen.load.settings import load_site_settings
from coursegen.load.site import load_site, site_root
from coursegen.model.catalogue import Catalogue, Versions
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.digest import digest
from coursegen.model.site import Site
from coursegen.pipeline.cache import BlobLost, Cache, Memory, open_cache
from coursegen.pipeline.compiling import Compiled, Progress, compile_site
from coursegen.pipeline.fingerprints import Fingerprints, Known
from coursegen.pipeline.rendering import Rendered, Rendering, warm_up
from coursegen.pipeline.workers import Workers, can_fork, core_count
from coursegen.publish.commit import commit
from coursegen.publish.guard import refuse_foreign, refuse_overlap
from coursegen.publish.lock import locked
from coursegen.render.jobs import Context, Made, Planner
from coursegen.render.theme import Theme, builtin_theme, find_theme
from coursegen.validate.courses import check_courses
from coursegen.validate.hosts import check_host_limits
from coursegen.validate.links import Links

T = TypeVar("T")

_INDEX = "compiled"
ShowEarly = Callable[[set[str]], None]


class Options(Struct, frozen=True):
    base_url: str | None = None
    strict: bool = False
    use_cache: bool = True
    jobs: int | None = None
    is_preview: bool = False  # shows drafts
    rehearses: bool = False  # redoes a sample of the work, to have its modules and templates loaded


class BuildResult(Struct, frozen=True):
    """If `ok` is false, the output folder is as it was."""

    ok: bool
    diagnostics: list[Diagnostic]
    output: Path | None = None
    pages: int = 0
    languages: int = 0
    written: int = 0
    removed: int = 0
    seconds: float = 0


class _Index(Struct):
    fingerprints: Known = {}
    units: dict[str, Compiled] = {}


class Build:
    """A site that has been loaded, compiled and validated, and may now be written."""

    def __init__(
        self, root: str, options: Options, cache: Cache, workers: Workers, progress: Progress
    ) -> None:
        self.root, self.options, self.cache, self.workers, self._progress = (
            root,
            options,
            cache,
            workers,
            progress,
        )
        self._started = time.perf_counter()
        self.site: Site
        self.catalogue: Catalogue
        self.diagnostics: list[Diagnostic] = []
        self.files: dict[str, Made] = {}
        self._theme: Theme | None = None

    def compile(self, *, afresh: bool = False) -> None:
        self.site, self.diagnostics = site, diagnostics = load_site(
            self.root, self.options.base_url
        )
        index = (None if afresh else self.cache.load(_INDEX, _Index)) or _Index()
        fingerprints = Fingerprints(index.fingerprints)
        self._theme = find_theme(
            self.root, site.settings.theme, site.languages, fingerprints.digest
        )
        self._runtime, faults = find_runtime(self.root, fingerprints.digest)
        diagnostics += faults
        if self._theme is None:
            document = load_site_settings(self.root)[1]
            hint = "Create that folder, or remove 'theme' to use the built-in one."
            document.error(
                Code.THEME, f"There is no folder themes/{site.settings.theme}.", ("theme",), hint
            )
            diagnostics += document.diagnostics
        known = dict(list(index.units.items())[:-1]) if self.options.rehearses else index.units
        units = compile_site(
            site, known, fingerprints, self.cache, self.workers, self._progress, self._warm_up
        )
        self._index = index, _Index(fingerprints.reliable, units)

        versions: dict[str, dict[str, Versions]] = {course: {} for course in site.courses}
        for course in site.courses.values():
            for unit in course.units:
                if shown := published(
                    units[f"{course.id}/{unit}"].versions, drafts=self.options.is_preview
                ):
                    versions[course.id][unit] = shown
                    diagnostics += [
                        diagnostic
                        for summary in shown.values()
                        for diagnostic in summary.diagnostics
                    ]
        self.catalogue = build_catalogue(site, versions)
        self._links = Links(self.catalogue)
        diagnostics += [*check_courses(site, self.catalogue), *self._links.check()]
        if not site.settings.base_url and not self.options.is_preview:
            message = "Without baseUrl, canonical links, hreflang and the sitemap are left out."
            hint = "Set baseUrl in coursegen.yaml, or pass --base-url."
            diagnostics.append(
                Diagnostic("coursegen.yaml", 1, "note", Code.NO_BASE_URL, message, "baseUrl", hint)
            )

    def remember(self) -> None:
        """Saves what was compiled. It comes last, so that a preview's page does not wait for it."""
        before, now = self._index
        if now != before:
            self.cache.save(_INDEX, now)
            summaries = [
                summary for unit in now.units.values() for summary in unit.versions.values()
            ]
            self.cache.keep_only(
                {
                    blob
                    for one in summaries
                    for blob in (one.blob, *(file.blob for file in one.assets))
                }
            )

    def _warm_up(self) -> None:
        if self._theme:
            warm_up(self.context)

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics, strict=self.options.strict)

    @property
    def context(self) -> Context:
        """Only of a build that is `ok`."""
        assert self._theme
        site = self.site
        return Context(
            self.root,
            site.settings,
            site.languages,
            site.embeds,
            self._theme,
            self.options.is_preview,
            self._runtime,
        )

    def write(self, output: str, show_early: ShowEarly | None = None) -> BuildResult:
        """Renders and publishes. Nothing in `output` changes unless every page renders.

        A preview gives `show_early`, to have edited lessons put in place first and be told their paths.
        """
        return self.retry_on_cache_loss(lambda: self._write(output, show_early))

    def retry_on_cache_loss(self, work: Callable[[], T]) -> T:
        """Does `work`, which reads compiled lessons, and does it again after compiling if one has been lost."""
        try:
            return work()
        except BlobLost:
            self.workers.close()
            self.compile(afresh=True)
            return work()

    def _write(self, output: str, show_early: ShowEarly | None) -> BuildResult:
        if not self.ok or self._theme is None:
            return self.result()
        site, name = self.site, f"output-{digest(os.fsencode(output))}"
        os.makedirs(output, exist_ok=True)
        with locked(output), self.cache.staging() as staging:
            before = self.cache.load(name, Rendered) or Rendered()
            planner = Planner(self.context, self.catalogue, self._links)
            rendering = Rendering(planner, before, output, staging, self.cache)
            if show_early and rendering.run_lessons(self.workers, self._progress):
                commit(
                    output, staging, rendering.staged, rendering.staged | before.signatures.keys()
                )
                show_early(rendering.staged)
            rendering.run(self.workers, self._progress, rehearses=self.options.rehearses)
            self.files = rendering.files
            self.diagnostics += check_host_limits(
                {path: made.size for path, made in self.files.items()}, site.settings
            )
            self.diagnostics += [
                replace(fault, path=self._shown_path(fault.path)) for fault in rendering.diagnostics
            ]
            if not self.ok:
                return self.result()
            changes = commit(output, staging, rendering.staged, set(rendering.files))
            if (record := rendering.record()) != before:
                self.cache.save(name, record)
        pages = sum(path.endswith(".html") for path in rendering.files)
        return replace(self.result(), output=Path(output), pages=pages, **changes._asdict())

    def result(self) -> BuildResult:
        seconds = time.perf_counter() - self._started
        return BuildResult(
            self.ok,
            sorted(set(self.diagnostics)),
            languages=len(self.site.languages),
            seconds=seconds,
        )

    def _shown_path(self, path: str) -> str:
        return (
            Path(path).relative_to(self.root).as_posix()
            if Path(path).is_relative_to(self.root)
            else path
        )


@contextmanager
def open_build(
    path: str | os.PathLike[str],
    options: Options,
    progress: Progress | None = None,
    memory: Memory | None = None,
) -> Iterator[Build]:
    """The compiled site. Its cache and workers are at hand until the block ends."""
    root = site_root(path)
    # A spawned worker imports the caller's script again, which only the caller can know to be safe.
    count = options.jobs or (core_count() if can_fork() else 1)
    try:
        with (
            open_cache(root, memory, keep=options.use_cache) as cache,
            closing(Workers(count)) as workers,
        ):
            build = Build(root, options, cache, workers, progress or (lambda *_: None))
            build.compile()
            yield build
            build.remember()
    except OSError as error:
        raise UsageError(
            f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        ) from error


def build_site(
    path: str | os.PathLike[str],
    output: str | os.PathLike[str] | None,
    options: Options,
    progress: Progress | None = None,
) -> BuildResult:
    with open_build(path, options, progress) as build:
        target = os.path.abspath(
            os.path.join(build.root, build.site.settings.output) if output is None else output
        )
        refuse_overlap(target, build.root, builtin_theme(), str(Path(__file__).parent.parent))
        refuse_foreign(target)
        return build.write(target)
