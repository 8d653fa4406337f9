"""The first half of a build: compiles each unit whose inputs have changed."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from coursegen.assets.lookup import ABSENT, CourseAssets
from coursegen.model.catalogue import Versions
from coursegen.model.codes import Code
from coursegen.model.digest import digest_of
from coursegen.model.paths import PICTURE_SUFFIXES
from coursegen.model.site import CompileSettings, Site, Unit
from coursegen.pipeline.cache import Cache
from coursegen.pipeline.fingerprints import Fingerprints
from coursegen.pipeline.workers import Workers, in_batches

Progress = Callable[[str, int, int], None]
"""Hears of a stage's name, how much of it is done, and how much there is."""

_BYTES_IN_A_BATCH = 200_000
_LESSONS_AS_SLOW_AS_A_PICTURE = 20


class Compiled(Struct, frozen=True):
    """A compiled unit, and all that it was made from."""

    versions: Versions
    lookups: dict[str, str]  # each asset that was looked for, and what was found
    products: list[str]  # the keys of what it had recipes make
    key: str = ""  # covers its files and settings


class _Batch(NamedTuple):
    root: str
    settings: CompileSettings
    assets: dict[str, dict[str, str]]  # each course's listing
    cache: Cache
    units: Sequence[Unit]


def unit_name(unit: Unit) -> str:
    """Unique in the site."""
    return f"{unit.course}/{unit.id}"


class SiteCompiler:
    """Finds which of a site's units have changed, and compiles those."""

    def __init__(
        self, site: Site, settings: CompileSettings, fingerprints: Fingerprints, cache: Cache
    ) -> None:
        self._site = site
        self._settings = settings
        for_learners = replace(settings, shows_instructor_notes=False, is_preview=False)
        self._settings_digest = digest_of(for_learners)
        self._fingerprints = fingerprints
        self._cache = cache

    def compile(
        self,
        known: dict[str, Compiled],
        workers: Workers,
        progress: Progress,
        meanwhile: Callable[[], None],
    ) -> dict[str, Compiled]:
        """By `unit_name`, like `known`. `meanwhile` is called while workers are busy."""
        compiled = {}
        due = []
        for course in self._site.courses.values():
            for unit in course.units.values():
                before = known.get(unit_name(unit))
                key = self._key(unit, before)
                if before and before.key == key and self._has_same_assets(unit, before):
                    compiled[unit_name(unit)] = before
                else:
                    due.append(unit)
        if not due:
            return compiled
        # Imported before the workers fork, so that they share the modules.
        import_module("coursegen.content.unit")
        # The longest go first, or one of them could keep a worker busy after the rest are done.
        due.sort(key=self._size, reverse=True)
        groups = in_batches(due, self._size, workers.count, _BYTES_IN_A_BATCH)
        batches = [self._batch(units) for units in groups]
        total = sum(len(unit.files) for unit in due)
        done = 0
        size = total + _LESSONS_AS_SLOW_AS_A_PICTURE * self._new_pictures(due, known)
        finished = workers.map(_compile_batch, batches, lessons=size, meanwhile=meanwhile)
        for batch, packed in zip(batches, finished, strict=True):
            results = msgpack.decode(packed, type=list[Compiled])
            for unit, result in zip(batch.units, results, strict=True):
                compiled[unit_name(unit)] = self._with_key(unit, result)
                done += len(unit.files)
            progress("Compiling", done, total)
        return compiled

    def _new_pictures(self, due: list[Unit], known: dict[str, Compiled]) -> int:
        """About how many pictures the units will have made: those that none has used before."""
        used = {path for compiled in known.values() for path in compiled.lookups}
        courses = {unit.course for unit in due}
        paths = [path for course in courses for path in self._site.courses[course].assets]
        return sum(path not in used and path.lower().endswith(PICTURE_SUFFIXES) for path in paths)

    def _key(self, unit: Unit, compiled: Compiled | None) -> str:
        """`serve` and `build` share each unit with no instructor's notes and no key in doubt."""
        shows_notes = False
        if compiled and self._settings.shows_instructor_notes:
            summaries = compiled.versions.by_lang.values()
            shows_notes = any(summary.has_instructor_notes for summary in summaries)
        is_previewed = bool(compiled and self._settings.is_preview and _has_doubtful_key(compiled))
        contents = [self._digest(path) for path in unit.files.values()]
        return digest_of(self._settings_digest, unit, contents, shows_notes, is_previewed)

    def _with_key(self, unit: Unit, result: Compiled) -> Compiled:
        """A file saved while it was being compiled must not be remembered under its old hash."""
        paths = (f"{self._site.root}/{path}" for path in unit.files.values())
        if all(map(self._fingerprints.is_unchanged, paths)):
            return replace(result, key=self._key(unit, result))
        return result

    def _has_same_assets(self, unit: Unit, before: Compiled) -> bool:
        listing = self._site.courses[unit.course].assets
        for path, found in before.lookups.items():
            now = self._digest(listing[path]) if path in listing else ABSENT
            if now != found:
                return False
        return True

    def _digest(self, path: str) -> str:
        return self._fingerprints.digest(f"{self._site.root}/{path}")

    def _size(self, unit: Unit) -> int:
        paths = (f"{self._site.root}/{path}" for path in unit.files.values())
        return sum(map(self._fingerprints.size, paths))

    def _batch(self, units: Sequence[Unit]) -> _Batch:
        assets = {unit.course: self._site.courses[unit.course].assets for unit in units}
        return _Batch(self._site.root, self._settings, assets, self._cache, units)


def _has_doubtful_key(compiled: Compiled) -> bool:
    summaries = compiled.versions.by_lang.values()
    return any(item.code == Code.STALE_ANSWER for each in summaries for item in each.diagnostics)


def _compile_batch(batch: _Batch) -> bytes:
    from coursegen.content.unit import UnitCompiler

    results = []
    for unit in batch.units:
        files = CourseAssets(batch.root, batch.assets[unit.course], batch.cache.assets)
        versions = UnitCompiler(batch.root, unit, batch.settings, files, batch.cache.put).compile()
        results.append(Compiled(versions, files.lookups, sorted(files.products)))
    return msgpack.encode(results)
