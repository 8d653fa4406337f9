"""The part of a site's `vendor/` that one course runs on."""

from pathlib import Path

from coursegen.model.compiled import Summary
from coursegen.model.digest import digest_of
from coursegen.model.runtime import Runtime, Vendored, libraries_for, pins, runtime_folder
from coursegen.pipeline.build import Build
from coursegen.practice.packages import LOCK, packages_for, read_lock
from coursegen.practice.trials import trials_of
from coursegen.render.target import Scope


def trimmed_runtime(build: Build, scope: Scope) -> Runtime:
    """What the lessons that the package shows have need of."""
    vendored = build.runtime.vendored
    if vendored is None:
        return build.runtime
    versions = build.catalogue.versions[scope.course]
    entries = build.catalogue.editions[scope.course][scope.lang].entries
    summaries = [summary for entry in entries if (summary := versions[entry.id].shown(scope.lang))]
    libraries = libraries_for(summaries)
    paths = {
        pin.folder + name
        for library, pin in pins().libraries.items()
        if library in libraries
        for name in pin.files
    }
    python_folder = pins().libraries["python"].folder
    packages = read_lock(Path(build.root, "vendor", python_folder, LOCK).read_bytes())
    imported = packages_for(_imported_modules(build, scope.course, summaries), packages)
    wheels = {name: wheel for name, wheel in vendored.wheels.items() if name in imported}
    paths |= {python_folder + wheel.file_name for wheel in wheels.values()}
    kept = Vendored({path: vendored.files[path] for path in sorted(paths)}, wheels)
    return Runtime(runtime_folder(digest_of(build.runtime.folder, kept)), kept)


def _imported_modules(build: Build, course: str, summaries: list[Summary]) -> list[str]:
    return [
        module
        for summary in summaries
        if "python" in summary.run_languages
        for trial in trials_of(build, course, summary)
        for module in trial.modules()
    ]
