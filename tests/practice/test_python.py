"""Real Pyodide. The tests share one page, which also shows that each run leaves the next one unharmed."""

import pytest
from playwright.sync_api import expect
from practice.lab import AWKWARD, PATIENCE, PYTHON, Learner

from coursegen.model.runtime import OUTPUT_LIMIT, SECONDS


@pytest.fixture(scope="module")
def learner(phone, lab_url):
    with phone.new_context(service_workers="block") as context:
        page = context.new_page()
        page.clock.install()
        page.goto(f"{lab_url}en/c/python/")
        yield Learner(page)


def test_the_starter_fails_and_the_solution_passes(learner):
    learner.page.evaluate(
        "addEventListener('coursegen:solved', () => window.solved = (window.solved ?? 0) + 1)"
    )
    assert learner.check(PYTHON["starter"]) == set()
    expect(learner.box.locator("[data-check=typed]")).to_contain_text("Use a whole number")
    expect(learner.box.get_by_text("Because it adds up.")).to_be_hidden()
    assert learner.check(PYTHON["solution"]) == {"value", "typed"}
    assert learner.output.inner_text().strip() == "17"
    assert learner.page.evaluate("window.solved") == 1
    expect(learner.box.get_by_text("Because it adds up.")).to_be_visible()


def test_a_traceback_has_only_the_learners_frames(learner):
    output = learner.run(
        "import json\ndef parse():\n    return json.loads('{')\nprint('before')\nparse()"
    )
    frames = [line.strip() for line in output.splitlines() if "File " in line]
    assert frames == ['File "main.py", line 5, in <module>', 'File "main.py", line 3, in parse']
    assert output.startswith("before")
    expect(learner.status).to_contain_text("line 3")
    expect(learner.box.locator(".error-line")).to_contain_text("json.loads")


def test_every_run_starts_from_clean_names_and_files(learner):
    learner.run(
        "import builtins, math, os, sys\nleft = builtins.over = math.pi = 3\nopen('scores.csv', 'w')\n"
        "open('own.py', 'w').write('x = 1')\nimport own\nos.environ['LEFT'] = '1'\nos.chdir('/')\nbuiltins.len = None"
    )
    expect(learner.status).to_contain_text("Finished")
    output = learner.run(
        "import builtins, math, os, sys\nprint('left' in dir(), hasattr(builtins, 'over'), 'own' in sys.modules,"
        " 'LEFT' in os.environ, math.pi > 3, os.listdir(), len(open('scores.csv').readlines()))"
    )
    assert output == "False False False False True ['scores.csv'] 4"


def test_a_patched_library_does_not_fail_the_next_run(learner):
    learner.run("import numpy as np\nnp.random.seed = 42")
    assert learner.run("import numpy as np\nnp.random.seed(42)\nprint('seeded')") == "seeded"
    learner.run("from fractions import Fraction\nfor kind in [Fraction]: kind.__str__ = None")
    assert learner.run("from fractions import Fraction\nprint(Fraction(1, 2))") == "1/2"


def test_input_comes_from_a_box_of_lines(learner):
    expect(learner.box.locator("textarea:not([data-code])")).to_have_count(0)
    assert "EOFError" in learner.run("print(input('Name? ') + input())")
    expect(learner.status).to_contain_text("needs more input")
    learner.box.locator("[data-stdin]").fill("ليلى\n<b>!")
    assert learner.run() == "Name? ليلى\n<b>!\nليلى<b>!"


def test_run_blocks(learner):
    first, failing, continued, sql, _, js = (
        Learner(learner.page, box) for box in learner.page.locator("[data-run]").all()
    )
    assert continued.run() == "4"
    assert first.run() == "first"
    assert "ZeroDivisionError" in failing.run()
    expect(failing.status).to_have_text("This error is expected.")
    sql.run()
    assert sql.output.locator("th, td").all_inner_texts() == [
        "name",
        "nothing_here",
        "bo",
        "NULL",
        "cy",
        "NULL",
    ]
    assert js.run() == '["a", "b"] { n: 1 }'


def test_a_package_that_only_a_library_imports_is_loaded_too(learner):
    assert learner.run("print('once'); print(__import__('numpy').ones(2).sum())") == "once\n2.0"
    learner.run("__import__('pandas')")
    expect(learner.status).to_contain_text("This site does not include a package")


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_programs(learner, name):
    """`test_check_run.py` holds `check --run` to the same table."""
    code, passing, error = AWKWARD[name]
    assert learner.check(code) == passing
    shown = "".join(learner.output.locator(".error").all_inner_texts())
    assert error in shown and bool(shown) == bool(error)
    assert learner.is_solved == (len(passing) == 2 and not error)


def test_a_figure_is_shown_as_an_image(learner):
    """Matplotlib has no wheel outside Pyodide's distribution; `test_grader.py` draws with the real one."""
    pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
    learner.run(f"from _grader.output import Output\nOutput.current.send('figure', '{pixel}')")
    expect(learner.output.locator("img")).to_have_js_property("naturalWidth", 1)


def test_python_reaches_neither_storage_nor_the_network(learner, listener, lab_url):
    output = learner.run(
        f"""import js
def get(url):
    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.send()
print(js.origin, hasattr(js, "document"), hasattr(js, "localStorage"))
for attempt in (lambda: js.indexedDB.open("x"), lambda: get("{listener.url}"), lambda: get("{lab_url}")):
    try:
        attempt()
        print("reached")
    except Exception:
        print("refused")"""
    )
    assert output.splitlines() == ["null False False", "refused", "refused", "refused"]
    assert listener.heard == []


def test_output_streams_and_stop_hands_over_to_the_spare(learner):
    learner.start("print('so far')\nwhile True: pass")
    expect(learner.output).to_have_text("so far", timeout=PATIENCE)
    spare = learner.page.locator("body > iframe").nth(1).element_handle()
    learner.press("stop")
    expect(learner.status).to_have_text("Stopped.")
    assert learner.run("print('again')") == "again"
    assert spare.evaluate("frame => frame === document.querySelector('body > iframe')")


def test_a_loop_that_prints_for_ever_is_capped_and_ends_by_itself(learner):
    learner.start("while True: print('more')")
    expect(learner.output).to_contain_text("The rest of the output is not shown.", timeout=PATIENCE)
    learner.page.clock.fast_forward(SECONDS * 1000)
    assert len(learner.finish()) < OUTPUT_LIMIT
    expect(learner.status).to_contain_text("ran for too long")
    assert learner.check(PYTHON["solution"]) == {"value", "typed"}


def test_a_crashed_interpreter_is_replaced(learner):
    learner.run("import os\nos._exit(1)")
    expect(learner.status).to_contain_text("crashed")
    assert learner.run("print('again')") == "again"
