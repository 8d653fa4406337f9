"""The language menu says what a language lacks, and keeps the reader's place."""

import pytest
from harness import SiteFolder, axe_violations, hosted
from playwright.sync_api import expect

FILLER = "\n\n" + "Text.\n\n" * 40


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("menu"))
    site.write("coursegen.yaml", "languages: [en, ar, bg]")
    headings = {
        "en": ["Ridge", "Lasso {#lasso}", "Both together"],
        "ar": ["ريدج", "لاسو {#lasso}", "الاثنان معا"],
    }
    for lang, names in headings.items():
        site.lesson(f"{lang}/a.md", FILLER + "".join(f"## {name}{FILLER}" for name in names))
    site.lesson("en/only.md", fallback=False)
    site.write("courses/other/bg/a.md", "# Урок")
    assert site.build().ok
    with hosted(site.output) as address:
        yield address


def switch(page, lang):
    page.click("[data-menu] summary")
    page.click(f"[data-menu] a[hreflang={lang}]")


def test_languages_that_lack_the_page_or_the_course_are_named(page, url):
    page.goto(f"{url}en/c/only/#cg-main")
    page.click("[data-menu] summary")
    assert page.locator("[data-menu] li").all_inner_texts() == [
        "English",
        "This page is not available in:",
        "العربية",
        "This course is not available in:",
        "Български",
    ]
    assert axe_violations(page) == []
    page.click("[data-menu] a[hreflang=bg]")
    expect(page).to_have_url(f"{url}bg/")
    assert page.locator(".switcher-note").count() == 0


@pytest.mark.parametrize("place", ["c/a/#lasso", "search/?q=ridge"])
def test_the_anchor_and_the_query_are_kept(page, url, place):
    page.goto(f"{url}en/{place}")
    switch(page, "ar")
    expect(page).to_have_url(f"{url}ar/{place}")


def test_the_section_being_read_is_kept_though_its_id_is_translated(page, url):
    page.goto(f"{url}en/c/a/#lasso")
    page.locator("#both-together").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator("[data-toc] [aria-current]")).to_have_text("Both together")
    switch(page, "ar")
    expect(page.locator("h2:target")).to_have_text("الاثنان معا")
    expect(page.locator("h2:target")).to_be_in_viewport()
    switch(page, "en")
    expect(page).to_have_url(f"{url}en/c/a/#both-together")
    assert page.errors == []
