"""Which of Pyodide's packages a site's code needs, according to Pyodide's lock file."""

import re
import sys
from collections.abc import Iterator

from msgspec import Struct, json

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.runtime import Wheel
from coursegen.practice.trials import Trial

LOCK = "pyodide-lock.json"


class Package(Wheel, frozen=True):
    imports: list[str]
    depends: list[str]


class _Lock(Struct):
    packages: dict[str, Package]


def read_lock(content: bytes) -> dict[str, Package]:
    return json.decode(content, type=_Lock).packages


def packages_for(modules: list[str], packages: dict[str, Package]) -> set[str]:
    """Those that provide the modules, and all that those need."""
    names = {
        ".".join(module.split(".")[:end])
        for module in modules
        for end in range(1, module.count(".") + 2)
    }
    due, found = (
        [name for name, package in packages.items() if names.intersection(package.imports)],
        set(),
    )
    while due:
        if (name := due.pop()) not in found:
            found.add(name)
            due += [re.sub(r"[_.]+", "-", needed.lower()) for needed in packages[name].depends]
    return found


def unavailable(
    trials: list[Trial], packages: dict[str, Package], vendored: dict[str, Wheel]
) -> list[Diagnostic]:
    """What will not load in the browser. Each is said once for a lesson, at the first program that it affects."""
    found = [item for trial in reversed(trials) for item in _warnings(trial, packages, vendored)]
    return sorted({(item.path, item.message): item for item in found}.values())


def _warnings(
    trial: Trial, packages: dict[str, Package], vendored: dict[str, Wheel]
) -> Iterator[Diagnostic]:
    modules = trial.modules()
    if missing := sorted(packages_for(modules, packages) - vendored.keys()):
        message = f"Code here needs {', '.join(missing)}. Learners will be told that the site does not include it."
        hint = "Run 'coursegen vendor' where the CDN can be reached, or with --from and a full Pyodide distribution."
        yield Diagnostic(trial.path, trial.line, "warning", Code.WHEEL_MISSING, message, hint=hint)
    built_in = {*sys.stdlib_module_names, "js", "pyodide", "pyodide_js"}
    for module in [] if trial.program.get("fails") or trial.role == "starter" else modules:
        if module.partition(".")[0] not in built_in and not packages_for([module], packages):
            message = (
                f"Pyodide has no package for '{module}', so importing it fails in the browser."
            )
            yield Diagnostic(trial.path, trial.line, "warning", Code.NO_SUCH_PACKAGE, message)
