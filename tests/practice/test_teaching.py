"""What the page tells a learner whose code is wrong, and run blocks as a notebook's cells."""

import pytest
from harness import SiteFolder, axe_violations, hosted
from playwright.sync_api import expect
from practice.lab import Learner, exercise, vendor
from practice.proving import block

SUITE = """import unittest
from stats import mean

class MeanTest(unittest.TestCase):
    def test_of_two_numbers(self):
        self.assertEqual(mean([1, 2]), 1.5)

    def test_of_nothing(self):
        self.assertIsNone(mean([]))
"""
MEAN = "def mean(xs):\n    return sum(xs) / len(xs) if xs else None\n"
DOUBLE = "print(int(input('n? ')) * 2)"
EXERCISES = [
    exercise(
        "python",
        id="suite",
        testFile="stats_test.py",
        module="stats",
        starter="def mean(xs):\n    total = sum(xs)\n    return total // len(xs)\n",
        solution=MEAN,
    ),
    exercise("python", id="asks", starter="input()\nprint(input())", solution=DOUBLE)
    | {"checks": [{"id": "four", "stdin": "2", "prints": "4"}], "checkLabels": {"four": "2 → 4"}},
    exercise(
        "web",
        {"calls": "return first([]) === 0", "own": "return text === 'a' && input() === 1"},
        id="js",
        solution="1",
    ),
    exercise(
        "web",
        {
            "clicks": "await click('button'); return text('p') === 'b'",
            "own": "await input('input', 'x'); return text === 'a'",
        },
        id="dom",
        starter={"html": "<p></p><button>Go</button><input aria-label=Word>", "js": ""},
        solution="1",
    ),
    exercise("sql", id="sql", starter="SELECT 2, 1", solution="SELECT 1, 2"),
]
TABLE = "<table><thead><tr><th>n</th></tr></thead><tr><td><img src=x>&lt;b&gt;</td></tr></table>"
BLOCKS = [
    block("n = 2\nn + 3"),
    block(f"class Frame:\n    def _repr_html_(self): return '{TABLE}'\nFrame.rows", "fails"),
    block("print(n)\nFrame()", "continue"),
    block("import turtle\nturtle.forward(50)\nturtle.write('a < b')\nturtle.done()"),
    block("from zoneinfo import ZoneInfo\nZoneInfo('Asia/Tokyo').key"),
    "```js run fails\nclass A { n = 2 }\nconst b = 1;\nb = 2\n```",
    "```js run continue\nlet b = 3;\nnew A().n + b;\n```",
]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, wheelhouse, phone):
    site = SiteFolder(tmp_path_factory.mktemp("teaching"))
    site.write("courses/c/assets/stats_test.py", SUITE)
    site.lesson("en/a.md", "\n\n".join(BLOCKS), exercise=EXERCISES)
    assert vendor(site, wheelhouse).returncode == 0
    assert site.problems() == []
    with hosted(site.output) as url, phone.new_context(service_workers="block") as context:
        # A device with no room for a spare interpreter.
        context.add_init_script("Object.defineProperty(navigator, 'deviceMemory', {value: 1})")
        page = context.new_page()
        page.goto(f"{url}en/c/a/")
        yield page


def working(page, name):
    return Learner(page, page.locator(f"[data-exercise={name}]"))


def cell(page, index):
    return Learner(page, page.locator("[data-run]").nth(index))


def note(learner, check):
    return learner.box.locator(f"[data-check={check}] .check-note")


def test_a_test_file_gives_each_failures_message_and_line(lesson):
    learner = working(lesson, "suite")
    learner.type(EXERCISES[0]["starter"])
    assert learner.check() == set()
    expect(note(learner, "test_of_two_numbers")).to_have_text("1 != 1.5")
    expect(note(learner, "test_of_nothing")).to_contain_text("line 3.ZeroDivisionError")
    expect(learner.box.locator(".error-line")).to_contain_text("total // len")
    assert len(learner.check(MEAN)) == 2 and learner.is_solved


def test_solved_code_that_is_edited_is_no_longer_solved(lesson):
    learner = working(lesson, "suite")
    learner.check(MEAN)
    learner.type("garbage(")
    expect(learner.status).to_have_text("You solved this exercise earlier.")
    assert not learner.is_solved and learner.box.locator("[data-state=pass]").count() == 0


def test_a_check_uses_the_teachers_input_and_never_the_learners(lesson):
    learner = working(lesson, "asks")
    learner.box.locator("[data-stdin]").fill("4\n4")
    assert learner.run().endswith("4")
    assert learner.check() == set()
    expect(note(learner, "four")).to_contain_text("more input than this check gives")
    learner.check("print(input() * 2)")
    assert note(learner, "four").locator("dd").all_inner_texts() == ["2", "4", "22"]
    assert learner.check(DOUBLE) == {"four"} and learner.is_solved


def test_swapped_columns_are_named_as_such(lesson):
    learner = working(lesson, "sql")
    assert learner.check() == set()
    expect(learner.status).to_have_text("The columns are right, but their order is not.")


def test_asyncio_runs_without_the_browsers_event_loop(lesson):
    code = """import asyncio
async def say(word, delay):
    await asyncio.sleep(delay)
    print(word)
async def main():
    await asyncio.gather(say("b", 0.05), say("a", 0))
    print(type(asyncio.get_running_loop()).__module__.partition(".")[0])
asyncio.run(main())"""
    assert working(lesson, "asks").run(code).split() == ["a", "b", "asyncio"]


def test_each_line_of_output_takes_its_own_direction(lesson):
    learner = working(lesson, "asks")
    learner.run("print('مرحبا!')\nprint('Hi!')")
    lefts = learner.output.locator("pre").evaluate(
        """(pre) => {
            pre.normalize();
            return [0, 5, 7, 9].map((at) => {
                const range = new Range();
                range.setStart(pre.firstChild, at);
                range.setEnd(pre.firstChild, at + 1);
                return range.getBoundingClientRect().left;
            });
        }"""
    )
    arabic_start, arabic_mark, latin_start, latin_mark = lefts
    assert arabic_mark < arabic_start and latin_start < latin_mark


def test_javascript_errors_have_their_line_and_the_learners_names_are_theirs(lesson):
    learner = working(lesson, "js")
    code = "const text = 'a', input = () => 1;\nfunction first(xs) {\n  return xs[0].n;\n}"
    assert learner.check(code) == {"own"}
    expect(note(learner, "calls")).to_contain_text("line 3.TypeError")


def test_an_error_in_a_listener_is_told_with_the_check_that_fired_it(lesson):
    learner = working(lesson, "dom")
    code = "const text = 'a', input = 0;\ndocument.querySelector('button').onclick = () => {\n  nope();\n};"
    assert learner.check(code) == {"own"}
    expect(note(learner, "clicks")).to_contain_text("line 3.ReferenceError: nope is not defined")
    learner.box.frame_locator("iframe").frame_locator("iframe").get_by_role("button").click()
    expect(learner.output).to_have_text("ReferenceError: nope is not defined (script.js:3)")


def test_a_timer_is_waited_for_or_else_said_to_be_stopped(lesson):
    code = "setTimeout(() => console.log('late'), 6000); setTimeout(() => console.log('no'), 60000)"
    output = working(lesson, "js").run(code)
    assert output.split("\n")[0] == "late" and output.endswith("have been stopped.")


def test_blocks_show_their_last_value_and_keep_what_a_failing_one_defined(lesson):
    assert cell(lesson, 0).run() == "5"
    table = cell(lesson, 2)
    table.run()
    assert table.output.locator("th, td").all_inner_texts() == ["n", "<b>"]
    assert table.output.locator("img, b").count() == 0
    assert cell(lesson, 6).run() == "5"


def test_turtles_draw_and_time_zones_are_there(lesson):
    drawing = cell(lesson, 3)
    for _ in range(2):
        assert drawing.run() == ""
        expect(drawing.output.locator("img")).to_have_js_property("naturalWidth", 640)
    assert cell(lesson, 4).run() == "'Asia/Tokyo'"


def test_a_block_is_edited_built_on_remembered_and_restored(lesson):
    first = cell(lesson, 0)
    listing = lesson.locator(".code-block > pre").first
    first.press("open")
    expect(first.area()).to_be_focused()
    expect(listing).to_be_hidden()
    assert first.run("n = 40\nn + 2") == "42"
    assert cell(lesson, 2).run().startswith("40")
    assert axe_violations(lesson) == []
    lesson.reload()
    expect(first.area()).to_be_visible()
    expect(first.area()).to_have_value("n = 40\nn + 2")
    first.press("reset")
    expect(first.area()).to_have_value("n = 2\nn + 3")
    lesson.reload()
    expect(listing).to_be_visible()
