"""Rewrites the pins from a `node_modules` folder: `python scripts/repin.py node_modules`."""

import posixpath
import re
import sys
import textwrap
from hashlib import sha256
from pathlib import Path

from msgspec import json

from coursegen.model.runtime import PINS_FILE, Pin, Pins, pins
from coursegen.practice.packages import LOCK, PACKAGED_MODULES

_EDITOR_ENTRIES = [
    "index.js",
    "layout.css",
    "utils/index.js",
    "extensions/commands/index.js",
    *(f"prism/languages/{name}.js" for name in ("python", "sql", "markup", "css", "javascript")),
    *(f"languages/{name}.js" for name in ("python", "sql", "html", "css", "clike")),
]
_ENTRIES = {
    "python": (
        "pyodide",
        [
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "python_stdlib.zip",
            "pyodide-lock.json",
        ],
    ),
    "editor": ("prism-code-editor", ["LICENSE", *(f"dist/{name}" for name in _EDITOR_ENTRIES)]),
    "parser": ("acorn", ["LICENSE", "dist/acorn.mjs"]),
}
_IMPORT = re.compile(r'^(?:import|export) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)


def pin_libraries(node_modules: Path) -> dict[str, Pin]:
    """Each library's installed version, with the hash of every file of it that a page may load."""
    libraries = {}
    for library, (package, entries) in _ENTRIES.items():
        folder = node_modules / package
        version = json.decode((folder / "package.json").read_bytes())["version"]
        libraries[library] = Pin(package, version, _hashes(folder, entries))
    return libraries


def _hashes(folder: Path, entries: list[str]) -> dict[str, str]:
    """Of the entries, and of all that they import."""
    hashes = {}
    due = list(entries)
    while due:
        name = due.pop()
        if name in hashes:
            continue
        content = (folder / name).read_bytes()
        hashes[name] = sha256(content).hexdigest()
        if name.endswith(".js"):
            for imported in _IMPORT.findall(content.decode()):
                due.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)))
    return dict(sorted(hashes.items()))


def packaged_modules(node_modules: Path) -> str:
    """The top-level modules of Pyodide's packages, for a proof that has no Pyodide at hand."""
    packages = json.decode((node_modules / "pyodide" / LOCK).read_bytes())["packages"].values()
    names = {module.partition(".")[0] for package in packages for module in package["imports"]}
    return textwrap.fill(" ".join(sorted(names)), 100, break_on_hyphens=False) + "\n"


if __name__ == "__main__":
    updated = Pins(pin_libraries(Path(sys.argv[1])), pins().pypi_wheels)
    PINS_FILE.write_bytes(json.format(json.encode(updated)) + b"\n")
    PACKAGED_MODULES.write_text(packaged_modules(Path(sys.argv[1])), "utf-8")
