"""Runs Python and SQL in child processes. They run as the user: this is tidiness, not a sandbox."""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from coursegen.model.diagnostic import UsageError
from coursegen.model.runtime import SECONDS, SECONDS_WITH_PACKAGES, grader_files
from coursegen.practice.outcome import Aborted, Outcome
from coursegen.practice.trials import Trial

_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")


def find_python(name: str | None) -> str:
    """The path of the interpreter that `--python` names, or else of this one."""
    if name is None:
        return sys.executable
    path = shutil.which(name)
    if not path or not _is_recent_python(path):
        raise UsageError(
            f"--python: '{name}' is not a Python interpreter of version 3.11 or later."
        )
    # Not resolved: a virtual environment's interpreter is a link.
    return os.path.abspath(path)


def _is_recent_python(path: str) -> bool:
    command = [path, "-c", "import sys; print(sys.version_info >= (3, 11))"]
    try:
        answer = subprocess.run(command, input=b"", capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return answer.stdout.strip() == b"True"


def run_in_children(
    trials: Sequence[Trial], python: str, jobs: int, seconds: float | None
) -> Iterator[Outcome]:
    """An outcome for each of `trials`, in order. Without `seconds`, a learner's limit holds."""
    running: set[subprocess.Popen[bytes]] = set()
    with tempfile.TemporaryDirectory(prefix="coursegen-", ignore_cleanup_errors=True) as scratch:
        pool = ThreadPoolExecutor(jobs)
        try:
            yield from pool.map(
                lambda trial: _run(trial, python, Path(scratch), seconds, running), trials
            )
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for child in list(running):
                _kill(child)


def _run(
    trial: Trial,
    python: str,
    scratch: Path,
    seconds: float | None,
    running: set[subprocess.Popen[bytes]],
) -> Outcome:
    folder = _working_folder(trial, scratch)
    seconds = seconds or _learners_time_limit(trial)
    command = [python, "-B", "-m", "_grader"]
    for name, path in trial.files.items():
        command += [name, str(path)]
    child = subprocess.Popen(
        command,
        cwd=folder,
        env=_environment(folder, scratch),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    running.add(child)
    try:
        child.wait(seconds)
        result: Outcome = json.loads((folder / "result.json").read_bytes())
    except subprocess.TimeoutExpired:
        result = Aborted(f"it was stopped after {seconds:g} s")
    except (OSError, ValueError):
        result = Aborted(f"the interpreter ended with status {child.returncode}")
    finally:
        _kill(child)
        running.discard(child)
        shutil.rmtree(folder, ignore_errors=True)
    return result


def _working_folder(trial: Trial, scratch: Path) -> Path:
    """A new folder with a copy of the grader, and the request for it."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "_grader").mkdir()
    for path in grader_files():
        shutil.copyfile(path, folder / "_grader" / path.name)
    (folder / "request.json").write_text(json.dumps(trial.request()), "utf-8")
    return folder


def _environment(folder: Path, scratch: Path) -> dict[str, str]:
    """Few of the user's variables, so that a program does not come to depend on them."""
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder))
    return environment | {
        "PYTHONUTF8": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "OMP_NUM_THREADS": "1",
        "MPLCONFIGDIR": str(scratch / "matplotlib"),
    }


def _learners_time_limit(trial: Trial) -> float:
    packages = {name.partition(".")[0] for name in trial.modules()}
    if packages <= sys.stdlib_module_names:
        return SECONDS
    return SECONDS_WITH_PACKAGES


def _kill(child: subprocess.Popen[bytes]) -> None:
    """With any processes that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
