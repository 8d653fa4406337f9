"""What is found, in what order, and how it reads."""

import json

import pytest
from harness import hosted, snapshot
from playwright.sync_api import expect

GLYPHS_FROM_THE_LEFT = """(element, typed) => {
    const glyphs = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) for (let at = 0; at < walker.currentNode.length; at++) {
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + 1);
        glyphs.push([range.getBoundingClientRect().left, walker.currentNode.data[at]]);
    }
    return glyphs.sort((one, other) => one[0] - other[0]).map(glyph => glyph[1]).join("");
}"""


@pytest.fixture
def open_search(site, host, page):
    def build_and_open(lang="en"):
        assert site.build().ok
        page.goto(f"{host(site.output)}{lang}/search/")
        return page

    return build_and_open


@pytest.mark.parametrize("lang", ["en", "ar", "zh", "bg"])
def test_a_title_puts_its_lesson_first_and_results_stay_in_the_language(
    page, example, example_url, search, lang
):
    titles = json.loads((example.output / lang / "search/titles-0.json").read_bytes())
    assert len(titles) >= 4
    page.goto(f"{example_url}{lang}/search/")
    for course, lesson, title in titles:
        assert search(page, title["text"])[0] == f"{lang}/{course}/{lesson}/"
    for name in ("Ridge", "GridSearchCV", "max_depth"):
        assert {address.split("/")[0] for address in search(page, name)} == {lang}


def test_the_lesson_with_a_section_on_a_subject_beats_those_that_mention_it(
    page, example_url, search
):
    page.goto(f"{example_url}en/search/")
    found = search(page, "cross-validation")
    lessons = [address for address in found if "/-/glossary/" not in address]
    assert lessons[0] == "en/ml-crash-course/overfitting/#cross-validation"
    expect(page.locator(".search-status")).not_to_contain_text("similar")
    assert search(page, "cross-valdiation") == found
    expect(page.locator(".search-status")).to_contain_text("Showing similar spellings.")


def test_titles_beat_headings_which_beat_phrases_which_beat_scattered_words(
    site, open_search, search
):
    site.lesson("en/a.md", "Search here.\n\n## Later\n\nA random pick.")
    site.lesson("en/b.md", "## Part\n\nSearch at random.")
    site.lesson("en/c.md", "## Part\n\nTry random search.")
    site.lesson("en/d.md", "## Other\n\nWords.\n\n## Random search\n\nWords.")
    site.lesson("en/e.md", "## Part\n\nRandom search.", title="Random search")
    site.lesson("en/f.md", "Random only.")
    found = search(open_search(), "random search")
    assert found[:4] == ["en/c/e/", "en/c/d/#random-search", "en/c/c/#part", "en/c/b/#part"]
    assert [address.partition("#")[0] for address in found[4:]] == ["en/c/a/"]


def test_results_point_at_sections_code_and_terms(site, open_search, search):
    site.lesson(
        "bg/a.md",
        "## Пример\n\nЕдно.\n\n## Пример\n\nДърво.\n\n```python\nfit(n_estimators=3)\n```",
    )
    site.lesson("bg/hidden.md", "Дърво.", draft=True)
    site.write(
        "courses/c/bg/_glossary.yaml",
        [{"id": "лист", "term": "Лист", "definition": "Краен възел."}],
    )
    page = open_search("bg")
    second = f"bg/c/a/#{site.page('bg/a').select('[data-lesson-body] h2')[1]['id']}"
    assert search(page, "дърво") == search(page, "n_estimators") == [second]
    assert search(page, "възли") == ["bg/c/-/glossary/#лист"]


HIDING_PLACES = """## Setup

Before.

::::tabs
### Linux
Penguins.
### Windows
Shutters.

```python
backslash = 1
```

:::solution
Nested.
:::
::::

Afterwards.

<details><summary>More</summary>

Tucked.

</details>
"""


def test_a_result_shows_its_word_in_a_tab_a_folded_block_or_the_takeaways(
    site, open_search, search
):
    filler = "Filler.\n\n" * 40
    site.lesson("en/a.md", filler + HIDING_PLACES + "\n" + filler, takeaways=["Remembered."])
    page = open_search()
    address = page.url
    assert search(page, "afterwards") == ["en/c/a/#setup"]
    assert search(page, "takeaways") == []
    for word in ("Shutters", "backslash", "Nested", "Tucked", "Remembered"):
        page.goto(f"{address}?q={word}")
        page.click(".search-result")
        expect(page.locator("main").get_by_text(word).last).to_be_in_viewport()
    page.keyboard.press("/")
    search(page, "tucked")
    page.click(".search-result")
    expect(page.locator("main").get_by_text("Tucked")).to_be_in_viewport()


def test_ruby_stays_out_of_words_titles_and_ids(site, open_search, search):
    word = "<ruby>関<rp>(</rp><rt>かん</rt><rp>)</rp>数<rt>すう</rt></ruby>"
    site.write("courses/c/ja/a.md", f"# {word}入門\n\n## **{word}**の定義\n\n{word}型を使う。")
    page = open_search("ja")
    lesson = site.page("ja/a")
    assert lesson.h1.text == "関数入門"
    assert [reading.text for reading in lesson.select("h2#関数の定義 rt")] == ["かん", "すう"]
    assert search(page, "関数型") == ["ja/c/a/#関数の定義"]


def test_an_excerpt_shows_the_match_in_a_long_section(site, open_search, search):
    site.lesson("en/a.md", "filler words " * 200 + "the needles lie here " + "more filler " * 200)
    page = open_search()
    search(page, "needle")
    excerpt = page.locator(".search-excerpt")
    assert excerpt.locator("mark").all_inner_texts() == ["needles"]
    assert "the needles lie here" in excerpt.inner_text()
    assert len(excerpt.inner_text()) < 220


def test_names_and_signs_read_as_typed_in_right_to_left_results(site, open_search, search):
    body = "## استدعِ `fit()`\n\nاقرأ `cv_results_` ثم C++ و .NET عند -918 (مع `a[-1]`) ثم استدعِ `fit()`."
    site.lesson("ar/a.md", body, title="تعلّم C#")
    page = open_search("ar")
    search(page, "cv_results fit")
    excerpt = page.locator(".search-excerpt").evaluate(GLYPHS_FROM_THE_LEFT)
    for typed in ("cv_results_", "C++", " .NET", "-918", ")a[-1] "):
        assert typed in excerpt
    assert excerpt.startswith(".fit()")
    title = page.locator(".search-title").evaluate(GLYPHS_FROM_THE_LEFT)
    assert title.startswith("fit()")
    assert "C#" in title


def test_an_operator_reads_as_typed_in_a_right_to_left_result(site, open_search, search):
    site.lesson("ar/a.md", "قارن بالعامل `!=` بين عددين")
    page = open_search("ar")
    assert search(page, "!=") == ["ar/c/a/"]
    assert " != " in page.locator(".search-excerpt").evaluate(GLYPHS_FROM_THE_LEFT)


def test_a_fallback_lesson_is_found_at_the_readers_address_in_its_own_direction(
    site, open_search, search
):
    site.lesson("en/a.md", "Only in English.")
    site.lesson("ar/b.md", "نص")
    page = open_search("ar")
    assert search(page, "english") == ["ar/c/a/"]
    assert page.locator(".search-excerpt").evaluate("span => [span.lang, span.dir]") == [
        "en",
        "ltr",
    ]


def test_text_stays_text_and_odd_queries_do_no_harm(site, open_search, search):
    site.lesson("en/a b#c.md", "Write `<img src=x onerror=alert(1)>` here.", title="<b>Markup</b>")
    page = open_search()
    assert search(page, "<img onerror") == ["en/c/a b%23c/"]
    assert page.locator("[data-search-results] :is(img, b)").count() == 0
    for query in (
        "(((",
        "___",
        "\\",
        "constructor __proto__",
        "ー",
        "😀",
        " ".join(map(str, range(99))),
        " ",
    ):
        assert search(page, query) == []
    assert page.errors == []


def test_a_long_course_is_split_so_that_an_edit_rewrites_one_file(site, open_search, search):
    for number in range(70):
        site.lesson(f"en/{number}.md", f"Common word{number}x.")
    assert site.build().ok
    before = snapshot(site.output)
    site.lesson("en/40.md", "Common edited.")
    page = open_search()
    changed = [
        path
        for path, content in snapshot(site.output).items()
        if content != before[path] and "search" in path
    ]
    assert changed == ["en/c/-/search-1.json"]
    assert search(page, "edited") + search(page, "word69x") == ["en/c/40/", "en/c/69/"]
    assert len(search(page, "common")) == 20
    page.get_by_role("button", name="More results").click()
    page.wait_for_selector("[data-search-results] li:nth-child(21) a:focus")


def test_the_sites_own_pages_are_found(page, site, search):
    site.lesson("en/a.md")
    site.write("pages/en/about.md", "# About\n\n## Team\n\nWe teach by the river.\n")
    assert site.build().ok
    with hosted(site.output) as url:
        page.goto(f"{url}en/search/")
        assert search(page, "river") == ["en/about/#team"]
        assert search(page, "pages") == []
