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
    size: int
    wheels: dict[str, Wheel]
    missing: dict[str, str]  # packages, each with the reason
    diagnostics: list[Diagnostic]


def vendor(folder: Path, trials: list[Trial], sources: Sources) -> Report:
    """Nothing is written unless the runtime, the editor and the font are all at hand. A wheel may be missing."""
    if folder.exists() and not (folder / VENDOR_RECORD).exists() and any(folder.iterdir()):
        raise UsageError(
            f"{folder} holds files that coursegen did not put there. Move them away first."
        )
    contents, hashes, runtime = _libraries(sources), pins().files, pins().libraries["python"].folder
    packages = read_lock(contents[runtime + LOCK])
    wheels, missing = {}, {}
    for name in sorted(
        packages_for([module for trial in trials for module in trial.modules()], packages)
    ):
        package = packages[name]
        if found := _wheel(
            name, Wheel(package.file_name, package.version, package.sha256), sources
        ):
            wheels[name], contents[runtime + found[0].file_name] = found
            hashes[runtime + found[0].file_name] = found[0].sha256
        else:
            missing[name] = sources.faults[package.sha256]
    _write(folder, contents, Vendored(hashes, wheels))
    return Report(
        sum(map(len, contents.values())), wheels, missing, unavailable(trials, packages, wheels)
    )


def _libraries(sources: Sources) -> dict[str, bytes]:
    contents = {}
    for pin in pins().libraries.values():
        for name, sha256 in pin.files.items():
            content = sources.get(
                sha256, [pin.folder + name, f"{pin.package}/{name}", name], pin.cdn_folder + name
            )
            if content is None:
                raise UsageError(
                    f"{name} of {pin.package} {pin.version} cannot be had: {sources.faults[sha256]}. Nothing was "
                    f"written. Run 'npm install {pin.package}@{pin.version}', and pass '--from node_modules'."
                )
            contents[pin.folder + name] = content
    return contents


def _wheel(name: str, official: Wheel, sources: Sources) -> tuple[Wheel, bytes] | None:
    def at_hand(wheel: Wheel, cdn_path: str | None) -> tuple[Wheel, bytes] | None:
        names = [
            prefix + wheel.file_name
            for prefix in (pins().libraries["python"].folder, "pyodide/", "")
        ]
        content = sources.get(wheel.sha256, names, cdn_path)
        return None if content is None else (wheel, content)

    stand_in = pins().pypi_wheels.get(name)
    found = at_hand(official, None) or (stand_in and at_hand(stand_in, None))
    found = found or at_hand(official, pins().cdn_wheels + official.file_name)
    if not found and stand_in and (content := sources.from_pypi(name, stand_in)):
        return stand_in, content
    return found


def _write(folder: Path, contents: dict[str, bytes], record: Vendored) -> None:
    """The record comes first, so that a run that is cut short leaves a folder that the next one may mend."""
    before = read_vendored(folder)
    for name, content in (
        {VENDOR_RECORD: json.format(json.encode(record)) + b"\n"} | contents
    ).items():
        path = folder / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
    for name in before.files.keys() - contents.keys() if before else ():
        with suppress(OSError):
            (folder / name).unlink()
            os.removedirs((folder / name).parent)
