"""Inheritance, fallback, order and links between languages."""

import pytest
from harness import png, snapshot

SOURCE = {
    "kind": "intro",
    "summary": "Source summary",
    "further": [{"title": "Docs", "url": "https://example.org/docs"}],
    "quiz": [
        {
            "id": "one",
            "q": "First *question*",
            "options": ["a", {"text": "b", "why": "Because."}],
            "answer": 1,
        },
        {"id": "two", "q": "Second", "accept": ["15"]},
    ],
    "exercise": {
        "kind": "python",
        "prompt": "![Plot](plot.png)",
        "solution": "x = 4321",
        "checks": [{"id": "x", "test": "x == 4321"}],
        "checkLabels": {"x": "Right"},
    },
}


@pytest.fixture
def course(site):
    site.lesson("en/a.md", "## Intro\n\nEnglish body", **SOURCE)
    site.write("courses/c/en/plot.png", png())
    return site


def test_a_translation_need_hold_only_words(course):
    quiz = [{"id": "one", "q": "الأول", "options": ["أ", "ب"]}]
    course.write(
        "courses/c/ar/a.json",
        {"html": "<p>نص</p>", "quiz": quiz, "exercise": {"checkLabels": {"x": "صحيح"}}},
    )
    course.accept()
    assert course.problems() == []
    page = course.page("ar/a")
    foreign = {element.text.strip() for element in page.select("[lang=en][dir=ltr]")}
    assert {"Because.", "Second", "Docs", "Title"} <= foreign
    assert all(words in page.main.text for words in ("الأول", "صحيح", "4321"))
    assert "Source summary" not in page.main.text
    assert (
        course.output / page.select_one("img[alt=Plot]")["src"].removeprefix("../../../")
    ).exists()


@pytest.mark.parametrize(
    ("fields", "severity"),
    [
        ({"quiz": [{"q": "س", "options": ["أ", "ب"]}]}, "error"),
        ({"quiz": [{"id": "one", "options": ["أ", "ب", "ج"]}]}, "error"),
        ({"quiz": [{"id": "one", "answer": 0}]}, "warning"),
        ({"exercise": {"checks": [{"id": "x", "test": "True"}]}}, "warning"),
        ({"exercise": None}, "warning"),
        ({"quiz": [{"id": "one", "accept": ["ب"]}]}, "warning"),
        ({"body": ""}, "warning"),
    ],
)
def test_disagreement_with_the_source(course, fields, severity):
    course.lesson("ar/a.md", **fields)
    assert [(item.path, item.severity, item.code) for item in course.problems()] == [
        ("courses/c/ar/a.md", severity, "translation-mismatch")
    ]


def test_fallback_page(course):
    course.write("coursegen.yaml", "baseUrl: https://example.org/ml\n")
    course.lesson("ar/b.md", "[a](a.md#intro)")
    course.lesson("en/only.md", fallback=False)
    assert course.problems() == []
    page = course.page("ar/a")
    body = page.select_one("[data-lesson-body]")
    assert (page.html["dir"], body["dir"], body["lang"]) == ("rtl", "ltr", "en")
    assert page.select_one("[data-notice=fallback]")
    assert page.select_one("link[rel=canonical]")["href"] == "https://example.org/ml/en/c/a/"
    assert not page.select("link[hreflang]")
    assert [link["hreflang"] for link in course.page("en/a").select("link[hreflang]")] == ["en"]
    sitemap = (course.output / "sitemap.xml").read_text()
    assert ("/ml/en/c/a/" in sitemap, "/ml/ar/c/a/" in sitemap, "/ml/ar/c/b/" in sitemap) == (
        True,
        False,
        True,
    )
    assert (
        course.page("ar/b").select_one("[data-lesson-body] a")["href"] == "../../../ar/c/a/#intro"
    )
    assert course.page("en/b").select_one("[data-lesson-body]")["lang"] == "ar"
    assert not (course.output / "ar/c/only").exists()


@pytest.mark.parametrize(
    ("typed", "href"),
    [
        ("../b.md#част", "bg/c/b/#%D1%87%D0%B0%D1%81%D1%82"),
        ("../b.md#part", "bg/c/b/#%D1%87%D0%B0%D1%81%D1%82"),
        ("../../b/", "bg/c/b/"),
        ("../b.html", "bg/c/b/"),
        ("../../en/b.md", "bg/c/b/"),
        ("lesson:b", "bg/c/b/"),
        ("lesson:old", "bg/c/b/"),
        ("course:d", "en/d/"),
        ("../../../d/en/x.md", "en/d/x/"),
        ("term:tree", "bg/c/-/glossary/#tree"),
    ],
)
def test_links_stay_in_the_readers_language(site, typed, href):
    site.lesson("en/b.md", "## Part", aliases=["old"])
    site.lesson("bg/b.md", "## Част")
    site.write(
        "courses/c/en/_glossary.yaml", [{"id": "tree", "term": "Tree", "definition": "A plant."}]
    )
    site.write("courses/d/en/x.md", "# X")
    site.lesson("bg/chapter/a.md", f"[link]({typed})")
    assert site.problems() == []
    assert (
        site.page("bg/chapter/a").select_one("[data-lesson-body] a")["href"]
        == f"../../../../{href}"
    )


def test_a_broken_anchor_still_links_to_the_page(site):
    site.lesson("en/a.md", "[b](b.md#prat) [c](c.md)")
    site.lesson("en/b.md", "## Part")
    assert [(item.code, item.line) for item in site.problems()] == [
        ("broken-anchor", 4),
        ("broken-link", 4),
    ]
    assert [link.get("href") for link in site.page("en/a").select("[data-lesson-body] a")] == [
        "../../../en/c/b/",
        None,
    ]


def test_titles_prefer_the_pages_language(site):
    listed = [{"id": "a", "title": {"en": "Listed", "zh": "列出"}}]
    site.write("courses/c/course.yaml", {"sections": [{"lessons": listed}]})
    site.write("courses/c/en/a.md", "# Listed\n\nText")
    site.write("courses/c/bg/a.md", "# Заглавие\n\nТекст")
    site.write("courses/c/ar/a.md", "نص")
    site.write("courses/c/zh/a.md", "文字")
    assert site.problems() == []
    titles = {
        lang: [h1.text for h1 in site.page(f"{lang}/a").select("h1")]
        for lang in ("en", "bg", "ar", "zh")
    }
    assert titles == {"en": ["Listed"], "bg": ["Заглавие"], "ar": ["Listed"], "zh": ["列出"]}


def test_lessons_sort_by_order_then_by_name(site):
    for name, fields in {
        "10": {},
        "2": {},
        "z": {"order": 1},
        "part-10/a": {},
        "part-2/b": {},
    }.items():
        site.lesson(f"en/{name}.md", **fields)
    assert site.problems() == []
    entries = [link["data-entry"] for link in site.page("en/").main.select("[data-entry]")]
    assert list(dict.fromkeys(entries)) == ["z", "2", "10", "part-2/b", "part-10/a"]


def test_an_order_that_runs_through_the_course_orders_its_chapters(site):
    names = ["intro", "basics/z", "advanced/a", "end"]
    for order, name in enumerate(names):
        site.lesson(f"en/{name}.md", order=order)
    assert site.problems() == []
    assert (
        list(
            dict.fromkeys(
                link["data-entry"] for link in site.page("en/").main.select("[data-entry]")
            )
        )
        == names
    )


def test_translated_link_titles_never_get_another_links_address(site):
    site.lesson(
        "en/a.md", further=[{"title": name, "url": f"https://example.org/{name}"} for name in "ab"]
    )
    site.lesson("ar/a.md", further=[{"title": "ب"}])
    assert [(item.severity, item.field) for item in site.problems()] == [("error", "further")]


def test_drafts_and_deleted_lessons_leave_nothing_behind(site):
    site.lesson("en/a.md")
    site.lesson("ar/a.md", "نص")
    site.lesson("ar/other.md")
    expected = site.build() and snapshot(site.output)
    site.write("courses/c/assets/secret.png", png("black"))
    translation = site.lesson("ar/b.md", "سر")
    source = site.lesson("en/b.md", "Secret ![s](secret.png)")
    assert site.build().written
    site.lesson("en/b.md", "Secret ![s](secret.png)", draft=True, quiz=[{"q": "Unfinished"}])
    assert site.problems() == []
    assert snapshot(site.output) == expected
    source.unlink()
    translation.unlink()
    site.lesson("ar/a.md", "مسودة", draft=True)
    assert site.problems() == []
    assert site.page("ar/a").select_one("[data-notice=fallback]")
    assert not any("مسودة".encode() in data for data in snapshot(site.output).values())
