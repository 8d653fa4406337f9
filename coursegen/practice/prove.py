"""`check --run`: each solution passes every check, each starter fails one, and each `run` block runs."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.runtime import pins
from coursegen.pipeline.build import Build
from coursegen.pipeline.compiling import Progress
from coursegen.practice.browser import run_in_browser
from coursegen.practice.children import run_in_children
from coursegen.practice.outcome import Aborted, NotRun, Outcome
from coursegen.practice.packages import LOCK, read_lock, unavailable
from coursegen.practice.trials import Trial

_PACKAGE_NAMES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "PIL": "pillow",
    "cv2": "opencv-python",
}


class Tally(NamedTuple):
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
    """Adds to the build's diagnostics. `built` holds the site's pages."""
    if vendored := build.runtime.vendored:
        lock = Path(build.root, "vendor", pins().libraries["python"].folder, LOCK)
        build.diagnostics += unavailable(trials, read_lock(lock.read_bytes()), vendored.wheels)
    native = [trial for trial in trials if trial.language in ("python", "sql")]
    web = [trial for trial in trials if trial.language in ("js", "dom")]
    ungraded = [trial for trial in trials if not trial.language]
    outcomes = chain(
        run_in_children(native, python, build.workers.count, seconds),
        run_in_browser(web, Path(built), build.theme.folder, Path(build.root, "node_modules")),
        (NotRun("its mode is not graded", "", is_fixable=False) for _ in ungraded),
    )
    failed, unverified, missing = 0, 0, set()
    for done, (trial, outcome) in enumerate(zip(native + web + ungraded, outcomes, strict=True), 1):
        if isinstance(outcome, dict) and trial.role != "starter":
            missing.add(outcome.get("missing", ""))
        elif isinstance(outcome, dict) and outcome.get("missing") not in missing:
            # No solution wants it, so the wrong import is the learner's to fix.
            outcome["missing"] = ""
        found = list(_judge(trial, outcome))
        build.diagnostics += found
        if any(item.code in (Code.NOT_VERIFIED, Code.MISSING_PACKAGE) for item in found):
            unverified += 1
        elif found:
            failed += 1
        progress("Running", done, len(trials))
    return Tally(len(trials) - failed - unverified, failed, unverified)


def _judge(trial: Trial, outcome: Outcome) -> Iterator[Diagnostic]:
    name = "This block" if trial.role == "block" else f"The {trial.role}"
    failure_code = Code.RUN_FAILS if trial.role == "block" else Code.SOLUTION_FAILS

    def report(code: Code, message: str, hint: str, severity: Severity = "error") -> Diagnostic:
        field = "" if trial.role == "block" else f"exercise.{trial.role}"
        return Diagnostic(trial.path, trial.line, severity, code, message, field, hint)

    if isinstance(outcome, Aborted):
        # An endless loop is a fair thing to ask a learner to fix.
        if trial.role != "starter":
            hint = "Look for an endless loop. Learners have the same time, on slower devices."
            yield report(failure_code, f"{name} does not finish: {outcome.reason}.", hint)
        return
    if not isinstance(outcome, NotRun):
        if outcome.get("needsInput") and trial.role != "starter":
            outcome = NotRun("it reads input", "", is_fixable=False)
        elif outcome.get("missing") and trial.program.get("fails"):
            outcome = NotRun(
                f"it fails because '{outcome['missing']}' is not installed", "", is_fixable=False
            )
    if isinstance(outcome, NotRun):
        severity: Severity = "warning" if outcome.is_fixable else "note"
        yield report(
            Code.NOT_VERIFIED, f"{name} was not verified: {outcome.reason}.", outcome.hint, severity
        )
        return

    error, failures = (
        outcome.get("error", ""),
        [check for check in outcome["checks"] if not check["passed"]],
    )
    if module := outcome.get("missing"):
        package = _PACKAGE_NAMES.get(module, module)
        hint = "Install it, or choose an interpreter that has it with --python."
        yield report(
            Code.MISSING_PACKAGE,
            f"{name} needs the package '{package}', which is not installed.",
            hint,
        )
    elif trial.role == "starter":
        if not failures:
            hint = "Leave something for the learner to do, or add a check for it."
            yield report(Code.STARTER_PASSES, "The starter already passes every check.", hint)
    elif trial.program.get("fails"):
        if not error:
            yield report(
                Code.RUN_PASSES,
                "This block is marked 'fails', but runs without an error.",
                "Remove 'fails'.",
            )
    elif error:
        where = f" on its line {outcome['line']}" if outcome.get("line") else ""
        hint = "Fix it, or add 'fails' if the error is the point." if trial.role == "block" else ""
        if failures:
            hint = f"These checks then fail: {', '.join(check['id'] for check in failures)}."
        yield report(failure_code, f"{name} stops{where}: {_headline(error)}", hint)
    else:
        for check in failures:
            detail = f": {_headline(check['message'])}" if check["message"] else "."
            message = f"The solution fails the check '{check['id']}'{detail}"
            yield report(failure_code, message, "Fix the solution or the check.")


def _headline(error: str) -> str:
    """A traceback's message, without its frames."""
    lines = error.rpartition("Traceback (most recent call last):")[2].splitlines()
    return " ".join(line for line in lines if line and not line.startswith(" "))[:300]
