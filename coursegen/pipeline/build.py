"""The one way from a site's files to a target's: every command that builds goes through here."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from coursegen.load.catalogue import build_catalogue, without_barely_translated, without_drafts
from coursegen.load.site import load_site, site_root
from coursegen.model.catalogue import Catalogue, Versions
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.identity import Identity
from coursegen.model.runtime import Runtime
from coursegen.model.site import CompileSettings, Site
from coursegen.pipeline.cache import BlobLost, Cache, Memory, open_cache
from coursegen.pipeline.compiling import Compiled, Progress, SiteCompiler, unit_name
from coursegen.pipeline.fingerprints import Fingerprints, Known
from coursegen.pipeline.loading import Edits, Groundwork, load_groundwork
from coursegen.pipeline.rendering import Rendering, renderer_for
from coursegen.pipeline.sinks import Sink
from coursegen.pipeline.workers import Workers, can_fork, core_count
from coursegen.render.jobs import Context, Made
from coursegen.render.planner import Planner
from coursegen.render.target import Target
from coursegen.render.theme import Theme
from coursegen.revisions.lock import with_accepted
from coursegen.validate.courses import check_courses
from coursegen.validate.foreign_files import check_foreign_files
from coursegen.validate.links import Links

T = TypeVar("T")

_INDEX = "compiled"


class Options(Struct, frozen=True):
    """What a command may ask of a build."""

    base_url: str | None = None
    strict: bool = False
    use_cache: bool = True
    jobs: int | None = None
    shows_drafts: bool = False
    shows_instructor_notes: bool = False
    is_for_lms: bool = False
    likely_target: Target | None = None  # whose templates are loaded while the workers compile


class BuildResult(Struct, frozen=True):
    """If `ok` is false, the output is as it was."""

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

    @property
    def blobs(self) -> set[str]:
        units = self.units.values()
        return {summary.blob for unit in units for summary in unit.versions.by_lang.values()}


class Build:
    """A site that has been loaded, compiled and validated, and may now be written."""

    groundwork: Groundwork
    site: Site
    theme: Theme
    runtime: Runtime
    catalogue: Catalogue
    identity: Identity

    def __init__(
        self, root: str, options: Options, cache: Cache, workers: Workers, progress: Progress
    ) -> None:
        self.root = root
        self.options = options
        self.cache = cache
        self.workers = workers
        self.diagnostics: list[Diagnostic] = []
        self.files: dict[str, Made] = {}  # of the last target that was written
        self._progress = progress
        self._started = time.perf_counter()

    @property
    def ok(self) -> bool:
        return not has_errors(self._unmuted(), strict=self.options.strict)

    def _unmuted(self) -> list[Diagnostic]:
        muted = self.site.settings.mute
        return [
            item for item in self.diagnostics if item.severity == "error" or item.code not in muted
        ]

    @property
    def compile_settings(self) -> CompileSettings:
        return CompileSettings(
            self.site.languages,
            self.site.embeds,
            self.theme.components,
            shows_instructor_notes=self.options.shows_instructor_notes,
            is_preview=self.options.shows_drafts,
        )

    def compile(self, *, afresh: bool = False, edits: Edits | None = None) -> None:
        """Starts the diagnostics anew. Only what has changed is compiled, unless `afresh`."""
        self._index_before = _Index()
        if not afresh:
            self._index_before = self.cache.load(_INDEX, _Index) or _Index()
        fingerprints = Fingerprints(self._index_before.fingerprints)
        if edits:
            fingerprints.trust_all_but({f"{self.root}/{path}" for path in edits.files})
            self.groundwork = edits.groundwork
        else:
            self.groundwork = self._load(fingerprints)
        self.site, self.theme, self.runtime, self.identity, faults = self.groundwork
        self.diagnostics = faults.copy()
        compiler = SiteCompiler(self.site, self.compile_settings, fingerprints, self.cache)
        known = self._index_before.units
        units = compiler.compile(known, self.workers, self._progress, self._warm_up)
        self._index = _Index(fingerprints.reliable, units)

        self.catalogue = build_catalogue(self.site, self._published(units))
        self._links = Links(self.catalogue)
        self.diagnostics += check_courses(self.site, self.catalogue)
        self.diagnostics += check_foreign_files(self.site, self.catalogue)
        # These are only warnings, so an edited page need not wait until `result` looks for them.
        self._link_faults = self._links.check()
        if not edits:
            self.diagnostics += self._link_faults

    def _load(self, fingerprints: Fingerprints) -> Groundwork:
        site, diagnostics = load_site(self.root, self.options.base_url)
        site = with_accepted(site, diagnostics, is_for_lms=self.options.is_for_lms)
        return load_groundwork(site, diagnostics, fingerprints, self.cache.assets)

    def _published(self, units: dict[str, Compiled]) -> dict[str, dict[str, Versions]]:
        """By course and unit. Faults are reported only in what is published."""
        published: dict[str, dict[str, Versions]] = {course: {} for course in self.site.courses}
        for course in self.site.courses.values():
            for unit in course.units.values():
                written = units[unit_name(unit)].versions
                versions = written if self.options.shows_drafts else without_drafts(written)
                if versions is None:
                    continue
                for summary in versions.by_lang.values():
                    self.diagnostics += summary.diagnostics
                if not self.options.shows_drafts:
                    minimum = course.settings.minimum_translated
                    versions = without_barely_translated(versions, minimum, self.diagnostics)
                published[course.id][unit.id] = versions
        return published

    def _warm_up(self) -> None:
        if self.options.likely_target:
            renderer_for(self.context(self.options.likely_target)).warm_up()

    def remember(self) -> None:
        """Saves what was compiled. It comes last, so that no page waits for it."""
        if self._index == self._index_before:
            return
        self.cache.save(_INDEX, self._index)
        self.cache.keep_only(self._index.blobs)
        products = {key for unit in self._index.units.values() for key in unit.products}
        for asset in self.identity.assets:
            assert asset.recipe
            products.add(self.cache.assets.key(asset.source_digest, asset.recipe))
        self.cache.assets.keep_only(products)

    def context(self, target: Target) -> Context:
        """What every page of a target may depend on."""
        site = self.site
        settings = site.settings
        identity = self.identity
        if not target.links.has_host:
            identity = replace(identity, previews={}, links={})
            settings = replace(settings, base_url="", edit_url="", scripts=[])
        return Context(
            root=self.root,
            settings=settings,
            languages=site.languages,
            embeds=site.embeds,
            theme=self.theme,
            runtime=target.runtime or self.runtime,
            target=target,
            identity=identity,
            by_machine=site.by_machine,
        )

    def planner(self, target: Target) -> Planner:
        """What a target's outputs plan their jobs from."""
        new_blobs = self._index.blobs - self._index_before.blobs
        return Planner(self.context(target), self.catalogue, self._links, new_blobs)

    def write(self, target: Target, sink: Sink) -> BuildResult:
        """Renders a target. The sink gets its files only if every one of them renders."""
        return self.retry_on_cache_loss(lambda: self._write(target, sink))

    def retry_on_cache_loss(self, work: Callable[[], T]) -> T:
        """Does `work`, which reads compiled units. If one is lost, compiles and does it again."""
        try:
            return work()
        except BlobLost:
            self.workers.close()
            self.compile(afresh=True)
            return work()

    def _write(self, target: Target, sink: Sink) -> BuildResult:
        if target.has("sitemap") and not self.site.settings.base_url:
            self.diagnostics.append(_NO_BASE_URL)
        if not self.ok:
            return self.result()
        planner = self.planner(target)
        with sink.opened(self.cache), self.cache.staging() as staging:
            rendering = Rendering(planner, sink, staging, self.cache)
            rendering.run(self.workers, self._progress)
            self.files = rendering.files
            self.diagnostics += planner.notes
            self.diagnostics += sink.check(rendering)
            self.diagnostics += map(self._from_site_folder, rendering.faults)
            if not self.ok:
                return self.result()
            changes = sink.receive(rendering)
        pages = sum(path.endswith(".html") for path in self.files)
        return replace(self.result(), output=Path(sink.path), pages=pages, **changes._asdict())

    def _from_site_folder(self, fault: Diagnostic) -> Diagnostic:
        path = Path(fault.path)
        if path.is_relative_to(self.root):
            return replace(fault, path=path.relative_to(self.root).as_posix())
        return fault

    def result(self) -> BuildResult:
        """As things stand."""
        self.diagnostics += self._link_faults
        return BuildResult(
            ok=self.ok,
            diagnostics=sorted(set(self._unmuted())),
            languages=len(self.site.languages),
            seconds=time.perf_counter() - self._started,
        )


_NO_BASE_URL = Diagnostic(
    path="coursegen.yaml",
    line=1,
    severity="note",
    code=Code.NO_BASE_URL,
    message="Without baseUrl, canonical links, hreflang, the sitemap and 'image' are left out.",
    field="baseUrl",
    hint="Set baseUrl in coursegen.yaml, or pass --base-url.",
)


@contextmanager
def open_build(
    path: str | os.PathLike[str],
    options: Options,
    progress: Progress | None = None,
    memory: Memory | None = None,
    edits: Edits | None = None,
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
            build.compile(edits=edits)
            yield build
            build.remember()
    except OSError as error:
        message = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        raise UsageError(message) from error
