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
    if name is None:
        return sys.executable
    path, probe = shutil.which(name), "import sys; print(sys.version_info >= (3, 11))"
    with suppress(OSError, subprocess.TimeoutExpired):
        answer = (
            path
            and subprocess.run(
                [path, "-c", probe], input=b"", capture_output=True, timeout=30
            ).stdout
        )
        if path and answer and answer.strip() == b"True":
            # Not resolved: a virtual environment's interpreter is a link.
            return os.path.abspath(path)
    raise UsageError(f"--python: '{name}' is not a Python interpreter of version 3.11 or later.")


def run_in_children(
    trials: Sequence[Trial], python: str, jobs: int, seconds: float | None
) -> Iterator[Outcome]:
    """In the order of `trials`."""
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
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "_grader").mkdir()
    for path in grader_files():
        shutil.copyfile(path, folder / "_grader" / path.name)
    (folder / "request.json").write_text(json.dumps(trial.request()), "utf-8")
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder))
    environment |= {
        "PYTHONUTF8": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "OMP_NUM_THREADS": "1",
        "MPLCONFIGDIR": str(scratch / "matplotlib"),
    }
    uses_packages = any(
        name.partition(".")[0] not in sys.stdlib_module_names for name in trial.modules()
    )
    seconds = seconds or (SECONDS_WITH_PACKAGES if uses_packages else SECONDS)
    files = [str(part) for pair in trial.files.items() for part in pair]
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(
        [python, "-B", "-m", "_grader", *files],
        cwd=folder,
        env=environment,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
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


def _kill(child: subprocess.Popen[bytes]) -> None:
    """With any processes that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
