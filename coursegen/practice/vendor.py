"""Fills a site's `vendor/` with all that its exercises would otherwise fetch from the CDN."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from coursegen.load.runtime import read_vendored
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.runtime import VENDOR_RECORD, Vendored, Wheel, pins
from coursegen.practice.packages import LOCK, packages_for, read_lock, unavailable
from coursegen.practice.sources import Sources
from coursegen.practice.trials import Trial


class Report(NamedTuple):
    """What `vendor/` now holds, and what it lacks."""

    size: int
    wheels: dict[str, Wheel]
    missing: dict[str, str]  # packages, each with the reason
    diagnostics: list[Diagnostic]


class _Download(NamedTuple):
    wheel: Wheel
    content: bytes


def vendor(folder: Path, trials: list[Trial], sources: Sources) -> Report:
    """Writes nothing unless it has the runtime and the editor. A wheel may be missing."""
    if folder.exists() and not (folder / VENDOR_RECORD).exists() and any(folder.iterdir()):
        raise UsageError(
            f"{folder} holds files that coursegen did not put there. Move them away first."
        )
    contents = _libraries(sources)
    hashes = pins().files
    runtime_folder = pins().libraries["python"].folder
    packages = read_lock(contents[runtime_folder + LOCK])
    modules = [module for trial in trials for module in trial.modules()]
    wheels = {}
    missing = {}
    for name in sorted(packages_for(modules, packages)):
        package = packages[name]
        official = Wheel(package.file_name, package.version, package.sha256)
        download = _download(name, official, sources)
        if download is None:
            missing[name] = sources.faults[package.sha256]
            continue
        path = runtime_folder + download.wheel.file_name
        wheels[name] = download.wheel
        contents[path] = download.content
        hashes[path] = download.wheel.sha256
    _write(folder, contents, Vendored(hashes, wheels))
    size = sum(map(len, contents.values()))
    return Report(size, wheels, missing, unavailable(trials, packages, wheels))


def _libraries(sources: Sources) -> dict[str, bytes]:
    contents = {}
    for pin in pins().libraries.values():
        for name, sha256 in pin.files.items():
            local_names = [pin.folder + name, f"{pin.package}/{name}", name]
            content = sources.get(sha256, local_names, pin.cdn_folder + name)
            if content is None:
                raise UsageError(
                    f"{name} of {pin.package} {pin.version} cannot be had: "
                    f"{sources.faults[sha256]}. Nothing was written. "
                    f"Run 'npm install {pin.package}@{pin.version}', "
                    "and pass '--from node_modules'."
                )
            contents[pin.folder + name] = content
    return contents


def _download(name: str, official: Wheel, sources: Sources) -> _Download | None:
    """Pyodide's own wheel or else its stand-in from PyPI, but either on disk before a fetch."""
    stand_in = pins().pypi_wheels.get(name)
    prefixes = (pins().libraries["python"].folder, "pyodide/", "")
    attempts = [
        (official, None),
        (stand_in, None),
        (official, pins().cdn_wheels + official.file_name),
    ]
    for wheel, cdn_path in attempts:
        if wheel:
            local_names = [prefix + wheel.file_name for prefix in prefixes]
            content = sources.get(wheel.sha256, local_names, cdn_path)
            if content is not None:
                return _Download(wheel, content)
    if stand_in:
        content = sources.from_pypi(name, stand_in)
        if content:
            return _Download(stand_in, content)
    return None


def _write(folder: Path, contents: dict[str, bytes], record: Vendored) -> None:
    """The record comes first, so that the next run may mend what a broken one leaves."""
    before = read_vendored(folder)
    files = {VENDOR_RECORD: json.format(json.encode(record)) + b"\n"} | contents
    for name, content in files.items():
        path = folder / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
    if before is None:
        return
    for name in before.files.keys() - contents.keys():
        with suppress(OSError):
            (folder / name).unlink()
            os.removedirs((folder / name).parent)
