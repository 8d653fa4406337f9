"""Fills a site's `vendor/` with all that its exercises would otherwise fetch from the CDN."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

from coursegen.load.runtime import read_vendored
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.runtime import VENDOR_RECORD, Vendored, Wheel, pins
from coursegen.practice.sources import Sources
from coursegen.practice.trials import Trial


class _Package(Wheel, frozen=True):
    imports: list[str]
    depends: list[str]


class _Lock(Struct):
    packages: dict[str, _Package]


class Report(NamedTuple):
    size: int
    wheels: dict[str, Wheel]
    missing: dict[str, str]  # packages, each with the reason
    diagnostics: list[Diagnostic]


def vendor(folder: Path, trials: list[Trial], sources: Sources) -> Report:
    """Nothing is written unless the runtime, the editor and the font are all at hand. A wheel may be missing."""
    if folder.exists() and not (folder / VENDOR_RECORD).exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} holds files that coursegen did not put there. Move them away first.")
    contents, hashes, runtime = _libraries(sources), pins().files, pins().libraries["python"].folder
    packages = json.decode(contents[f"{runtime}pyodide-lock.json"], type=_Lock).packages
    needs = [(trial, _packages_for(trial.modules(), packages)) for trial in trials]
    wheels, missing = {}, {}
    for name in sorted({name for _, names in needs for name in names}):
        package = packages[name]
        if found := _wheel(name, Wheel(package.file_name, package.version, package.sha256), sources):
            wheels[name], contents[runtime + found[0].file_name] = found
            hashes[runtime + found[0].file_name] = found[0].sha256
        else:
            missing[name] = sources.faults[package.sha256]
    _write(folder, contents, Vendored(hashes, wheels))
    # One warning a lesson, at its first program that is affected.
    warnings = {
        (item.path, item.code): item
        for trial, names in reversed(needs)
        for item in _warnings(trial, sorted(names & missing.keys()), packages)
    }
    return Report(sum(map(len, contents.values())), wheels, missing, sorted(warnings.values()))


def _libraries(sources: Sources) -> dict[str, bytes]:
    contents = {}
    for pin in pins().libraries.values():
        for name, sha256 in pin.files.items():
            content = sources.get(sha256, [pin.folder + name, f"{pin.package}/{name}", name], pin.cdn_folder + name)
            if content is None:
                raise UsageError(
                    f"{name} of {pin.package} {pin.version} cannot be had: {sources.faults[sha256]}. Nothing was "
                    f"written. Run 'npm install {pin.package}@{pin.version}', and pass '--from node_modules'."
                )
            contents[pin.folder + name] = content
    return contents


def _wheel(name: str, official: Wheel, sources: Sources) -> tuple[Wheel, bytes] | None:
    def at_hand(wheel: Wheel, cdn_path: str | None) -> tuple[Wheel, bytes] | None:
        names = [prefix + wheel.file_name for prefix in (pins().libraries["python"].folder, "pyodide/", "")]
        content = sources.get(wheel.sha256, names, cdn_path)
        return None if content is None else (wheel, content)

    stand_in = pins().pypi_wheels.get(name)
    found = at_hand(official, None) or (stand_in and at_hand(stand_in, None))
    found = found or at_hand(official, pins().cdn_wheels + official.file_name)
    if not found and stand_in and (content := sources.from_pypi(name, stand_in)):
        return stand_in, content
    return found


def _packages_for(modules: list[str], packages: dict[str, _Package]) -> set[str]:
    """Those that provide the modules, and all that those need."""
    names = {".".join(module.split(".")[:end]) for module in modules for end in range(1, module.count(".") + 2)}
    due, found = [name for name, package in packages.items() if names.intersection(package.imports)], set()
    while due:
        if (name := due.pop()) not in found:
            found.add(name)
            due += [re.sub(r"[_.]+", "-", needed.lower()) for needed in packages[name].depends]
    return found


def _warnings(trial: Trial, missing: list[str], packages: dict[str, _Package]) -> Iterable[Diagnostic]:
    if missing:
        message = f"Code here needs {', '.join(missing)}. Learners will be told that the site does not include it."
        hint = "Run 'coursegen vendor' where the CDN can be reached, or with --from and a full Pyodide distribution."
        yield Diagnostic(trial.path, trial.line, "warning", "wheel-missing", message, hint=hint)
    built_in = {*sys.stdlib_module_names, "js", "pyodide", "pyodide_js"}
    for module in [] if trial.program.get("fails") else trial.modules():
        if module.partition(".")[0] not in built_in and not _packages_for([module], packages):
            message = f"Pyodide has no package for '{module}', so importing it fails in the browser."
            yield Diagnostic(trial.path, trial.line, "warning", "no-such-package", message)


def _write(folder: Path, contents: dict[str, bytes], record: Vendored) -> None:
    """The record comes first, so that a run that is cut short leaves a folder that the next one may mend."""
    before = read_vendored(folder)
    for name, content in ({VENDOR_RECORD: json.format(json.encode(record)) + b"\n"} | contents).items():
        path = folder / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
    for name in before.files.keys() - contents.keys() if before else ():
        with suppress(OSError):
            (folder / name).unlink()
            os.removedirs((folder / name).parent)
