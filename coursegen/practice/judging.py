"""Says what is wrong with a program, from how its trial ended."""

from collections.abc import Iterator

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic
from coursegen.practice.grader.protocol import Result
from coursegen.practice.outcome import Aborted, NotRun, Outcome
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
    module = result.get("missing")
    is_meant_to_fail = trial.program.get("fails")
    if result.get("needsInput") and trial.role != "starter":
        yield _not_verified(trial, NotRun("it reads input", "", is_fixable=False))
    elif module and is_meant_to_fail:
        reason = f"it fails because '{module}' is not installed"
        yield _not_verified(trial, NotRun(reason, "", is_fixable=False))
    elif module:
        package = _PACKAGE_NAMES.get(module, module)
        message = f"{_name(trial)} needs the package '{package}', which is not installed."
        hint = "Install it, or choose an interpreter that has it with --python."
        yield _diagnostic(trial, Code.MISSING_PACKAGE, message, hint)
    elif trial.role == "starter":
        if all(check["passed"] for check in result["checks"]):
            message = "The starter already passes every check."
            hint = "Leave something for the learner to do, or add a check for it."
            yield _diagnostic(trial, Code.STARTER_PASSES, message, hint)
    elif not is_meant_to_fail:
        yield from _failures(trial, result)
    elif not result.get("error"):
        message = "This block is marked 'fails', but runs without an error."
        yield _diagnostic(trial, Code.RUN_PASSES, message, "Remove 'fails'.")


def _failures(trial: Trial, result: Result) -> Iterator[Diagnostic]:
    """Of a program that should work: the error that stopped it, or else each check that failed."""
    failed = [check for check in result["checks"] if not check["passed"]]
    if not result.get("error"):
        for check in failed:
            ending = "."
            if check["message"]:
                ending = f": {_headline(check['message'])}"
            message = f"The solution fails the check '{check['id']}'{ending}"
            yield _failure(trial, message, "Fix the solution or the check.")
        return
    stops = f"{_name(trial)} stops"
    if result.get("line"):
        stops += f" on its line {result['line']}"
    hint = ""
    if failed:
        hint = f"These checks then fail: {', '.join(check['id'] for check in failed)}."
    elif trial.role == "block":
        hint = "Fix it, or add 'fails' if the error is the point."
    yield _failure(trial, f"{stops}: {_headline(result['error'])}", hint)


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
