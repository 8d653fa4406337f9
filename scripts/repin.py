"""Rewrites the pins from a `node_modules` folder: `python scripts/repin.py node_modules`."""

import posixpath
import re
import sys
from hashlib import sha256
from pathlib import Path

from msgspec import json

from coursegen.model.runtime import PINS_FILE, Pin, Pins, pins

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
    "font": (
        "@fontsource/stix-two-math",
        ["LICENSE", "files/stix-two-math-latin-400-normal.woff2"],
    ),
}
_IMPORT = re.compile(r'^(?:import|export) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)


def pin_libraries(node_modules: Path) -> dict[str, Pin]:
    libraries = {}
    for library, (package, entries) in _ENTRIES.items():
        folder, due, files = node_modules / package, list(entries), {}
        while due:
            if (name := due.pop()) not in files:
                content = (folder / name).read_bytes()
                files[name] = sha256(content).hexdigest()
                imports = _IMPORT.findall(content.decode()) if name.endswith(".js") else []
                due += [
                    posixpath.normpath(posixpath.join(posixpath.dirname(name), each))
                    for each in imports
                ]
        version = json.decode((folder / "package.json").read_bytes())["version"]
        libraries[library] = Pin(package, version, dict(sorted(files.items())))
    return libraries


if __name__ == "__main__":
    updated = Pins(pin_libraries(Path(sys.argv[1])), pins().pypi_wheels)
    PINS_FILE.write_bytes(json.format(json.encode(updated)) + b"\n")
