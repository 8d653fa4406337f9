"""`check --run`: solutions pass every check, starters fail one, and `run` blocks run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.pipeline.build import Build
from coursegen.pipeline.compiling import Progress
from coursegen.practice.judging import judge
from coursegen.practice.local_pyodide import LocalPyodide
from coursegen.practice.packages import unavailable
from coursegen.practice.runtimes import Runtime, Runtimes
from coursegen.practice.trials import Trial

_LANGUAGE_NAMES = {"python": "Python", "sql": "SQL", "js": "JavaScript", "dom": "JavaScript"}
_LESSONS_NAMED = 3


@dataclass
class Tally:
    """The programs that were shown to be right, and how many were shown wrong, and neither."""

    verified: dict[Runtime, list[Trial]] = field(default_factory=lambda: defaultdict(list))
    failed: int = 0
    unverified: int = 0

    def lines(self) -> list[str]:
        """The counts, and then which runtime proved what."""
        count = sum(map(len, self.verified.values()))
        lines = [
            f"Programs: {count} verified, {self.failed} failed, {self.unverified} not verified."
        ]
        for runtime, trials in self.verified.items():
            languages = Counter(_LANGUAGE_NAMES[trial.language] for trial in trials)
            counts = " and ".join(f"{number} {name}" for name, number in languages.items())
            if runtime.why:
                lines.append(f"  {runtime.name} verified {counts}, in {_lessons(trials)}.")
                lines.append(f"    The page may differ. It stood in because {runtime.why}.")
            else:
                lines.append(f"  {runtime.name} verified {counts}, as in the page.")
        return lines


def _lessons(trials: list[Trial]) -> str:
    paths = sorted({trial.path for trial in trials})
    named = ", ".join(paths[:_LESSONS_NAMED])
    if len(paths) > _LESSONS_NAMED:
        return f"{named} and {len(paths) - _LESSONS_NAMED} more"
    return named


def prove(build: Build, trials: list[Trial], runtimes: Runtimes, progress: Progress) -> Tally:
    """Runs the trials, and adds to the build's diagnostics."""
    tally = Tally()
    # A vendored site has no other source of packages, so these would fail in the page.
    vendored = None
    if build.runtime.vendored:
        vendored = runtimes.pyodide
    build.diagnostics += _unvendored(trials, vendored)
    runnable = [trial for trial in trials if not _unvendored([trial], vendored)]
    tally.unverified = len(trials) - len(runnable)
    needed_modules = set()  # by solutions and blocks, but not installed
    for done, (trial, outcome, runtime) in enumerate(runtimes.run(runnable), 1):
        if isinstance(outcome, dict):
            module = outcome.get("missing", "")
            if trial.role != "starter":
                needed_modules.add(module)
            elif module not in needed_modules:
                # No solution wants it, so the wrong import is the learner's to fix.
                outcome["missing"] = ""
        found = judge(trial, outcome)
        build.diagnostics += found
        if any(item.code in (Code.NOT_VERIFIED, Code.MISSING_PACKAGE) for item in found):
            tally.unverified += 1
        elif found:
            tally.failed += 1
        else:
            tally.verified[runtime].append(trial)
        progress("Running", done, len(runnable))
    return tally


def _unvendored(trials: list[Trial], vendored: LocalPyodide | None) -> list[Diagnostic]:
    if vendored is None:
        return []
    warnings = unavailable(trials, vendored.packages, vendored.wheels)
    return [warning for warning in warnings if warning.code == Code.WHEEL_MISSING]
