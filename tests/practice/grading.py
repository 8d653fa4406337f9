"""Calls the grader in this process."""

import json
from concurrent.futures import ThreadPoolExecutor

from coursegen.practice.grader import grade

TABLE = {"t.csv": '\ufeffcard,n,price,"a b"\n007,1,2.675,x\n010,2,,"y;z"\n'.encode()}


def run(language, code, *tests, files=TABLE, **options):
    """A test is a check's `test`, or all of its keys."""
    stated = [test if isinstance(test, dict) else {"test": test} for test in tests]
    checks = [{"id": str(index), "test": ""} | keys for index, keys in enumerate(stated)]
    request = {
        "language": language,
        "code": code,
        "checks": checks,
        "replays": [],
        "helpers": {name: text.decode() for name, text in files.items() if name.endswith(".py")},
        "testFile": "",
        "module": "",
        "isBlock": False,
        "stdin": "",
    }
    events = []
    request |= {"orderMatters": False, "outputLimit": 10_000} | options
    # Playwright may be running an event loop in this thread, and a program may want its own.
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(grade, json.dumps(request), files, lambda *event: events.append(event))
    return json.loads(result.result()) | {"events": events}
