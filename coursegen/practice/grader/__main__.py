"""The child process of `check --run`. It reads `request.json` and the files named, and writes `result.json`."""

import os
import sys
from pathlib import Path

from . import grade

folder = Path.cwd()
files = {
    name: Path(path).read_bytes() for name, path in zip(sys.argv[1::2], sys.argv[2::2], strict=True)
}
result = grade((folder / "request.json").read_text("utf-8"), files, lambda *_: None)
(folder / "result.json").write_text(result, "utf-8")
# Threads that the program left running must not keep the process alive.
os._exit(0)
