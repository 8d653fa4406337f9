"""Stated input and output, test files, and run blocks, in the grader itself."""

import json

import pytest
from practice.grading import run

ADDER = "a = int(input('First: '))\nb = int(input('Second: '))\nprint(a + b, ' ')\nprint()"


def verdicts(code, *tests, **options):
    return run("python", code, *tests, **options)["checks"]


def test_each_input_gets_a_run_of_its_own():
    code = ADDER + "\nopen('log', 'a').write('x')"
    result = run(
        "python",
        code,
        {"stdin": "1\n2\n", "prints": "3\n"},
        "a == 1",
        {"stdin": "5\n5\n", "test": "a == 5 and open('log').read() == 'x'"},
        {"stdin": "2\n2\n", "prints": "5\n"},
        {"stdin": "2\n", "prints": ""},
        {"stdin": "2\nx\n", "test": "a == 2"},
        stdin="7\n7\n",
    )
    *passing, wrong, short, raising = result["checks"]
    assert [check["passed"] for check in result["checks"]] == [True] * 3 + [False] * 3
    assert all("stdin" not in check for check in passing)
    assert (wrong["stdin"], wrong["expected"], wrong["printed"]) == ("2\n2\n", "5", "4")
    assert short["reason"] == "input"
    assert raising["line"] == 2 and raising["message"].startswith("ValueError")
    assert "".join(text for _, text in result["events"]) == "First: 1\nSecond: 2\n3  \n\n"


@pytest.mark.parametrize(
    ("code", "prints", "passes"),
    [
        ("print('e\\u0301')", "é", True),
        ("import sys\nprint('a', file=sys.stderr)\nsys.stdout.write('b')", "b\n", True),
        ("print(' a')", "a", False),
        ("print('a\\n\\nb')", "a\nb", False),
        ("print('a')\n1 / 0", "a", False),
        ("print('x\\n' * 9000 + 'end')", "x\n" * 9000 + "other", False),
        ("print('a')", "", False),
    ],
    ids=["composed", "stderr", "indent", "blank-line", "error", "past-what-is-shown", "nothing"],
)
def test_what_counts_as_printed(code, prints, passes):
    assert verdicts(code, {"prints": prints})[0]["passed"] == passes


def test_an_error_in_a_function_that_only_a_check_calls_has_its_line():
    [verdict] = verdicts("def mean(xs):\n    n = len(xs)\n    return sum(xs) / n", "mean([]) == 0")
    assert (verdict["line"], verdict["message"]) == (3, "ZeroDivisionError: division by zero")


def test_a_check_may_end_in_an_assertion_method():
    case = "import unittest\nunittest.TestCase().assertEqual(x, {})"
    right, wrong, none = verdicts("x = 1", case.format(1), case.format(2), "{}.get(x)")
    assert (right["passed"], wrong["message"], none["passed"]) == (True, "1 != 2", False)


SUITE = """
import asyncio, io, unittest
from unittest import mock
import shapes
from shapes import area

def test_plain():
    assert area(2) == 5

async def test_awaited():
    await asyncio.sleep(0)
    assert area(1) == 2, "Awaited"

class TestPlainClass:
    def setup_method(self):
        self.side = 3
    def test_set_up(self):
        assert area(self.side) == 9

class Areas(unittest.TestCase):
    def test_raising(self):
        area(None)
    def test_cases(self):
        for side in (2, 3):
            with self.subTest(side=side):
                self.assertEqual(area(side), 4)
    @mock.patch("sys.stdin", io.StringIO("4"))
    @mock.patch("sys.stdout", new_callable=io.StringIO)
    def test_asking(self, printed):
        shapes.ask()
        self.assertEqual(printed.getvalue(), "Side? 16\\n")

class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("No set-up")
    def test_never(self):
        pass

unittest.main()
"""
SHAPES = """def area(side):
    return side * side
def ask():
    print(area(int(input("Side? "))))
if __name__ == "__main__":
    ask()
"""


def run_suite(code, suite, cases):
    files = {"test_shapes.py": suite.encode()}
    checks = [{"case": case} for case in cases]
    return run("python", code, *checks, files=files, testFile="test_shapes.py", module="shapes")


def test_each_test_of_a_file_has_its_own_verdict_and_message():
    expected = {
        "test_plain": (False, "assert area(2) == 5\n4 != 5", 0),
        "test_awaited": (False, "Awaited", 0),
        "TestPlainClass.test_set_up": (True, "", 0),
        "Areas.test_raising": (
            False,
            "TypeError: unsupported operand type(s) for *: 'NoneType' and 'NoneType'",
            2,
        ),
        "Areas.test_cases": (False, "9 != 4\n(side=3)", 0),
        "Areas.test_asking": (True, "", 0),
        "Broken.test_never": (False, "OSError: No set-up", 0),
    }
    result = run_suite(SHAPES, SUITE, expected)
    found = [(each["passed"], each["message"], each.get("line", 0)) for each in result["checks"]]
    assert found == list(expected.values())
    assert "error" not in result


@pytest.mark.parametrize(
    ("code", "error", "line"),
    [
        ("x = 1\ndef area(", "SyntaxError", 2),
        ("x = 1\nx.y", "AttributeError", 2),
        ("", "cannot import name 'area' from 'shapes' (shapes.py)", 0),
    ],
)
def test_code_that_the_tests_cannot_import_is_told_once(code, error, line):
    result = run_suite(code, SUITE, ["test_plain"])
    assert error in result["error"] and result["line"] == line
    assert result["checks"] == [{"id": "0", "passed": False, "message": "", "reason": ""}]


def test_a_test_that_is_made_as_the_file_runs_still_counts():
    suite = "import shapes\ndef test_a(): pass\ntest_made = lambda: shapes.area(None)"
    result = run_suite(SHAPES, suite, ["test_a"])
    assert "TypeError" in result["error"] and "test_made" in result["error"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print(1)\n2 + 3", "1\n5\n"),
        ("'é' # a comment;", "'é'\n"),
        ("'é';  # hidden", ""),
        ("None", ""),
        ("display(1)\nx = 2", "1\n"),
        ("", ""),
    ],
)
def test_a_block_shows_its_last_expression(code, shown):
    assert "".join(text for _, text in run("python", code, isBlock=True)["events"]) == shown


def test_an_exercise_does_not():
    assert run("python", "2 + 3")["events"] == []


def test_what_a_failing_block_did_before_its_error_stays():
    failing = {"code": "class A: n = 4\nA.m", "fails": True}
    assert run("python", "A.n", replays=[failing], isBlock=True)["events"] == [("stdout", "4\n")]
    assert "block-1.py" in run("python", "A.n", replays=[failing | {"fails": False}])["error"]
    failing = {"code": "CREATE TABLE a AS SELECT 4; SELECT nope", "fails": True}
    assert run("sql", "SELECT * FROM a", replays=[failing])["table"]["rows"] == [["4"]]


@pytest.mark.slow
def test_data_frames_are_tables_of_text_and_a_model_is_not():
    code = """import pandas as pd
from sklearn.linear_model import Ridge
frame = pd.DataFrame({"a": ["x", "x", "<b>"], "b": [1, 2, 1], "c": [0.5, 1.5, 2.5]})
display(frame.set_index(["a", "b"]), pd.DataFrame({"n": range(100)}))
Ridge()"""
    indexed, long, model = (text for _, text in run("python", code, isBlock=True)["events"])
    assert json.loads(indexed) == {
        "columns": ["a", "b", "c"],
        "rows": [["x", "1", "0.5"], ["", "2", "1.5"], ["<b>", "1", "2.5"]],
        "note": "",
    }
    assert json.loads(long)["note"] == "100 rows × 1 columns"
    assert model == "Ridge()\n"
