"""Runs and grades Python and SQL: under Pyodide for a learner, under CPython for `check --run`.

Both copy this folder as the package `_grader`, so it imports only itself and the standard library.
"""

import json
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from .output import Output
from .protocol import Request, Result
from .python import imported_modules, run_python


def modules_needed(request_json: str) -> str:
    """The modules that a `Request` imports, as JSON, so that their packages can be loaded first."""
    return json.dumps(imported_modules(json.loads(request_json)))


def grade(request_json: str, files: Mapping[str, bytes], emit: Callable[[str, str], object]) -> str:
    """Runs a `Request` in a new folder that holds `files`, and returns a `Result`. Both as JSON."""
    request: Request = json.loads(request_json)
    output = Output(emit, request["outputLimit"])
    home = os.getcwd()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            for name, content in files.items():
                Path(name).write_bytes(content)
            result: Result
            if request["language"] == "sql":
                from .sql import run_sql

                result = run_sql(request, list(files))
            else:
                result = run_python(request, output)
        finally:
            os.chdir(home)
    return json.dumps(result)
