"""What exercises run on: the grader, and others' browser code.

That code is pinned by hash, and never committed.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct, json, to_builtins

from coursegen.model.compiled import Summary

CDN = "https://cdn.jsdelivr.net/"
VENDOR = "-/vendor/"
VENDOR_RECORD = "coursegen-vendor.json"
PINS_FILE = Path(__file__).with_name("pins.json")
GRADER = Path(__file__).parent.parent / "practice" / "grader"

OUTPUT_LIMIT = 100_000  # characters
SECONDS = 10
SECONDS_WITH_PACKAGES = 90  # a phone takes a good part of this to import scikit-learn

_LIBRARY_BY_LANGUAGE = {"python": "python", "sql": "python", "js": "parser", "dom": "parser"}

# Modules that Pyodide lacks, each with the package from PyPI that gives it to a vendored site.
ADDED_MODULES = {"turtle": "basthon-turtle"}

# The first script of an exercise's sandbox, in frames and workers alike. It starts the modules that
# it is sent.
SANDBOX_BOOTSTRAP = (
    "onmessage=async e=>{if(e.source!=self.parent)return;onmessage=null;"
    "try{const[first,...rest]=await Promise.all(e.data.sources.map("
    "s=>import(URL.createObjectURL(new Blob([s],{type:'text/javascript'})))));"
    "first.start(e.data.data,e.ports[0],...rest)}"
    "catch(x){e.ports[0].postMessage({kind:'crashed',text:x+''})}}"
)


class Pin(Struct, frozen=True):
    """Some files of an npm package, with the SHA-256 of each."""

    package: str
    version: str
    files: dict[str, str]

    @property
    def folder(self) -> str:
        """In `vendor/`."""
        return f"{self.package.rpartition('/')[2]}-{self.version}/"

    @property
    def cdn_folder(self) -> str:
        return f"npm/{self.package}@{self.version}/"


class Wheel(Struct, frozen=True):
    """Named as in Pyodide's lock file."""

    file_name: str
    version: str
    sha256: str


class Pins(Struct, frozen=True):
    """The exact files of others' that this release uses."""

    libraries: dict[str, Pin]  # python, editor and parser
    pypi_wheels: dict[str, Wheel]  # stand in for Pyodide's own builds, where those cannot be had

    @property
    def cdn_wheels(self) -> str:
        return f"pyodide/v{self.libraries['python'].version}/full/"

    @property
    def files(self) -> dict[str, str]:
        """By path in `vendor/`."""
        return {
            pin.folder + name: sha256
            for pin in self.libraries.values()
            for name, sha256 in pin.files.items()
        }


class Vendored(Struct, frozen=True):
    """What `coursegen vendor` wrote."""

    files: dict[str, str]  # by path in `vendor/`, with the SHA-256 of each
    wheels: dict[str, Wheel]


class Runtime(Struct, frozen=True):
    """Where a built site's exercises find what they run on."""

    folder: str  # in the output; its name changes with all that it describes
    vendored: Vendored | None


@cache
def pins() -> Pins:
    return json.decode(PINS_FILE.read_bytes(), type=Pins)


def libraries_for(summaries: Iterable[Summary]) -> set[str]:
    """Those of `Pins.libraries` that the code in these units needs."""
    languages = {language for summary in summaries for language in summary.run_languages}
    if not languages:
        return set()
    return {"editor", *(_LIBRARY_BY_LANGUAGE[language] for language in languages)}


def runtime_folder(version: str) -> str:
    """In the output. `version` is a digest of all that the folder describes."""
    return f"-/practice/{version[:12]}/"


def added_packages() -> dict[str, dict[str, object]]:
    """Entries for Pyodide's lock file, by name."""
    return {
        name: to_builtins(pins().pypi_wheels[name])
        | {"name": name, "imports": [module], "depends": [], "install_dir": "site"}
        for module, name in ADDED_MODULES.items()
    }


def grader_files() -> list[Path]:
    return sorted(GRADER.glob("*.py"))


def described_by() -> list[Path]:
    """The files that `runtime.json` is made from."""
    return [Path(__file__), PINS_FILE, *grader_files()]
