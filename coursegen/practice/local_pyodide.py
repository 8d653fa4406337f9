"""Finds a copy of the learner's own Python on this computer, with whichever packages it has."""

from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json, to_builtins

from coursegen.model.runtime import Vendored, Wheel, added_packages, pins
from coursegen.practice.packages import LOCK, Package, packages_for, read_lock


class LocalPyodide(NamedTuple):
    """A folder that holds the pinned version."""

    folder: Path
    packages: dict[str, Package]  # all that Pyodide knows
    wheels: dict[str, Wheel]  # those that are in the folder

    def absent(self, modules: list[str]) -> list[str]:
        """The packages that these modules need, and the folder lacks."""
        return sorted(packages_for(modules, self.packages) - self.wheels.keys())

    def lock(self) -> dict[str, Any]:
        """Pyodide's lock file, as the page would amend it."""
        lock: dict[str, Any] = json.decode((self.folder / LOCK).read_bytes())
        lock["packages"] |= added_packages()
        for name, wheel in self.wheels.items():
            lock["packages"][name] |= to_builtins(wheel)
        return lock


def find_pyodide(root: Path, vendored: Vendored | None) -> LocalPyodide | None:
    """In the site's `vendor/`, which the build has verified, or else in its `node_modules/`."""
    pin = pins().libraries["python"]
    if vendored:
        folder = root / "vendor" / pin.folder
        return LocalPyodide(folder, read_lock((folder / LOCK).read_bytes()), vendored.wheels)
    folder = root / "node_modules" / pin.package
    if not all(_has_hash(folder / name, wanted) for name, wanted in pin.files.items()):
        return None
    return LocalPyodide(folder, read_lock((folder / LOCK).read_bytes()), {})


def _has_hash(path: Path, wanted: str) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == wanted
