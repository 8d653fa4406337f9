"""Runs Python and SQL in Pyodide under Node. As in a page, one interpreter runs many programs."""

import json
import math
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Timer
from typing import Any

from coursegen.model.runtime import grader_files
from coursegen.practice.children import environment, kill
from coursegen.practice.grader.protocol import Result
from coursegen.practice.local_pyodide import LocalPyodide
from coursegen.practice.outcome import Aborted, NotRun, Outcome
from coursegen.practice.packages import packages_for
from coursegen.practice.trials import Trial

_HOST = Path(__file__).with_name("pyodide_host.mjs")
_START_SECONDS = 120
# An interpreter takes as long to start as this many small programs take to run.
_TRIALS_WORTH_A_START = 50


def run_under_node(
    trials: Sequence[Trial], node: str, pyodide: LocalPyodide, jobs: int, seconds: float | None
) -> Iterator[Outcome]:
    """An outcome for each of `trials`, in order. Without `seconds`, a learner's limit holds."""
    if not trials:
        return
    count = min(jobs, math.ceil(len(trials) / _TRIALS_WORTH_A_START))
    idle: SimpleQueue[_Interpreter] = SimpleQueue()

    def run(trial: Trial) -> Outcome:
        interpreter = idle.get()
        try:
            return interpreter.run(trial, seconds or trial.time_limit())
        finally:
            idle.put(interpreter)

    with tempfile.TemporaryDirectory(prefix="coursegen-", ignore_cleanup_errors=True) as scratch:
        interpreters = [_Interpreter(node, pyodide, Path(scratch)) for _ in range(count)]
        for interpreter in interpreters:
            idle.put(interpreter)
        pool = ThreadPoolExecutor(count)
        try:
            yield from pool.map(run, trials)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for interpreter in interpreters:
                interpreter.close()


class _Ended(Exception):
    """The interpreter is gone. The message says why."""


class _Interpreter:
    """It starts when it is first needed, and again after a program has ended it."""

    def __init__(self, node: str, pyodide: LocalPyodide, scratch: Path) -> None:
        self._node = node
        self._pyodide = pyodide
        self._scratch = scratch
        self._child: subprocess.Popen[bytes] | None = None

    def run(self, trial: Trial, seconds: float) -> Outcome:
        modules = trial.modules()
        while True:
            try:
                self._prepare(modules)
            except _Ended as ended:
                hint = "Update Node, or prove on CPython with --python."
                return NotRun(f"Pyodide did not start under Node ({ended})", hint)
            try:
                result: Result = self._call("grade", trial.job(), seconds)
            except _Ended as ended:
                return Aborted(str(ended))
            if result.get("isSpent"):
                self.close()
            # A library imported a package that the code does not name. The page would load it.
            missing = result.get("missing")
            if not missing or missing in modules or not self._can_load(missing):
                return result
            modules.append(missing)

    def _can_load(self, module: str) -> bool:
        is_known = bool(packages_for([module], self._pyodide.packages))
        return is_known and not self._pyodide.absent([module])

    def _prepare(self, modules: list[str]) -> None:
        if self._child is None:
            self._child = subprocess.Popen(
                [self._node, _HOST],
                cwd=self._scratch,
                env=environment(self._scratch, self._scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            parts = {
                "folder": str(self._pyodide.folder.absolute()),
                "lock": self._pyodide.lock(),
                "sources": list(map(str, grader_files())),
            }
            self._call("boot", parts, _START_SECONDS)
        if packages := packages_for(modules, self._pyodide.packages):
            self._call("install", sorted(packages), _START_SECONDS)

    def _call(self, method: str, argument: object, seconds: float) -> Any:
        child = self._child
        if child is None or child.stdin is None or child.stdout is None:
            raise _Ended("it was interrupted")
        is_late = Event()

        def stop() -> None:
            is_late.set()
            child.kill()

        timer = Timer(seconds, stop)
        timer.start()
        try:
            child.stdin.write(json.dumps({"method": method, "argument": argument}).encode() + b"\n")
            child.stdin.flush()
            answer = json.loads(child.stdout.readline())
        except (OSError, ValueError):
            answer = {"error": "the interpreter ended"}
        finally:
            timer.cancel()
        if is_late.is_set():
            answer = {"error": f"it was stopped after {seconds:g} s"}
        if "error" in answer:
            self.close()
            raise _Ended(answer["error"].strip().rpartition("\n")[2][:300])
        return answer["value"]

    def close(self) -> None:
        child = self._child
        self._child = None
        if child is not None:
            kill(child)
            # Leaving it closes its pipes, one of which may be broken.
            with suppress(OSError), child:
                pass
