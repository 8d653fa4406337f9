"""The child process of `check --run` on CPython. It reads `job.json`, and writes `result.json`."""

import json
import os
from pathlib import Path

from . import grade
from .browser_limits import BrowserLimits
from .imports import imported_modules
from .overflow import OverflowWatch

folder = Path.cwd()
job = json.loads((folder / "job.json").read_bytes())
files = {name: Path(path).read_bytes() for name, path in job["files"].items()}
limits = BrowserLimits(job["modules"], str(folder))
overflow = OverflowWatch(limits.is_programs)
if any(name.partition(".")[0] == "numpy" for name in imported_modules(job["request"])):
    overflow.start()
result = json.loads(grade(json.dumps(job["request"]), files, lambda *_: None))
result["hasWideIntegers"] = overflow.has_seen_wide
(folder / "result.json").write_text(json.dumps(result), "utf-8")
# Threads that a library left running must not keep the process alive.
os._exit(0)
