import base64
import sqlite3
import sys
from contextlib import closing

import pytest
from practice.grading import run


def test_an_exception_fails_only_its_own_check():
    tests = [
        "nothing",
        "y = x\nassert y == 2, 'Not two'",
        "assert x\nprint('quiet')",
        "x ==",
        "y = x\ny == 2",
        " x",
    ]
    result = run("python", "x = 1", *tests)
    assert [check["passed"] for check in result["checks"]] == [
        False,
        False,
        True,
        False,
        False,
        True,
    ]
    assert [check["message"] for check in result["checks"][:2]] == [
        "NameError: name 'nothing' is not defined",
        "Not two",
    ]
    assert result["events"] == []


def test_only_the_test_file_can_skip_a_test():
    suite = b"""import unittest, own
class T(unittest.TestCase):
    def test_asked(self): assert own.f() == 1
    def test_extra(self): self.skipTest("optional")
    def test_each(self):
        with self.subTest(): assert own.f() == 1
class U(unittest.TestCase):
    @classmethod
    def setUpClass(cls): own.f()
    def test_any(self): pass
"""
    code = "import unittest\ndef f(): raise unittest.SkipTest('later')"
    cases = [
        {"case": name} for name in ("T.test_asked", "T.test_extra", "T.test_each", "U.test_any")
    ]
    result = run("python", code, *cases, files={"t.py": suite}, testFile="t.py", module="own")
    assert [check["passed"] for check in result["checks"]] == [False, True, False, False]
    assert result["checks"][0]["line"] == 2


def test_a_librarys_settings_do_not_reach_the_next_run():
    # In one thread, as in the page.
    first = "np.set_printoptions(precision=1); pd.set_option('display.precision', 1)"
    code = f"import numpy as np, pandas as pd\nif input() == 'set': {first}\n"
    code += "print(np.array([0.125]), pd.Series([0.125]).to_string(index=False))"
    checks = {"stdin": "set", "prints": "[0.1] 0.1"}, {"stdin": "no", "prints": "[0.125] 0.125"}
    assert [check.get("printed") for check in run("python", code, *checks)["checks"]] == [None] * 2


@pytest.mark.parametrize(
    ("code", "is_spent"),
    [
        ("import matplotlib.pyplot as plt\nplt.title = 'Sales'", True),
        ("import numpy as np\nnp.random.seed = 42", True),
        ("from fractions import Fraction as F\ndel F.__str__", True),
        ("from fractions import Fraction\nsetattr(Fraction, 'half', 1)", True),
        ("import pandas as pd\nmode = pd.options.mode\nmode.chained_assignment = None", True),
        ("import math\nmath.pi = 3", False),
        ("from turtle import Turtle\nt = Turtle()\nt.name = Turtle().name = 'a'", False),
    ],
)
def test_a_program_that_may_patch_a_library_spends_its_interpreter(code, is_spent):
    assert run("python", f"raise SystemExit\n{code}")["isSpent"] == is_spent


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize(
    "patch",
    [
        "F = fractions.Fraction; G = F; G.__str__ = lambda self: 'patched'",
        "def change(kind): setattr(kind, '__str__', lambda self: 'patched')\nchange(type(half))",
        "for kind in [type(half)]: del kind.__str__",
        "m = __import__('os').path; m.basename = lambda path: 'patched'",
        "m = [fractions][0]; m.extra = 'patched'",
        "from unittest import mock; mock.patch('os.path.basename', str.upper).start()",
    ],
)
def test_no_change_to_a_library_reaches_the_next_run(patch, is_imported):
    start = "import fractions, os\nhalf = fractions.Fraction(1, 2)\n"
    shown = 'f\'{half!s} {os.path.basename("a/b")} {hasattr(fractions, "extra")}\''
    test = f"{shown} == '1/2 b False'"
    code, files = start + patch, {}
    if is_imported:
        code, files = "from own import *", {"own.py": code.encode()}
    first = run("python", code, test, files=files)
    assert "error" not in first and not first["checks"][0]["passed"]
    assert run("python", start, test)["checks"][0]["passed"]


def test_a_library_that_may_have_kept_a_change_spends_the_interpreter(monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    own = "class Node: pass\nNode.count = 0\nnode = Node()\nnode.next = None\n"
    assert not run("python", f"{own}import colorsys")["isSpent"]
    del sys.modules["colorsys"]
    assert run("python", "import math as m\nm.pi = 3\nimport colorsys")["isSpent"]


def test_figures_come_in_order_with_the_text():
    code = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nprint('between')\nplt.plot([2])"
    events = run("python", code)["events"]
    assert [kind for kind, _ in events if kind != "stderr"] == ["figure", "stdout", "figure"]
    assert base64.b64decode(events[-1][1]).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("answer", "solution", "reason"),
    [
        ("SELECT n AS other FROM t ORDER BY n DESC", "SELECT n FROM t", ""),
        ("SELECT 14.13, 2.0, 0.33", "SELECT 14.125, 2, 1.0 / 3", ""),
        ("SELECT 0.34", "SELECT 1.0 / 3", "values"),
        ("SELECT 0.001", "SELECT 0.004", "values"),
        ("SELECT 1 / 250", "SELECT 1.0 / 250", "values"),
        ("VALUES (0.031), (7)", "VALUES (0.034), (7)", "values"),
        ("UPDATE t SET price = 0.001", "UPDATE t SET price = 0.004", "values"),
        ("SELECT 0.05, 0.0043, 1.0 / 22", "SELECT 1.0 / 22, 1.0 / 230, 0.05", ""),
        ("VALUES (0.0), (0.5)", "VALUES (0.004), (0.5)", ""),
        ("SELECT 0, 3.14159, 9e999", "SELECT 0.1 + 0.2 - 0.3, 3.1416, 9e999", ""),
        ("SELECT '1'", "SELECT 1", "values"),
        ("VALUES (1), (1), (2)", "VALUES (1), (2), (2)", "values"),
        ("SELECT 1, 2", "SELECT 1", "columns"),
        ("SELECT n, card FROM t", "SELECT card, n FROM t", "column-order"),
        ("VALUES (1, 4), (2, 3)", "VALUES (3, 1), (4, 2)", "values"),
        ("", "SELECT n FROM t WHERE 0", "columns"),
        ("SELECT 1; -- a; comment\nSELECT 'y;z'; -- end", 'SELECT "a b" FROM t WHERE n = 2', ""),
        ("DELETE FROM t; SELECT count(*) FROM t", "SELECT count(*) FROM t", "values"),
        ("DELETE FROM t WHERE n > 1; SELECT * FROM t", "DELETE FROM t WHERE n = 2", ""),
        ("", "DELETE FROM t WHERE n = 2", "values"),
    ],
)
def test_sql_verdicts(answer, solution, reason):
    [verdict] = run("sql", answer, solution)["checks"]
    assert (verdict["passed"], verdict["reason"]) == (not reason, reason)


def test_csv_columns_get_types_and_identifiers_stay_text():
    rows = run("sql", "SELECT card, typeof(n), price * 2 FROM t")["table"]["rows"]
    assert rows == [["007", "integer", "5.35"], ["010", "integer", None]]


@pytest.mark.parametrize(
    "saved",
    [
        'name,price\r\n"Rome, IT",2.5\r\nOslo,7\r\n',
        "name;price\nRome, IT;2,5\nOslo;7\n",
        "sep=;\nname;price\nRome, IT;2.5\nOslo;7\n",
        "name\tprice\nRome, IT\t2.5\nOslo\t7\n",
        '\nname, price,\n"Rome, IT", 2.5,\n,,\n  \nOslo, 7,\n',
    ],
)
def test_a_csv_file_reads_the_same_however_it_was_saved(saved):
    table = run("sql", "SELECT *, price * 2 AS twice FROM t", files={"t.csv": saved.encode()})[
        "table"
    ]
    assert table["columns"] == ["name", "price", "twice"]
    assert table["rows"] == [["Rome, IT", "2.5", "5.0"], ["Oslo", "7.0", "14.0"]]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"a,b\n\n1\n", "line 3 has 1 values for 2"),
        (b"", "first row"),
        (b"Prices,,\na,b,c", "first row"),
        (b"\xe9", "UTF-8"),
        (b'a,b\n1,"1,200"\n2,7', "thousands"),
        (b"a;b\n1;1.200,5", "thousands"),
    ],
)
def test_an_unreadable_csv_file_is_told_with_its_cause(saved, cause):
    error = run("sql", "", files={"t.csv": saved})["error"]
    assert error.startswith("t.csv: ") and cause in error


def test_sqlite_and_sql_files_make_one_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.executescript("CREATE TABLE a (n); INSERT INTO a VALUES (5);")
    files = {"more.sql": b"INSERT INTO a VALUES (6);", "a.db": (tmp_path / "a.db").read_bytes()}
    assert run("sql", "SELECT sum(n) FROM a", files=files)["table"]["rows"] == [["11"]]


def test_sql_errors_have_a_line_and_bad_data_a_name():
    result = run("sql", "SELECT 1;\n\nSELECT nope FROM t;")
    assert (result["error"], result["line"]) == ("no such column: nope", 3)
    assert (
        "rows"
        in run(
            "sql", "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT * FROM r"
        )["error"]
    )


@pytest.mark.parametrize("statement", ["ATTACH '{}' AS other", "VACUUM INTO '{}'"])
def test_sql_writes_no_files(tmp_path, statement):
    assert "authoriz" in run("sql", statement.format(tmp_path / "out.db"))["error"]
    assert not (tmp_path / "out.db").exists()


SCORES = {"s.csv": b"name,score\nada,3\nbo,3\ncy,9\ndi,1\ned,1\n"}


@pytest.mark.parametrize(
    ("answer", "solution", "reason"),
    [
        ("ORDER BY score, name DESC", "ORDER BY score -- ties\n;", ""),
        ("ORDER BY score DESC", "ORDER BY score", "order"),
        ("ORDER BY score, name DESC", "ORDER BY score, name", "order"),
        ("ORDER BY score, name DESC LIMIT 4", "ORDER BY score LIMIT 4", ""),
        (
            "WHERE name > 'a' AND name <> 'di' ORDER BY name",
            "ORDER BY score LIMIT 9 OFFSET 1",
            "order",
        ),
        ("ORDER BY name DESC", "WHERE name IN (SELECT name FROM s ORDER BY 1)", "order"),
    ],
)
def test_rows_that_the_solution_leaves_tied_may_come_in_any_order(answer, solution, reason):
    queries = [f"SELECT name FROM s {ending}" for ending in (answer, solution)]
    [verdict] = run("sql", *queries, files=SCORES, orderMatters=True)["checks"]
    assert verdict["reason"] == reason


@pytest.mark.parametrize("order_matters", [True, False])
@pytest.mark.parametrize(
    ("names", "limit", "is_right"),
    [
        ("cy ada", "2", True),
        ("cy bo", "2", True),
        ("cy di", "2", False),
        ("ada bo", "2", False),
        ("cy cy", "2", False),
        ("ada ed", "2 OFFSET 2", True),
        ("bo di", "2 OFFSET 2", True),
        ("ada bo", "2 OFFSET 2", False),
    ],
)
def test_a_limit_that_cuts_through_a_tie_may_keep_any_of_it(names, limit, is_right, order_matters):
    answer = "VALUES " + ", ".join(f"('{name}')" for name in names.split())
    solution = f"SELECT name FROM s ORDER BY score DESC LIMIT {limit}"
    [verdict] = run("sql", answer, solution, files=SCORES, orderMatters=order_matters)["checks"]
    assert verdict["passed"] == is_right


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("-- a comment\n\nSELECT name,\n  score,\n  scor\nFROM s", 5),
        ("SELECT name,\n  score\nFROM s\nWHERE score > 1\n  AND , name\nORDER BY 1", 5),
        ("SELECT 1;\nSELECT 'x' AS x -- x\nFROM s\nJOIN\n  x", 5),
        ("SELECT a.name\nFROM s a, s b\nWHERE\n  a.score\n  = score", 5),
        ("SELECT\n  name,\n  score,\n  'الاسم',\n  الاسم FROM s", 5),
        ("SELECT name\nFROM s\nWHERE\n  score >\n  (1", 5),
        ("SELECT 1;\n/* a\ncomment */\n\nSELECT json(name)\nFROM s", 5),
    ],
    ids=["column", "syntax", "table", "ambiguous", "caseless", "incomplete", "while-running"],
)
def test_an_sql_error_is_at_its_own_line_of_the_statement(script, line):
    assert run("sql", script, files=SCORES)["line"] == line
