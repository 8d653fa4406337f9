"""Runs Python and SQL on CPython, in child processes. They run as the user: this is no sandbox."""

import json
import os
import platform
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
from typing import NamedTuple

from coursegen.model.diagnostic import UsageError
from coursegen.model.runtime import grader_files
from coursegen.practice.outcome import Aborted, Outcome
from coursegen.practice.packages import browser_modules
from coursegen.practice.trials import Trial

_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")


class Python(NamedTuple):
    """The CPython that stands in for the learner's Python."""

    path: str
    version: str
    is_chosen: bool  # by the user, and so for every program


def find_python(name: str | None) -> Python:
    """The interpreter that `--python` names, or else this one."""
    if name is None:
        return Python(sys.executable, platform.python_version(), is_chosen=False)
    path = shutil.which(name)
    version = path and _version_if_recent(path)
    if not path or not version:
        raise UsageError(
            f"--python: '{name}' is not a Python interpreter of version 3.11 or later."
        )
    # Not resolved: a virtual environment's interpreter is a link.
    return Python(os.path.abspath(path), version, is_chosen=True)


def _version_if_recent(path: str) -> str:
    script = "import sys; sys.version_info >= (3, 11) and print('Python', sys.version.split()[0])"
    try:
        answer = subprocess.run([path, "-c", script], input=b"", capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.decode(errors="replace").partition("Python ")[2].strip()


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
                kill(child)


def _run(
    trial: Trial,
    python: str,
    scratch: Path,
    seconds: float | None,
    running: set[subprocess.Popen[bytes]],
) -> Outcome:
    folder = _working_folder(trial, scratch)
    seconds = seconds or trial.time_limit()
    child = subprocess.Popen(
        [python, "-B", "-m", "_grader"],
        cwd=folder,
        env=environment(folder, scratch),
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
        kill(child)
        running.discard(child)
        shutil.rmtree(folder, ignore_errors=True)
    return result


def _working_folder(trial: Trial, scratch: Path) -> Path:
    """A new folder with a copy of the grader, and the request for it."""
    folder = Path(tempfile.mkdtemp(dir=scratch)).resolve()
    (folder / "_grader").mkdir()
    for path in grader_files():
        shutil.copyfile(path, folder / "_grader" / path.name)
    modules = sorted(browser_modules())
    (folder / "job.json").write_text(json.dumps(trial.job() | {"modules": modules}), "utf-8")
    return folder


def environment(folder: Path, scratch: Path) -> dict[str, str]:
    """Few of the user's variables, so that a program does not come to depend on them."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    kept |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder))
    return kept | {
        "PYTHONUTF8": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "OMP_NUM_THREADS": "1",
        "MPLCONFIGDIR": str(scratch / "matplotlib"),
    }


def kill(child: subprocess.Popen[bytes]) -> None:
    """With any processes that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
