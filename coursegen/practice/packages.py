"""Which of Pyodide's packages a site's code needs, according to Pyodide's lock file."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct, convert, json

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.runtime import Wheel, added_packages
from coursegen.practice.trials import Trial

LOCK = "pyodide-lock.json"
PACKAGED_MODULES = Path(__file__).with_name("packaged_modules.txt")  # scripts/repin.py writes it
# Of the standard library: what Pyodide leaves out, and what its version of Python no longer has.
_LEFT_OUT = frozenset(
    """curses dbm ensurepip grp idlelib msvcrt nt pwd pydoc_data readline resource syslog tkinter
    turtle turtledemo venv winreg winsound
    aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap msilib
    nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib""".split()  # noqa: SIM905
)
_BUILT_IN = {*(sys.stdlib_module_names - _LEFT_OUT), "__main__", "js", "pyodide", "pyodide_js"}


class Package(Wheel, frozen=True):
    """A package in Pyodide's lock file, with the modules that it provides."""

    imports: list[str]
    depends: list[str]


class _Lock(Struct):
    packages: dict[str, Package]


def read_lock(content: bytes) -> dict[str, Package]:
    """Pyodide's packages, by name, and those that a vendored site may add to them."""
    added = convert(added_packages(), dict[str, Package])
    return json.decode(content, type=_Lock).packages | added


@cache
def browser_modules() -> frozenset[str]:
    """All that a program can import in the browser from the CDN, by their top-level names."""
    return frozenset({*_BUILT_IN, *PACKAGED_MODULES.read_text("utf-8").split()})


def packages_for(modules: list[str], packages: dict[str, Package]) -> set[str]:
    """The packages that provide the modules, and all that those need."""
    imported = {name for module in modules for name in _with_parents(module)}
    due = [name for name, package in packages.items() if imported.intersection(package.imports)]
    found = set()
    while due:
        name = due.pop()
        if name not in found:
            found.add(name)
            due += [re.sub(r"[_.]+", "-", needed.lower()) for needed in packages[name].depends]
    return found


def _with_parents(module: str) -> list[str]:
    """For `a.b.c`: `a`, `a.b` and `a.b.c`."""
    names = module.split(".")
    return [".".join(names[: index + 1]) for index in range(len(names))]


def unavailable(
    trials: list[Trial], packages: dict[str, Package], vendored: dict[str, Wheel]
) -> list[Diagnostic]:
    """Warns of what will not load in the browser: once a lesson, at the first program affected."""
    warnings: dict[tuple[str, str], Diagnostic] = {}
    for trial in trials:
        for warning in _warnings(trial, packages, vendored):
            warnings.setdefault((warning.path, warning.message), warning)
    return sorted(warnings.values())


def _warnings(
    trial: Trial, packages: dict[str, Package], vendored: dict[str, Wheel]
) -> Iterator[Diagnostic]:
    modules = trial.modules()
    missing = sorted(packages_for(modules, packages) - vendored.keys())
    if missing:
        message = (
            f"Code here needs {', '.join(missing)}. "
            "Learners will be told that the site does not include it."
        )
        hint = (
            "Run 'coursegen vendor' where the CDN can be reached, "
            "or with --from and a full Pyodide distribution."
        )
        yield Diagnostic(trial.path, trial.line, "warning", Code.WHEEL_MISSING, message, hint=hint)
    if trial.program.get("fails") or trial.role == "starter":
        return  # a wrong import may be the point
    for module in modules:
        if module.partition(".")[0] not in _BUILT_IN and not packages_for([module], packages):
            message = (
                f"Pyodide has no package for '{module}', so importing it fails in the browser."
            )
            yield Diagnostic(trial.path, trial.line, "warning", Code.NO_SUCH_PACKAGE, message)
