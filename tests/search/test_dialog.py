"""Opening search, typing in it and leaving it."""

import gzip

import pytest
from harness import axe_violations
from playwright.sync_api import expect

LESSON = "ml-crash-course/overfitting/"


@pytest.mark.parametrize(("lang", "query"), [("en", "lasso"), ("ar", "لاسو")])
def test_the_dialog_loads_when_opened_and_works_from_the_keyboard(page, example_url, lang, query):
    page.goto(f"{example_url}{lang}/{LESSON}")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [url.rpartition("/")[2] for url in loaded if "search" in url] == ["open.js"]
    page.keyboard.press("/")
    expect(page.locator("dialog input")).to_be_focused()
    page.keyboard.type(query)
    page.wait_for_selector("[data-search-results][aria-busy=false] mark")
    assert axe_violations(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    page.keyboard.press("Control+k")
    expect(page.locator("dialog input")).to_be_focused()
    page.keyboard.press("ArrowDown")
    first = page.locator("[data-search-results] a").first
    expect(first).to_be_focused()
    target = first.get_attribute("href")
    page.keyboard.press("Enter")
    page.wait_for_url(target)


def test_little_loads_on_every_page(example):
    scripts = [
        next(example.output.glob(f"-/theme/*/js/{name}"))
        for name in ("search/open.js", "offline/register.js")
    ]
    assert sum(len(gzip.compress(script.read_bytes())) for script in scripts) < 1000


def test_a_slash_in_a_field_is_only_a_slash(page, example_url):
    page.goto(f"{example_url}en/{LESSON}")
    field = page.locator("[data-quiz] input[type=text]").first
    field.press_sequentially("1/2")
    assert field.input_value() == "1/2"


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_the_search_page_reads_and_writes_its_address(page, example_url, search, lang):
    page.goto(f"{example_url}{lang}/search/?q=GridSearchCV")
    page.wait_for_selector("[data-search-results][aria-busy=false] a[href*=grid-random-search]")
    assert axe_violations(page) == []
    search(page, "C++")
    assert page.url.endswith("/search/?q=C%2B%2B")


def test_a_composition_is_not_searched_or_submitted_until_it_ends(page, example_url, search):
    page.goto(f"{example_url}zh/search/")
    assert search(page, "搜索")
    address, input_method = page.url, page.context.new_cdp_session(page)
    input_method.send(
        "Input.imeSetComposition", {"text": "tiaoyou", "selectionStart": 7, "selectionEnd": 7}
    )
    page.locator(".search input").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    assert (page.locator(".search input").input_value(), page.url) == ("搜索tiaoyou", address)
    input_method.send("Input.insertText", {"text": "调优"})
    page.wait_for_selector("mark:text('调优')")
    assert page.url.startswith(f"{address}%")


def test_first_results_do_not_wait_for_other_courses_and_a_failure_is_told(new_page, example_url):
    page, held = new_page(service_workers="block"), []
    page.route("**/web-and-data/-/search-0.json", lambda route: held.append(route))
    page.goto(f"{example_url}en/{LESSON}")
    page.locator("[data-search]").click()
    for query, lesson in (
        ("GridSearchCV", "grid-random-search"),
        ("library welcome", "web-and-data/welcome"),
    ):
        page.locator("dialog input").fill(query)
        page.wait_for_selector(f"[data-search-results][aria-busy=true] a[href*='{lesson}']")
    held[0].abort()
    page.wait_for_selector("[data-search-results][aria-busy=false] a")
    expect(page.locator(".search-status")).to_contain_text("could not be searched")


@pytest.mark.parametrize("file", ["search/worker.js", "search/index.json", "-/search-0.json"])
def test_what_failed_to_load_is_tried_again(new_page, example_url, search, file):
    page = new_page(service_workers="block")
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"{example_url}en/{LESSON}")
    page.locator("[data-search]").click()
    assert search(page, "GridSearchC") == []
    expect(page.locator(".search-status")).to_contain_text("could not be searched")
    page.context.unroute(f"**/{file}")
    assert "grid-random-search" in search(page, "GridSearchCV")[0]
    expect(page.locator(".search-status")).not_to_contain_text("could not be searched")
