"""An exercise's code, input and verdict are as the learner left them."""

import pytest
from harness import NODE_MODULES, SiteFolder, hosted
from learner.classroom import CODE, PREFIX, Learner
from playwright.sync_api import expect

WEB = {
    "kind": "web",
    "mode": "js",
    "prompt": "Set x.",
    "starter": {"js": "let x = 0"},
    "solution": {"js": "let x = 1"},
    "checks": [{"id": "set", "test": "return x > 0"}, {"id": "one", "test": "return x === 1"}],
    "checkLabels": {"set": "x is set", "one": "x is 1"},
    "explanation": "That is why.",
}
STATUS = "[data-exercise] [data-status]"


def write_lessons(site, exercise=WEB):
    site.lesson("en/web.md", exercise=exercise)
    site.lesson("ar/web.md", "نص.", title="درس")
    assert site.problems() == []


@pytest.fixture(scope="module")
def editor_url(tmp_path_factory):
    """A site with the real editor, which takes the place of the plain textarea."""
    site = SiteFolder(tmp_path_factory.mktemp("editor"))
    write_lessons(site)
    assert site.run("vendor", "--offline", f"--from={NODE_MODULES}").returncode == 0
    assert site.problems() == []
    with hosted(site.output) as url:
        yield url


def edit(learner):
    area = learner.page.locator(CODE)
    area.focus()
    expect(area).to_have_class("pce-textarea")
    return area


def test_back_shows_the_newest_code_and_a_key_press_keeps_it(caching_page, editor_url):
    learner = Learner(caching_page, editor_url, "en").open("c/web/")
    edit(learner).fill("old")
    learner.switch_to("ar")
    edit(learner).fill("newer")
    learner.go_back_to_cached_page()
    assert learner.page.evaluate("css => document.querySelector(css).value", CODE) == "newer"
    learner.page.evaluate("css => document.querySelector(css).focus()", CODE)
    learner.page.keyboard.press("End")
    learner.page.keyboard.press("!")
    assert learner.value("code:c/web") == {"js": "newer!"}


def test_two_tabs_show_the_same_code(new_page, editor_url):
    learner = Learner(new_page(service_workers="block"), editor_url, "en").open("c/web/")
    other = learner.in_new_tab("ar").open("c/web/")
    edit(learner).fill("first")
    expect(other.page.locator(CODE)).to_have_value("first")
    edit(other).fill("second")
    expect(learner.page.locator(".editor .pce-line")).to_have_text("second")
    other.button("reset").click()
    learner.button("undo").click()
    expect(other.page.locator(CODE)).to_have_value("second")
    expect(other.button("undo")).to_be_hidden()


def test_a_reset_can_be_undone_after_a_reload(learner):
    area = learner.open("c/two/").page.locator(CODE)
    area.fill("x = 'mine'")
    learner.button("reset").click()
    expect(area).to_have_value("x = 0")
    learner.open("c/two/").button("undo").click()
    expect(area).to_have_value("x = 'mine'")

    learner.button("reset").click()
    expect(area).to_have_value("x = 0")
    area.fill("x = 'newer'")
    assert f"{PREFIX}undo:c/two" not in learner.stored()


def test_input_is_kept_for_the_exercise_and_for_each_run_block(own_learner, site):
    blocks = "```python run\nprint(input())\n```\n\n" * 2
    site.lesson("en/three.md", blocks)
    assert site.problems() == []
    page = own_learner.open("c/two/").page
    page.locator(CODE).fill("x = input()")
    page.locator("[data-stdin]").fill("one\ntwo")
    expect(own_learner.switch_to("ar").page.locator("[data-stdin]")).to_have_value("one\ntwo")

    fields = own_learner.open("c/three/").page.locator("[data-stdin]")
    fields.last.fill("last")
    own_learner.open("c/three/")
    expect(fields.last).to_have_value("last")
    expect(fields.first).to_have_value("")


def test_an_edit_stays_with_its_run_block_when_another_is_added_above(own_learner, site):
    old, new = "```python run\nold = 1\n```\n\n", "```python run\nnew = 1\n```\n\n"
    site.lesson("en/three.md", old)
    assert site.build().ok
    areas = own_learner.open("c/three/").page.locator("[data-run] [data-code]")
    own_learner.button("open").click()
    areas.fill("old = 2")
    site.lesson("en/three.md", new + old)
    assert site.build().ok
    own_learner.open("c/three/")
    expect(areas.last).to_have_value("old = 2")
    expect(areas.first).to_have_value("new = 1")


def test_a_verdict_lasts_while_the_code_and_the_checks_do(site, host, new_page):
    write_lessons(site)
    assert site.run("vendor", "--offline", f"--from={NODE_MODULES}").returncode == 0
    assert site.problems() == []
    learner = Learner(new_page(service_workers="block"), host(site.output), "en").open("c/web/")
    page, box = learner.page, learner.page.locator("[data-exercise]")

    def check(code, state):
        edit(learner).fill(code)
        learner.button("check").click()
        expect(box).to_have_attribute("data-state", state)

    check("let x = 2", "fail")
    learner.open("c/web/")
    expect(page.locator(STATUS)).to_have_text("Checks passed: 1 of 2.")
    expect(page.locator("[data-check=one]")).to_have_attribute("data-state", "fail")

    check("let x = 1", "pass")
    learner.button("finish").click()
    learner.switch_to("ar")
    expect(box).to_have_attribute("data-state", "pass")
    expect(page.locator("[data-explanation]")).to_be_visible()
    expect(learner.button("finish")).to_have_attribute("aria-pressed", "false")

    stricter = [{"id": "set", "test": "return x > 1"}, {"id": "one", "test": "return x >= 1"}]
    write_lessons(site, WEB | {"checks": stricter, "solution": {"js": "let x = 2"}})
    page.goto(f"{learner.url}en/c/web/")
    expect(page.locator(STATUS)).to_have_text("You solved this exercise earlier.")
    expect(page.locator("[data-state]")).to_have_count(0)
    assert page.errors == []
