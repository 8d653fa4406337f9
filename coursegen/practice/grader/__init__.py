"""Runs and grades Python and SQL, for a learner and for `check --run` alike.

Pyodide and CPython both get this folder as the package `_grader`, so it imports only itself and
the standard library.
"""

import json
from collections.abc import Callable, Mapping

from .clean_slate import working_folder
from .imports import imported_modules
from .output import Output
from .protocol import Request, Result
from .python import run_python


def modules_needed(request_json: str) -> str:
    """The modules that a `Request` imports, as JSON, so that their packages can be loaded first."""
    return json.dumps(imported_modules(json.loads(request_json)))


def grade(request_json: str, files: Mapping[str, bytes], emit: Callable[[str, str], object]) -> str:
    """Runs a `Request` in a new folder that holds `files`, and returns a `Result`. Both as JSON."""
    request: Request = json.loads(request_json)
    result: Result
    if request["language"] == "sql":
        from .sql import run_sql

        with working_folder(files):
            result = run_sql(request, list(files))
    else:
        result = run_python(request, files, Output(emit, request["outputLimit"]))
    return json.dumps(result)
