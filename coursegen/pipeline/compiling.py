"""The first half of a build: compiles each unit whose inputs have changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct, msgpack

from coursegen.load.assets import ABSENT, CourseAssets
from coursegen.model.catalogue import Versions
from coursegen.model.digest import digest_of
from coursegen.model.site import Language, Site, Unit
from coursegen.pipeline.cache import Cache
from coursegen.pipeline.fingerprints import Fingerprints
from coursegen.pipeline.workers import Workers, in_batches

Progress = Callable[[str, int, int], None]


class Compiled(Struct, frozen=True):
    key: str
    lookups: dict[str, str]  # each asset that was looked for, and what was found
    versions: Versions


class _Batch(NamedTuple):
    root: str
    languages: dict[str, Language]
    embeds: tuple[str, ...]
    assets: dict[str, dict[str, str]]
    cache: Cache
    units: Sequence[tuple[Unit, str]]


def compile_site(
    site: Site,
    known: dict[str, Compiled],
    fingerprints: Fingerprints,
    cache: Cache,
    workers: Workers,
    progress: Progress,
    meanwhile: Callable[[], None],
) -> dict[str, Compiled]:
    """By `course/unit`."""
    shared, prefix = digest_of(site.languages, site.embeds), f"{site.root}/"
    compiled: dict[str, Compiled] = {}
    due: list[tuple[Unit, str]] = []
    for course in site.courses.values():
        for unit in course.units.values():
            key = digest_of(
                shared, unit, [fingerprints.digest(prefix + path) for path in unit.files.values()]
            )
            before = known.get(name := f"{course.id}/{unit.id}")
            if (
                before
                and before.key == key
                and all(
                    found
                    == (
                        fingerprints.digest(prefix + course.assets[path])
                        if path in course.assets
                        else ABSENT
                    )
                    for path, found in before.lookups.items()
                )
            ):
                compiled[name] = before
            else:
                due.append((unit, key))
    if not due:
        return compiled

    # Imported before the workers fork, so that they share the modules.
    import coursegen.pipeline.unit  # noqa: F401

    batches = [
        _Batch(
            site.root,
            site.languages,
            site.embeds,
            {unit.course: site.courses[unit.course].assets for unit, _ in units},
            cache,
            units,
        )
        for units in in_batches(due, workers.count, 8)
    ]
    done, total = 0, sum(len(unit.files) for unit, _ in due)
    finished = workers.map(_compile_batch, batches, lessons=total, meanwhile=meanwhile)
    for batch, results in zip(batches, finished, strict=True):
        for (unit, _), result in zip(
            batch.units, msgpack.decode(results, type=list[Compiled]), strict=True
        ):
            # A file saved while it was being compiled must not be remembered under its earlier hash.
            is_steady = all(
                fingerprints.is_unchanged(prefix + path) for path in unit.files.values()
            )
            compiled[f"{unit.course}/{unit.id}"] = (
                result if is_steady else Compiled("", {}, result.versions)
            )
            done += len(unit.files)
        progress("Compiling", done, total)
    return compiled


def _compile_batch(batch: _Batch) -> bytes:
    from coursegen.pipeline.unit import UnitCompiler

    files = [CourseAssets(batch.root, batch.assets[unit.course]) for unit, _ in batch.units]
    compilers = [
        UnitCompiler(batch.root, unit, batch.languages, batch.embeds, assets, batch.cache.put)
        for (unit, _), assets in zip(batch.units, files, strict=True)
    ]
    # A stage at a time is quicker than a unit at a time, since each stage's code stays in the processor's caches.
    for compiler in compilers:
        compiler.load()
    for compiler in compilers:
        compiler.render_bodies()
    versions = [compiler.compile() for compiler in compilers]
    return msgpack.encode(
        [
            Compiled(key, assets.lookups, result)
            for (_, key), assets, result in zip(batch.units, files, versions, strict=True)
        ]
    )
