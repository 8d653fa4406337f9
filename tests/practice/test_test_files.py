"""What a build makes of a `testFile`, and of stated input and output."""

import json

from practice.lab import exercise

SUITE = '''
import unittest
from unittest import mock

class Shared:
    def test_empty(self):
        """An empty <list> gives 0.

        More."""

@mock.patch("sums.open")
class Lists(Shared, unittest.TestCase):
    def test_reads_a_file(self, opened): ...
    @unittest.skip("extra")
    def test_huge(self): ...

class Tuples(Shared, unittest.TestCase):
    def helper(self): ...

def test_named(): ...
'''


def with_tests(name, **fields):
    return exercise("python", solution="x = 1", testFile=name, module="sums") | fields


def test_each_test_is_a_check_with_a_label_that_can_be_translated(site):
    site.write("courses/c/assets/sums_test.py", SUITE)
    checks = [{"id": "asks", "stdin": [1, "007"], "prints": 8}]
    record = with_tests("sums_test.py") | {"checks": checks, "checkLabels": {"asks": "Adds"}}
    site.lesson("en/a.md", exercise=record)
    site.lesson("ar/a.md", exercise={"checkLabels": {"test_named": "مسمى"}})
    assert site.problems() == []
    rows = {row["data-check"]: row.div.text for row in site.page("en/a").select("[data-check]")}
    assert rows == {
        "test_named": "Named",
        "Lists.test_empty": "An empty <list> gives 0.",
        "test_reads_a_file": "Reads a file",
        "Tuples.test_empty": "An empty <list> gives 0.",
        "asks": "Adds",
    }
    assert site.page("ar/a").select_one("[data-check=test_named] div").text == "مسمى"
    program = json.loads(site.page("ar/a").select_one("[data-program]")["data-program"])
    assert program["checks"][-1] == {"id": "asks", "test": "", "stdin": "1\n007\n", "prints": "8\n"}


def test_each_slip_is_named(site):
    files = {
        "good.py": "def test_a(): ...",
        "none.py": "def helper(): ...",
        "broken.py": "\ndef test_a(:",
        "fixture.py": "def test_a(capsys): ...",
    }
    for name, text in files.items():
        site.write(f"courses/c/assets/{name}", text)
    printing = [{"id": "a", "prints": "1"}]
    slips = {
        "has no tests": with_tests("none.py"),
        "(line 2)": with_tests("broken.py"),
        "only pytest": with_tests("fixture.py"),
        "not in this course": with_tests("absent.py"),
        "needs 'module'": exercise("python", solution="1", testFile="good.py"),
        "cannot import": with_tests("good.py", module="sums.py"),
        "Python's own": with_tests("good.py", module="random"),
        "would replace": with_tests("good.py", module="good"),
        "No check has the id 'test_b'": with_tests("good.py", checkLabels={"test_b": "B"}),
        "Only the checks of a Python": exercise("web", {"a": ""}, solution="1")
        | {"checks": printing},
    }
    for number, record in enumerate(slips.values()):
        site.lesson(f"en/{number}.md", exercise=record)
    said = {item.path: item.message for item in site.problems()}
    for number, words in enumerate(slips):
        assert words in said[f"courses/c/en/{number}.md"]
