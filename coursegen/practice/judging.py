"""Says what is wrong with a program, from how its trial ended."""

from collections.abc import Iterator

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.runtime import ADDED_MODULES
from coursegen.practice.grader.protocol import Result, Verdict
from coursegen.practice.outcome import Aborted, NotRun, Outcome
from coursegen.practice.packages import browser_modules
from coursegen.practice.trials import Trial

_PACKAGE_NAMES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "PIL": "pillow",
    "cv2": "opencv-python",
}


def judge(trial: Trial, outcome: Outcome) -> list[Diagnostic]:
    """Empty if the program did what its role asks of it."""
    if isinstance(outcome, NotRun):
        return [_not_verified(trial, outcome)]
    if not isinstance(outcome, Aborted):
        return list(_judge_result(trial, outcome))
    if trial.role == "starter":
        # An endless loop is a fair thing to ask a learner to fix.
        return []
    hint = "Look for an endless loop. Learners have the same time, on slower devices."
    return [_failure(trial, f"{_name(trial)} does not finish: {outcome.reason}.", hint)]


def _judge_result(trial: Trial, result: Result) -> Iterator[Diagnostic]:
    module = result.get("missing", "")
    if unknown := _why_unknown(trial, result):
        yield _not_verified(trial, unknown)
    elif module in browser_modules():
        package = _PACKAGE_NAMES.get(module, module)
        message = f"{_name(trial)} needs the package '{package}', which is not installed."
        hint = "Install it, or choose an interpreter that has it with --python."
        yield _diagnostic(trial, Code.MISSING_PACKAGE, message, hint)
    elif trial.role == "starter":
        if all(check["passed"] for check in result["checks"]) and not result.get("error"):
            message = "The starter already passes every check."
            hint = "Leave something for the learner to do, or add a check for it."
            yield _diagnostic(trial, Code.STARTER_PASSES, message, hint)
    elif not trial.program.get("fails"):
        yield from _failures(trial, result)
    elif not result.get("error"):
        message = "This block is marked 'fails', but runs without an error."
        yield _diagnostic(trial, Code.RUN_PASSES, message, "Remove 'fails'.")


def _why_unknown(trial: Trial, result: Result) -> NotRun | None:
    """If the result says nothing of what a learner would get."""
    module = result.get("missing")
    if result.get("needsInput") and trial.role == "block":
        return NotRun("it reads input", "", is_fixable=False)
    if result.get("needsInput") and trial.role == "solution":
        return NotRun("it reads input that no check states", "Give a check its 'stdin'.")
    if module in browser_modules() and trial.program.get("fails"):
        return NotRun(f"it fails because '{module}' is not installed", "", is_fixable=False)
    if result.get("hasWideIntegers") and trial.role != "starter":
        return _overflow_doubt(trial, result)
    return None


def _overflow_doubt(trial: Trial, result: Result) -> NotRun | None:
    """CPython cannot tell default integers from those that the program or pandas made int64."""
    reason = "it has numpy integers past 2**31, which overflow in the browser unless int64"
    proof = "prove it in Pyodide: run 'coursegen vendor', and have Node."
    if "int64" not in trial.request()["code"] and "pandas" not in trial.modules():
        return NotRun(reason, f"Add dtype=np.int64, or {proof}")
    if result.get("error") or not all(check["passed"] for check in result["checks"]):
        return None
    return NotRun(reason, f"To be sure that they all are, {proof}", is_fixable=False)


def _failures(trial: Trial, result: Result) -> Iterator[Diagnostic]:
    """Of a program that should work: the error that stopped it, or else each check that failed."""
    failed = [check for check in result["checks"] if not check["passed"]]
    hint = _lacking_module_hint(result.get("missing", ""))
    if not result.get("error"):
        for check in failed:
            message = f"The solution fails the check '{check['id']}'{_how_it_fails(check)}"
            yield _failure(trial, message, hint or "Fix the solution or the check.")
        return
    stops = f"{_name(trial)} stops"
    if result.get("line"):
        stops += f" on its line {result['line']}"
    if failed and not hint:
        hint = f"These checks then fail: {', '.join(check['id'] for check in failed)}."
    elif trial.role == "block" and not hint:
        hint = "Fix it, or add 'fails' if the error is the point."
    yield _failure(trial, f"{stops}: {_headline(result['error'])}", hint)


def _lacking_module_hint(module: str) -> str:
    if module in ADDED_MODULES:
        return f"The browser has '{module}' only on a vendored site. Run 'coursegen vendor'."
    if module:
        return f"The browser's Python has no '{module}', so learners would get this error."
    return ""


def _how_it_fails(check: Verdict) -> str:
    if "expected" in check:
        return f": it prints {check['printed'][:200]!r}, not {check['expected'][:200]!r}."
    if check.get("line"):
        return f" on its line {check['line']}: {_headline(check['message'])}"
    if check["message"]:
        return f": {_headline(check['message'])}"
    return "."


def _headline(error: str) -> str:
    """A traceback's message, without its frames."""
    lines = error.rpartition("Traceback (most recent call last):")[2].splitlines()
    return " ".join(line for line in lines if line and not line.startswith(" "))[:300]


def _name(trial: Trial) -> str:
    if trial.role == "block":
        return "This block"
    return f"The {trial.role}"


def _not_verified(trial: Trial, outcome: NotRun) -> Diagnostic:
    message = f"{_name(trial)} was not verified: {outcome.reason}."
    severity: Severity = "warning" if outcome.is_fixable else "note"
    return _diagnostic(trial, Code.NOT_VERIFIED, message, outcome.hint, severity)


def _failure(trial: Trial, message: str, hint: str) -> Diagnostic:
    if trial.role == "block":
        return _diagnostic(trial, Code.RUN_FAILS, message, hint)
    return _diagnostic(trial, Code.SOLUTION_FAILS, message, hint)


def _diagnostic(
    trial: Trial, code: Code, message: str, hint: str, severity: Severity = "error"
) -> Diagnostic:
    field = ""
    if trial.role != "block":
        field = f"exercise.{trial.role}"
    return Diagnostic(trial.path, trial.line, severity, code, message, field, hint)
