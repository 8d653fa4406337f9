"""Each kind of exercise is solved, kept in its sandbox and stopped."""

import json
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from harness import SiteFolder, hosted
from practice.lab import DOM, JS, PYTHON, SQL, vendor

SOLVED = "Solved. Well done!"
NO_START = "The code could not be started in this browser."


@pytest.fixture
def outside(tmp_path):
    """The URL of a second server on loopback. A test fails if anything is asked of it."""
    asked = []
    with hosted(tmp_path, before_answer=asked.append) as url:
        yield url
    assert asked == []


def webkit_workers(learner):
    """The threads of WebKit's workers, which can outlive their frame. None in another engine."""
    threads = set()
    for process in psutil.Process(learner.driver.service.process.pid).children(recursive=True):
        with suppress(OSError):
            names = Path(f"/proc/{process.pid}/task").glob("*/comm")
            threads |= {name for name in names if name.read_text() == "WebCore: Worker\n"}
    return threads


def stop_a_loop(learner, code, language, sign="looping"):
    learner.write_code(code, language)
    learner.start("run")
    learner.find("[data-exercise] :is([data-output], [data-status])", sign)
    workers = webkit_workers(learner)
    learner.click("[data-exercise] [data-action=stop]")
    assert learner.outcome() == "Stopped."
    if workers:
        learner.until(lambda: not all(map(Path.exists, workers)), "the worker to end")


@pytest.mark.floor
def test_python(visit, exercises, outside):
    learner = visit(exercises)
    learner.open("en/c/python/")
    learner.click("[data-exercise] textarea")
    learner.type("textarea.pce-textarea", "\nint('x')")
    assert "error on line" in learner.check()
    learner.write_code(PYTHON["solution"], "python")
    assert learner.check() == SOLVED

    attempts = f"""import js
def get(url):
    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.send()
    assert request.status
for attempt in (lambda: js.indexedDB.open("x"), lambda: get("{outside}"), lambda: get("{learner.url}")):
    try:
        attempt()
    except Exception:
        print("refused")
print(js.origin)"""
    assert learner.run(attempts, "python").split() == ["refused", "refused", "refused", "null"]

    stop_a_loop(learner, "print('looping')\nwhile True: pass", "python")
    assert learner.run("print('again')", "python") == "again"


def test_sql(visit, exercises):
    learner = visit(exercises)
    learner.open("en/c/sql/")
    assert learner.check() == "The number of rows is different."
    learner.write_code(SQL["solution"], "sql")
    assert learner.check() == SOLVED
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    stop_a_loop(learner, endless, "sql", sign="Running")


@pytest.mark.floor
@pytest.mark.parametrize("mode", ["js", "dom"])
def test_javascript(visit, exercises, pace, mode):
    learner = visit(exercises, pace)
    learner.open(f"en/c/{mode}/")
    learner.write_code("let a;\nnull.x", "js")
    assert learner.check() == "There is an error on line 2."
    learner.write_code({"js": JS, "dom": DOM}[mode]["solution"]["js"], "js")
    assert learner.check() == SOLVED


@pytest.mark.floor
def test_a_page_runs_only_once_its_frame_is_laid_out(visit, exercises):
    learner = visit(exercises)
    learner.open("en/c/dom/")
    learner.script(
        """const stage = document.querySelector("[data-preview]");
        new MutationObserver(() => {
            const frame = stage.firstChild;
            frame.style.display = "none";
            setTimeout(() => { frame.style.display = "" }, 500);
        }).observe(stage, {childList: true});"""
    )
    code = "const p = document.querySelector('p'); console.log(getComputedStyle(p).color, p.offsetWidth > 0)"
    assert learner.run(code, "js") == "rgb(255, 0, 0) true"


@pytest.mark.floor
@pytest.mark.parametrize("mode", ["js", "dom"])
def test_javascript_stays_in_its_sandbox(visit, exercises, outside, mode):
    learner = visit(exercises)
    learner.open(f"en/c/{mode}/")
    learner.script("return caches.open('of the site').then(() => true)")
    attempts = [
        "top.document.title",
        "localStorage.length",
        "indexedDB.open('x')",
        # WebKit gives a worker with no origin caches of its own.
        "caches.keys().then((names) => names[0].length)",
        "eval('1')",
        "new RTCPeerConnection()",
        f"top.location.assign('{outside}')",
        f"import('{outside}')",
        f"fetch('{outside}', {{ mode: 'no-cors' }})",
        f"fetch('{learner.url}', {{ mode: 'no-cors' }})",
    ]
    code = "".join(
        f"try {{ await {each}; console.log({json.dumps(each)}) }} catch {{}}\n" for each in attempts
    )
    assert learner.run(f"{code}console.log(origin)", "js") == "null"


@pytest.mark.floor
def test_endless_javascript_ends(visit, exercises):
    learner = visit(exercises)
    learner.open("en/c/js/")
    stop_a_loop(learner, "console.log('looping'); for (;;);", "js")
    assert learner.run("console.log('again')", "js") == "again"

    learner.open("en/c/dom/")
    learner.write_code("for (;;) try { while (true); } catch {}", "js")
    assert "ran for too long" in learner.check()
    assert learner.run("console.log('again')", "js") == "again"


@pytest.mark.floor
def test_puzzles(visit, exercises):
    learner = visit(exercises)
    learner.open("en/c/choice/")
    learner.click("[data-exercise] label", "Option a")
    assert learner.check() != SOLVED
    learner.click("[data-exercise] label", "Option c")
    assert learner.check() == SOLVED

    learner.open("en/c/spot-bug/")
    learner.click("[data-exercise] label", "a / 0")
    assert learner.check() == SOLVED

    learner.open("en/c/fill/")
    learner.type("[data-exercise] input[type=text]:first-of-type", "select")
    learner.type("[data-exercise] input[type=text]:last-of-type", "15")
    assert learner.check() == SOLVED

    learner.open("en/c/order/")
    for name in ("three", "three", "two", "two", "one", "one"):
        learner.click(f"[data-item={name}] [data-action=up]")
    assert learner.check() == SOLVED


@pytest.fixture(scope="module")
def broken_runtimes(tmp_path_factory):
    """As in a browser that refuses WebAssembly, and cannot read the JavaScript runner."""
    site = SiteFolder(tmp_path_factory.mktemp("broken"))
    site.lesson("en/js.md", exercise=JS)
    site.lesson("en/python.md", exercise=PYTHON | {"files": []})
    site.write("themes/default/js/practice/inside/web.js", "syntax of the future")
    site.write(
        "themes/default/templates/lesson.html",
        '{% extends "default/lesson.html" %}'
        '{% block csp %}{{ super() | replace("wasm-unsafe-eval", "self") }}{% endblock %}',
    )
    assert vendor(site).returncode == 0
    assert site.problems() == []
    return site.output


@pytest.mark.floor
@pytest.mark.parametrize("lesson", ["js", "python"])
def test_a_runtime_that_cannot_start_blames_no_one(visit, broken_runtimes, lesson):
    learner = visit(broken_runtimes)
    learner.open(f"en/c/{lesson}/")
    assert learner.check().startswith(NO_START)
    assert not learner.shown("[data-exercise][data-state], [data-check][data-state]")
