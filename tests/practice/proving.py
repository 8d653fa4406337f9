"""Runs the real `check --run`, and reads its report."""

import json

from practice.lab import AWKWARD, PYTHON_CHECKS


def check(site, *arguments, **options):
    """The exit status, the diagnostics by lesson, and the summary."""
    done = site.run("check", "--run", "--format=json", *arguments, **options)
    found = {}
    for item in json.loads(done.stdout):
        if item["code"] != "no-base-url":
            found.setdefault(
                item["path"].removeprefix("courses/c/").removesuffix(".md"), []
            ).append(item)
    return done.returncode, found, done.stderr


def codes(found):
    return {lesson: [item["code"] for item in items] for lesson, items in found.items()}


def block(code, options=""):
    return f"```python run {options}\n{code}\n```"


def assert_awkward_verdicts(found):
    """Of a site with a lesson for each, whose solution it is."""
    for name, (_, passing, error) in AWKWARD.items():
        said = " ".join(item["message"] + item["hint"] for item in found.get(f"en/{name}", []))
        failing = {
            each
            for each in PYTHON_CHECKS
            if f"'{each}'" in said or each in said.partition("then fail:")[2]
        }
        assert failing == PYTHON_CHECKS.keys() - passing, name
        assert error in said and ("solution stops" in said) == bool(error), name
