"""The real command, with real child processes."""

import json
import os
import subprocess
import venv

import pytest
from harness import COMMAND, NODE_MODULES
from practice.lab import AWKWARD, BLOCKS, DOM, JS, PYTHON, PYTHON_CHECKS, SCORES, SQL, exercise
from practice.proving import assert_awkward_verdicts, block, check, codes


@pytest.mark.browser
def test_every_kind_is_proved_once_for_all_translations(site):
    site.write("courses/c/assets/scores.csv", SCORES)
    (site.root / "node_modules").symlink_to(NODE_MODULES)
    site.lesson("en/python.md", BLOCKS, exercise=PYTHON)
    site.lesson("ar/python.md", BLOCKS)
    for name, record in {"sql": SQL, "js": JS, "dom": DOM}.items():
        site.lesson(f"en/{name}.md", exercise=record)
    site.lesson("en/wrong.md", exercise=DOM | {"solution": {"js": "function mark() {}"}})
    status, found, summary = check(site)
    assert [item["message"] for item in found.pop("en/wrong")] == [
        "The solution fails the check 'click'.",
        "The solution fails the check 'keys'.",
    ]
    assert (status, found) == (1, {})
    assert "14 verified, 1 failed, 0 not verified" in summary


@pytest.mark.slow
def test_awkward_programs_get_the_verdicts_that_the_browser_gives(site):
    for name, (code, _, _) in AWKWARD.items():
        site.lesson(
            f"en/{name}.md", exercise=exercise("python", PYTHON_CHECKS, starter="", solution=code)
        )
    _, found, _ = check(site)
    assert_awkward_verdicts(found)


def test_each_fault_is_named_and_located(site):
    passing = {"one": "x == 1"}
    site.lesson(
        "en/easy.md", exercise=exercise("python", passing, starter="x = 1", solution="x = 1")
    )
    site.lesson(
        "en/typo.md", exercise=exercise("python", passing, starter="import maths", solution="x = 1")
    )
    site.lesson("en/raises.md", "Text.\n\n" + block("x = 1\nx.y"))
    site.lesson("en/works.md", block("x = 1", "fails"))
    site.lesson("en/dies.md", block("import os; os._exit(7)"))
    site.lesson("en/asks.md", block("input()"))
    site.lesson("en/sql.md", exercise=exercise("sql", starter="", solution="SELECT * FROM nowhere"))
    status, found, summary = check(site)
    assert codes(found) == {
        "en/easy": ["starter-passes"],
        "en/raises": ["run-fails"],
        "en/works": ["run-passes"],
        "en/dies": ["run-fails"],
        "en/asks": ["not-verified"],
        "en/sql": ["solution-fails"],
    }
    assert (
        found["en/raises"][0]["line"] == 6
        and "line 2: AttributeError" in found["en/raises"][0]["message"]
    )
    assert status == 1 and "5 failed, 1 not verified" in summary


@pytest.mark.slow
def test_an_endless_loop_is_stopped(site):
    site.lesson("en/a.md", block("while True: print('more')"))
    status, found, _ = check(site, "--time-limit=1")
    assert status == 1 and "stopped after 1 s" in found["en/a"][0]["message"]


def test_only_run_executes_content_and_then_apart_from_the_users_things(site, tmp_path):
    record = tmp_path / "seen.json"
    site.lesson(
        "en/a.md",
        block(
            f"import json, os\njson.dump([os.getcwd(), dict(os.environ)], open({str(record)!r}, 'w'))"
        ),
    )
    assert site.build().ok and site.run("check").returncode == 0 and not record.exists()
    assert check(site, env=os.environ | {"DEPLOY_TOKEN": "x"})[0] == 0
    folder, environment = json.loads(record.read_text())
    assert not os.path.exists(folder) and "DEPLOY_TOKEN" not in environment
    assert environment["HOME"] != os.path.expanduser("~")


@pytest.mark.slow
def test_a_search_with_scikit_learn_and_an_interpreter_that_lacks_it(site, tmp_path):
    solution = (
        "from sklearn.model_selection import GridSearchCV\nfrom sklearn.linear_model import Ridge\n"
        "search = GridSearchCV(Ridge(), {'alpha': [0.01, 100]}, cv=2).fit([[n] for n in range(8)], range(8))"
    )
    checks = {"best": "search.best_params_ == {'alpha': 0.01}", "good": "search.best_score_ > 0.9"}
    site.lesson("en/a.md", exercise=exercise("python", checks, starter="", solution=solution))
    assert check(site)[:2] == (0, {})
    venv.create(tmp_path / "bare", symlinks=True)
    status, found, summary = check(site, "--python", tmp_path / "bare" / "bin" / "python")
    assert (
        codes(found) == {"en/a": ["missing-package"]}
        and "'scikit-learn'" in found["en/a"][0]["message"]
    )
    assert status == 1 and "1 not verified" in summary


def test_javascript_without_a_browser_is_counted_and_never_passed(site):
    site.lesson("en/a.md", exercise=JS)
    status, found, summary = check(
        site, "--strict", env=os.environ | {"CHROMIUM": str(site.root / "none")}
    )
    assert codes(found) == {"en/a": ["not-verified"] * 2}
    assert status == 1 and "0 verified, 0 failed, 2 not verified" in summary


def test_an_ungraded_mode_is_shown_without_buttons_and_counted(site):
    code = {"js": "<App title='</textarea>' />"}
    site.lesson("en/a.md", exercise=exercise("web", mode="react", starter=code, solution=code))
    status, found, summary = check(site)
    assert (
        status == 0 and "ungraded-exercise" in codes(found)["en/a"] and "2 not verified" in summary
    )
    site.build()
    shown = site.page("en/a").select_one(".exercise")
    assert shown.textarea.text.strip() == code["js"] and not shown.select("button")


def test_usage(site):
    assert "run as you" in " ".join(
        subprocess.check_output([*COMMAND, "check", "--help"], text=True).split()
    )
    wrong = site.run("check", "--run", "--python", "no-such-python")
    assert wrong.returncode == 2 and "no-such-python" in wrong.stderr


@pytest.mark.npm
def test_lost_cache_files_cost_only_time(site):
    site.lesson("en/a.md", block("print(1)"))
    for command in (["check", "--run"], ["vendor", "--from", NODE_MODULES, "--offline"]):
        assert site.run("check").returncode == 0
        for blob in (site.root / ".coursegen/blobs").iterdir():
            blob.unlink()
        done = site.run(*command)
        assert (done.returncode, done.stderr) == (0, "")


def test_sql_shows_the_one_check_that_it_has(site):
    site.write("courses/c/assets/scores.csv", SCORES)
    site.lesson("en/a.md", exercise=SQL | {"checks": [{"id": "own", "test": "1"}]})
    assert "unknown-key" in [item.code for item in site.problems()]
    assert [item["data-check"] for item in site.page("en/a").select("[data-check]")] == ["rows"]
