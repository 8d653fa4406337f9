"""`check --run`: solutions pass every check, starters fail one, and `run` blocks run."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from coursegen.model.codes import Code
from coursegen.model.runtime import pins
from coursegen.pipeline.build import Build
from coursegen.pipeline.compiling import Progress
from coursegen.practice.browser import run_in_browser
from coursegen.practice.children import run_in_children
from coursegen.practice.judging import judge
from coursegen.practice.outcome import NotRun, Outcome
from coursegen.practice.packages import LOCK, read_lock, unavailable
from coursegen.practice.trials import Trial


class Tally(NamedTuple):
    """How many programs were shown to be right, shown to be wrong, and neither."""

    verified: int
    failed: int
    unverified: int


def prove(
    build: Build,
    trials: list[Trial],
    built: str,
    python: str,
    seconds: float | None,
    progress: Progress,
) -> Tally:
    """Runs the trials, and adds to the build's diagnostics. `built` holds the site's pages."""
    vendored = build.runtime.vendored
    if vendored:
        lock = Path(build.root, "vendor", pins().libraries["python"].folder, LOCK)
        build.diagnostics += unavailable(trials, read_lock(lock.read_bytes()), vendored.wheels)
    failed = 0
    unverified = 0
    needed_modules = set()  # by solutions and blocks, but not installed
    for done, (trial, outcome) in enumerate(_run_all(build, trials, built, python, seconds), 1):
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
            unverified += 1
        elif found:
            failed += 1
        progress("Running", done, len(trials))
    return Tally(len(trials) - failed - unverified, failed, unverified)


def _run_all(
    build: Build, trials: list[Trial], built: str, python: str, seconds: float | None
) -> Iterator[tuple[Trial, Outcome]]:
    native = [trial for trial in trials if trial.language in ("python", "sql")]
    web = [trial for trial in trials if trial.language in ("js", "dom")]
    ungraded = [trial for trial in trials if not trial.language]
    node_modules = Path(build.root, "node_modules")
    outcomes = chain(
        run_in_children(native, python, build.workers.count, seconds),
        run_in_browser(web, Path(built), build.theme.folder, node_modules),
        (NotRun("its mode is not graded", "", is_fixable=False) for _ in ungraded),
    )
    return zip(native + web + ungraded, outcomes, strict=True)
