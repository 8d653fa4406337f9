import shutil

import pytest
from harness import axe_violations
from learner.classroom import (
    CODE,
    FILL,
    PREFIX,
    PYTHON,
    Learner,
    in_both_directions,
    numbers,
    question,
    write_outline,
)
from playwright.sync_api import expect


def test_no_answer_can_be_checked_before_it_would_be_recorded(learner):
    page = learner.page
    page.route("**/progress/lesson.js", lambda route: route.abort())
    page.goto(f"{learner.url}en/c/one/")
    assert page.locator("[data-question]").count() > 0
    assert page.locator("[data-question] [data-action=check]:visible").count() == 0


@in_both_directions
def test_work_in_a_lesson_shows_in_the_outline_course_page_and_catalogue(learner):
    page = learner.open("c/one/").page
    learner.answer("a")
    learner.answer("b", "wrong")
    assert learner.score("one") == [1, 2]
    learner.answer("b")
    expect(learner.mark("one", "finished")).to_have_count(0)
    page.locator("[data-exercise] input").fill("7")
    page.locator("[data-exercise] [data-action=check]").click()
    expect(learner.mark("one", "solved")).to_have_count(1)
    expect(learner.button("finish")).to_have_attribute("aria-pressed", "true")

    for path, within in (("c/", "main"), ("", "[data-card=c]")):
        learner.open(path)
        bar = page.locator(f"{within} [data-progress]")
        expect(bar).to_be_visible()
        assert sorted(numbers(bar)) == [1, 3]  # the setup page is outside progress
        assert (
            page.locator("[data-continue]").evaluate("link => link.href")
            == f"{learner.url}{learner.lang}/c/two/"
        )
        assert axe_violations(page) == []
    assert learner.open("c/").score("one") == [2, 2]
    assert page.errors == []


def test_continue_leads_to_the_lesson_last_opened(learner):
    expect(learner.open("c/").page.locator("[data-continue]")).to_be_hidden()
    learner.open("c/three/").open("c/setup/")
    expect(learner.button("finish")).to_have_count(0)
    learner.open("c/").page.locator("[data-continue]").click()
    expect(learner.page).to_have_url(f"{learner.url}en/c/three/")


@pytest.mark.parametrize("start", ["c/", ""], ids=["course", "catalogue"])
def test_continue_leads_through_checkpoints_and_the_final_to_the_certificate(learner, start):
    def go_on(expected):
        link = learner.open(start).page.locator("[data-continue]")
        expect(link).to_be_visible()
        expect(learner.page.locator("[data-start]")).to_be_hidden()
        label = link.text_content()
        link.click()
        expect(learner.page).to_have_url(f"{learner.url}en/c/{expected}")
        return label

    learner.finish("one")
    learner.finish("two")
    go_on("-/checkpoint/basics/")
    learner.answer("k")
    go_on("three/")
    learner.finish("three")
    assert go_on("-/final/") == "Continue where you left off"
    for name in "wxyz":
        learner.answer(name)
    assert go_on("-/final/#cg-certificate") == "Certificate of completion"
    expect(learner.page.locator("[data-certificate] h2")).to_be_in_viewport()


def test_two_tabs_in_two_languages_share_one_record(learner):
    arabic = learner.open("c/one/").in_new_tab("ar").open("c/one/")
    learner.answer("a")
    expect(arabic.mark("one", "score")).to_have_count(1)
    arabic.answer("b")
    arabic.button("finish").click()
    expect(learner.button("finish")).to_have_attribute("aria-pressed", "true")
    assert learner.score("one") == [2, 2]
    learner.button("finish").click()
    expect(arabic.mark("one", "finished")).to_have_count(0)


def test_two_sites_on_one_origin_stay_apart(classroom, tmp_path, host, new_page):
    shutil.copytree(classroom.output, tmp_path / "outer")
    shutil.copytree(classroom.output, tmp_path / "outer" / "inner")
    outer = Learner(new_page(service_workers="block"), host(tmp_path / "outer"), "en")
    inner = outer.in_new_tab(url=f"{outer.url}inner/")
    inner.finish("one")
    expect(outer.open("c/one/").button("finish")).to_have_attribute("aria-pressed", "false")
    outer.page.on("dialog", lambda dialog: dialog.accept())
    outer.open("-/progress/").button("erase").click()
    expect(inner.open("c/").mark("one", "finished")).to_have_count(1)


def test_progress_follows_reordering_and_a_rename(own_learner, site):
    learner = own_learner.open("c/one/")
    learner.answer("a")
    learner.finish("one")
    learner.open("c/two/").page.locator(CODE).fill("x = 'mine'")
    learner.page.wait_for_function(
        "key => localStorage[key]?.includes('mine')", arg=f"{PREFIX}code:c/two"
    )

    for path in ("en/one.md", "en/two.md", "ar/one.md"):
        (site.root / "courses/c" / path).unlink()
    (site.root / "courses/c/ar/two.md").rename(site.root / "courses/c/ar/ثان.md")
    site.lesson(
        "en/first.md", aliases=["one"], quiz=[question(name) for name in "cba"], exercise=FILL
    )
    site.lesson("en/ثان.md", aliases=["two"], exercise=PYTHON)
    write_outline(site, ["ثان", "first"])
    assert site.problems() == []  # the glossary still names the old ids

    before = learner.stored()

    def arrive_at(path):
        learner.page.evaluate(
            "items => { localStorage.clear(); Object.assign(localStorage, items) }", before
        )
        return learner.open(path).page

    page = arrive_at("")
    expect(page.locator("[data-progress] progress")).to_have_attribute("value", "1")
    page.locator("[data-continue]").click()
    expect(page.locator("body")).to_have_attribute("data-lesson", "ثان")
    expect(arrive_at("c/ثان/").locator(CODE)).to_have_value("x = 'mine'")
    assert numbers(arrive_at("c/-/flashcards/").locator("[data-status]")) == [2]
    arrive_at("c/")
    expect(learner.mark("first", "finished")).to_have_count(1)
    learner.open("c/first/").answer("b")
    assert learner.score("first") == [2, 3]


def test_damaged_entries_cost_only_themselves(learner):
    learner.finish("three")
    damaged = {
        "finished:c/two": "{broken",
        "quiz:c/one": '{"version":1,"value":{"questions":7,"correct":null}}',
        "visit:c": '{"version":1,"value":{"toString":1}}',
        "assessment:c/": '{"version":1,"value":{"correct":1,"total":1,"passed":true,"date":1e300}}',
        "card:c/zebra": "null",
    }
    learner.page.evaluate(
        "items => Object.assign(localStorage, items)", {PREFIX + k: v for k, v in damaged.items()}
    )
    for path in ("", "-/progress/", "c/-/final/", "c/-/flashcards/", "c/"):
        learner.open(path)
    expect(learner.mark("three", "finished")).to_have_count(1)
    learner.open("c/one/").answer("a")
    assert learner.score("one") == [1, 2]
    assert learner.page.errors == []


BLOCK = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
FILL_UP = """for (let size = 1 << 22, key = 0; size; ) {
  try { localStorage.setItem(key++, "x".repeat(size)) } catch { size >>= 1 }
}"""


@pytest.mark.parametrize(
    ("learner", "script"),
    [("en", BLOCK), ("ar", FILL_UP)],
    indirect=["learner"],
    ids=["off", "full"],
)
def test_without_storage_the_learner_is_told_and_goes_on(learner, script):
    learner.page.add_init_script(script)
    notice = learner.open("c/one/").page.locator("[data-notice=storage]")
    expect(notice).to_have_count(0)
    learner.answer("a")
    expect(notice).to_be_visible()
    notice.locator("button").click()
    learner.answer("b")
    assert learner.score("one") == [2, 2]
    expect(notice).to_have_count(0)
    assert learner.page.errors == []


def test_a_finished_course_without_a_final_offers_a_review(site, new_page, host):
    site.lesson("en/one.md")
    assert site.build().ok
    learner = Learner(new_page(service_workers="block"), host(site.output), "en")
    start = learner.open("c/").page.locator("[data-start]")
    expect(start).to_have_text("Start the course")
    learner.finish("one")
    learner.open("c/")
    expect(start).to_have_text("Review the course")
    start.click()
    expect(learner.page).to_have_url(f"{learner.url}en/c/one/")
