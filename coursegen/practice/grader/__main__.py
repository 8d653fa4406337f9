"""The child process of `check --run`. It reads `request.json`, and writes `result.json`.

Its arguments are the program's files: each one's name, and then the path to read it from.
"""

import os
import sys
from pathlib import Path

from . import grade

folder = Path.cwd()
names = sys.argv[1::2]
paths = sys.argv[2::2]
files = {name: Path(path).read_bytes() for name, path in zip(names, paths, strict=True)}
result = grade((folder / "request.json").read_text("utf-8"), files, lambda *_: None)
(folder / "result.json").write_text(result, "utf-8")
# Threads that the program left running must not keep the process alive.
os._exit(0)
