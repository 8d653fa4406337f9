"""Chooses what runs each program: the learner's own runtime, wherever that is at hand."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from coursegen.model.runtime import ADDED_MODULES, pins
from coursegen.pipeline.build import Build
from coursegen.practice.browser import run_in_browser
from coursegen.practice.children import Python, run_in_children
from coursegen.practice.local_pyodide import find_pyodide
from coursegen.practice.node import run_under_node
from coursegen.practice.outcome import NotRun, Outcome
from coursegen.practice.packages import browser_modules
from coursegen.practice.trials import Trial


class Runtime(NamedTuple):
    """What ran a program."""

    name: str
    why: str = ""  # it stood in for the learner's


class Ran(NamedTuple):
    """How a trial ended, and where."""

    trial: Trial
    outcome: Outcome
    runtime: Runtime


class Runtimes:
    """Those on this computer. `built` holds the site's pages."""

    def __init__(self, build: Build, built: Path, python: Python, seconds: float | None) -> None:
        self._build = build
        self._built = built
        self._python = python
        self._seconds = seconds
        self._node = shutil.which("node")
        self.pyodide = find_pyodide(Path(build.root), build.runtime.vendored)

    def run(self, trials: list[Trial]) -> Iterator[Ran]:
        """Each of them once, in no particular order."""
        own = []
        standing_in = []
        for trial in trials:
            if not trial.language:
                yield Ran(trial, NotRun("its mode is not graded", ""), Runtime(""))
            elif trial.language not in ("python", "sql"):
                continue
            elif why := self._why_not_pyodide(trial.modules()):
                standing_in.append((trial, why))
            else:
                own.append(trial)
        for ran in self._in_pyodide(own):
            wanted = _wanted_module(ran.outcome)
            why = self._why_not_pyodide(wanted)
            if not why:
                yield ran
            elif self._build.runtime.vendored:
                # The page has no other source of packages, so CPython's word would be false.
                yield ran._replace(outcome=_not_vendored(wanted[0]))
            else:
                standing_in.append((ran.trial, why))
        yield from self._on_cpython(standing_in)
        yield from self._in_chromium([trial for trial in trials if trial.language in ("js", "dom")])

    def _why_not_pyodide(self, modules: list[str]) -> str:
        if self._python.is_chosen:
            return "--python chose it"
        if self.pyodide is None:
            return "the site has no copy of Pyodide, which 'coursegen vendor' fetches"
        if self._node is None:
            return "Pyodide needs Node, which is not installed"
        if absent := self.pyodide.absent(modules):
            return f"the site has no copy of Pyodide's {', '.join(absent)}"
        return ""

    def _in_pyodide(self, trials: list[Trial]) -> Iterator[Ran]:
        if self._node is None or self.pyodide is None:
            return
        runtime = Runtime(f"Pyodide {pins().libraries['python'].version}")
        jobs = self._build.workers.count
        outcomes = run_under_node(trials, self._node, self.pyodide, jobs, self._seconds)
        for trial, outcome in zip(trials, outcomes, strict=True):
            yield Ran(trial, outcome, runtime)

    def _on_cpython(self, standing_in: list[tuple[Trial, str]]) -> Iterator[Ran]:
        runnable = []
        for trial, why in standing_in:
            runtime = Runtime(f"CPython {self._python.version}", why)
            if self._has_added_module(trial):
                yield Ran(trial, NotRun(f"only Pyodide can run it, but {why}", ""), runtime)
            else:
                runnable.append((trial, runtime))
        trials = [trial for trial, _ in runnable]
        jobs = self._build.workers.count
        outcomes = run_in_children(trials, self._python.path, jobs, self._seconds)
        for (trial, runtime), outcome in zip(runnable, outcomes, strict=True):
            yield Ran(trial, outcome, runtime)

    def _has_added_module(self, trial: Trial) -> bool:
        """Without the package, the page would fail, and so CPython is left to refuse it."""
        added = [module for module in trial.modules() if module in ADDED_MODULES]
        return bool(added) and self.pyodide is not None and not self.pyodide.absent(added)

    def _in_chromium(self, trials: list[Trial]) -> Iterator[Ran]:
        node_modules = Path(self._build.root, "node_modules")
        outcomes = run_in_browser(trials, self._built, self._build.theme.folder, node_modules)
        for trial, outcome in zip(trials, outcomes, strict=True):
            yield Ran(trial, outcome, Runtime("Chromium"))


def _wanted_module(outcome: Outcome) -> list[str]:
    """One that a library tried to import, and that the page could have loaded."""
    if isinstance(outcome, dict) and outcome.get("missing") in browser_modules():
        return [outcome["missing"]]
    return []


def _not_vendored(module: str) -> NotRun:
    reason = f"it loads '{module}' as it runs, which the site lacks, so it fails in the page"
    return NotRun(reason, f"Add 'import {module}' to the code, and run 'coursegen vendor' again.")
