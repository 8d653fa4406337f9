"""`check --run` agrees with the page: in Pyodide under Node, and on CPython where that stands in."""

import shutil
import sys

import pytest
from harness import NODE_MODULES
from practice.lab import AWKWARD, PYTHON_CHECKS, SCORES, SQL, exercise, vendor
from practice.proving import assert_awkward_verdicts, block, check, codes

from coursegen.practice.packages import PACKAGED_MODULES, browser_modules

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
WIDE = exercise(
    "python",
    {"sum": "total == 6_000_000_000"},
    solution="import numpy as np\ntotal = np.array([2_000_000_000] * 3).sum()",
)


def said(found):
    return {
        name: " ".join(i["message"] + i["hint"] for i in items) for name, items in found.items()
    }


@needs_node
def test_a_vendored_site_is_proved_in_pyodide(site, wheelhouse):
    site.write("courses/c/assets/scores.csv", SCORES)
    site.lesson("en/sql.md", exercise=SQL)
    site.lesson("en/wide.md", exercise=WIDE)
    site.lesson("en/zone.md", block("from zoneinfo import ZoneInfo\nZoneInfo('Asia/Tokyo')"))
    site.lesson(
        "en/turtle.md", block("from turtle import *\nforward(9)\nassert xcor() == 9\ndone()")
    )
    site.lesson("en/window.md", block("import tkinter"))
    site.lesson("en/dies.md", block("import os; os._exit(7)"))
    patch = block("from fractions import Fraction\nFraction.__str__ = None")
    site.lesson("en/patch.md", f"{patch}\n\n{block('import fractions; str(fractions.Fraction())')}")
    site.lesson("en/unnamed.md", block("__import__('pandas')"))
    for name, (code, _, _) in AWKWARD.items():
        site.lesson(f"en/{name}.md", exercise=exercise("python", PYTHON_CHECKS, solution=code))
    assert vendor(site, wheelhouse).returncode == 0
    site.lesson("en/unvendored.md", block("import matplotlib"))

    status, found, summary = check(site)
    assert_awkward_verdicts(found)
    others = {name: found[name] for name in found if name.removeprefix("en/") not in AWKWARD}
    assert codes(others) == {
        "en/wide": ["solution-fails"],
        "en/window": ["run-fails"],
        "en/dies": ["run-fails"],
        "en/unvendored": ["wheel-missing"],
        "en/unnamed": ["not-verified"],
    }
    assert "Add 'import pandas'" in said(found)["en/unnamed"]
    assert "The browser's Python has no 'tkinter'" in said(found)["en/window"]
    assert status == 1 and "2 not verified" in summary
    assert "Python and 2 SQL, as in the page" in summary and "CPython" not in summary


@needs_node
@pytest.mark.npm
def test_cpython_stands_in_only_for_a_package_that_is_not_at_hand(site):
    (site.root / "node_modules").symlink_to(NODE_MODULES)
    site.lesson("en/a.md", block("while True: pass"))
    # Each name that CPython allows from the standard library is one that Pyodide has.
    names = sys.stdlib_module_names - set(PACKAGED_MODULES.read_text().split())
    public = sorted(name for name in names & browser_modules() if not name.startswith("_"))
    standard = (
        f"from importlib.util import find_spec\nlost = [n for n in {public} if not find_spec(n)]"
    )
    site.lesson("en/b.md", block(f"{standard}\nassert not lost, lost"))
    site.lesson("en/c.md", block("import sys, numpy\nassert sys.platform != 'emscripten'"))
    site.lesson("en/d.md", block("__import__('numpy')"))
    _, found, summary = check(site, "--time-limit=5")
    assert list(found) == ["en/a"] and "stopped after 5 s" in said(found)["en/a"], found
    assert "verified 1 Python, as in the page" in summary
    assert "verified 2 Python, in courses/c/en/c.md, courses/c/en/d.md" in summary
    assert "no copy of Pyodide's numpy" in summary


@pytest.mark.slow
def test_cpython_refuses_what_the_browser_lacks(site):
    lacking = {
        "no threads": "import threading\nthreading.Thread(target=print).start()",
        "no subprocesses": "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])",
        "no network": "import socket\nsocket.socket().bind(('127.0.0.1', 0))",
        "has no 'watchdog'": "import watchdog",
        "has no 'cgi'": "import cgi",
        "only on a vendored site": "import turtle",
    }
    for number, code in enumerate(lacking.values()):
        site.lesson(f"en/{number}.md", block(code))
    guarded = "open('own.py', 'w')\nimport own\ntry: import tkinter\nexcept ImportError: pass"
    site.lesson("en/guarded.md", block(guarded))
    site.lesson("en/wide.md", exercise=WIDE)
    _, found, summary = check(site)
    for number, words in enumerate(lacking):
        assert words in said(found)[f"en/{number}"]
    assert codes(found)["en/wide"] == ["not-verified"] and "en/guarded" not in found
    assert "CPython" in summary and "the site has no copy of Pyodide" in summary


@pytest.mark.slow
def test_cpython_verifies_nothing_that_numpy_may_overflow_on_the_way_to(site):
    steps = {
        "converted": "x = int(big.sum())",
        "reduced": "def rest(): return (big * 2) % 7\nrest()",
        "added-up": "x = big[0]\nx += big[1]\nx = float(x)",
        "asked-for": "x = big.astype(np.int64).sum()",
        "fine": "x = big // 2 + 1\nx[0] += 1\nmatch 2**40:\n    case 1+2j: pass",
    }
    for name, code in steps.items():
        start = "import numpy as np\nbig = np.array([2_000_000_000] * 2)"
        site.lesson(f"en/{name}.md", block(f"{start}\n{code}"))
    _, found, summary = check(site)
    assert {name[3:]: item["severity"] for name, [item] in found.items()} == {
        "converted": "warning",
        "reduced": "warning",
        "added-up": "warning",
        "asked-for": "note",
    }
    assert "1 verified, 0 failed, 4 not verified" in summary


@pytest.mark.slow
def test_a_solution_that_reads_input_is_proved_only_with_stated_input(site):
    record = exercise("python", {"twice": "n == 4"}, solution="n = int(input()) * 3\nprint(n)")
    site.lesson("en/a.md", exercise=record)
    status, found, _ = check(site, "--strict")
    assert status == 1 and "Give a check its 'stdin'" in said(found)["en/a"]
    site.lesson("en/a.md", exercise=record | {"checks": [{"id": "twice", "stdin": 2, "prints": 4}]})
    assert "it prints '6', not '4'" in said(check(site)[1])["en/a"]
