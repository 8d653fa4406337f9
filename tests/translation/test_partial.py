"""A partly translated lesson says so, and each of its passages is in the language that it claims."""

import json

import pytest
from harness import png

LESSON = """Tea is a drink that is made of leaves.

## Water

Boil fresh water in a clean kettle.

- Fill it
  - to the line
- Heat it

:::tip Mind the steam
Keep your hands well away from the spout.
:::

| Leaf | Minutes |
|---|---|
| Green | 2 |

![A pot](pot.png)

`boil(100)`
"""
MOST = {
    "Tea": "الشاي",
    "Tea is a drink that is made of leaves.": "الشاي مشروب من الأوراق.",
    "Keep your hands well away from the spout.": "أبعد يديك عن الفوهة.",
    "Heat it": "سخّنها",
    "Warm the pot.": "دفّئ الإبريق.",
    "to the line": "حتى الخط",
}


def translate(i18n, messages):
    i18n.export("ar")
    i18n.fill(messages)
    i18n.succeed("import", "work.po")


@pytest.fixture
def lesson(i18n):
    i18n.site.write("coursegen.yaml", "baseUrl: https://example.org/\nlanguages: [en, ar]\n")
    i18n.site.write("courses/c/assets/pot.png", png())
    i18n.site.lesson("en/a.md", LESSON, title="Tea", takeaways=["Warm the pot.", "Be patient."])
    return i18n


def built(site, path="ar/a"):
    assert site.problems() == []
    return site.page(path)


def notices(page):
    return [notice["data-notice"] for notice in page.select("main .notice[data-notice]")]


def spoken(page, words):
    """The language and direction of each place where a reader meets the words."""
    texts = page.select_one("main").find_all(string=lambda text: words in text)
    return {
        (text.find_parent(lang=True)["lang"], text.find_parent(dir=True)["dir"]) for text in texts
    }


def is_listed(site):
    in_sitemap = "/ar/c/a/" in (site.output / "sitemap.xml").read_text()
    assert in_sitemap == bool(site.page("en/a").select("link[hreflang=ar]"))
    return in_sitemap


def test_search_and_print_know_what_is_not_translated(lesson):
    lesson.edit("en/a.md", "fresh water in", "fresh\nwater in")
    translate(lesson, MOST)
    assert notices(built(lesson.site, "ar/-/print")) == ["partial"]
    [(_, _, lang, rows)] = json.loads((lesson.site.output / "ar/c/-/search-0.json").read_bytes())

    def languages(words):
        return [[*row, lang][4] for row in rows if words in f"{row[1]} {row[2]}"]

    for words in ("Water", "Boil fresh", "clean kettle", "Be patient"):
        assert languages(words) == ["en"]
    for words in ("مشروب", "أبعد يديك", "دفّئ"):
        assert languages(words) == ["ar"]


def test_a_lesson_with_only_its_title_translated_falls_back(lesson):
    translate(lesson, {"Tea": "الشاي"})
    assert [item.code for item in lesson.site.build().diagnostics] == ["barely-translated"]
    page = lesson.site.page("ar/a")
    assert notices(page) == ["fallback"]
    assert page.h1.text == "الشاي"
    assert spoken(page, "Boil fresh") == {("en", "ltr")}
    assert not is_listed(lesson.site)

    lesson.site.write("courses/c/course.yaml", "minimumTranslated: 0\n")
    page = built(lesson.site)
    assert notices(page) == ["partial"]
    assert spoken(page, "Boil fresh") == {("en", "ltr")}
    lesson.site.write("courses/c/course.yaml", "minimumTranslated: 101\n")
    assert [item.code for item in lesson.site.problems()] == ["bad-value"]


def test_each_passage_has_its_language_and_the_notices_are_true(lesson):
    translate(lesson, MOST)
    page = built(lesson.site)
    assert notices(page) == ["partial"]
    assert is_listed(lesson.site)
    for words in ("Water", "Boil fresh", "Fill it", "Mind the steam", "Green", "Be patient"):
        assert spoken(page, words) == {("en", "ltr")}, words
    for words in set(MOST.values()):
        assert spoken(page, words) == {("ar", "rtl")}, words
    assert page.select_one(".prose img")["lang"] == "en"
    assert page.select_one(".prose table")["dir"] == "ltr"
    assert not page.select_one(".prose ul").has_attr("dir")

    translate(lesson, {"Fill it": "املأها"})
    lesson.edit("en/a.md", "clean kettle", "large kettle")
    page = built(lesson.site)
    assert notices(page) == ["partial"]
    assert spoken(page, "clean kettle") == {("en", "ltr")}
    lesson.edit("en/a.md", "made of leaves", "made of buds")
    assert notices(built(lesson.site)) == ["partial", "outdated"]


def test_a_copy_made_by_hand_falls_back_until_it_is_accepted(lesson):
    lesson.site.lesson("ar/a.md", LESSON, title="الشاي")
    assert notices(built(lesson.site)) == ["fallback"]
    lesson.succeed("accept")
    page = built(lesson.site)
    assert notices(page) == []
    assert spoken(page, "Boil fresh") == {("en", "ltr")}


def test_names_quotations_and_variants_are_not_taken_for_untranslated(i18n):
    shared = """
## Python

- [The Art of Computer Programming](https://example.org/)

<p lang="fr">Je pense donc je suis ici.</p>

`print(a, b, c, d)`
"""
    i18n.site.lesson("en/a.md", f"This is the first paragraph.\n{shared}")
    i18n.site.lesson("en-GB/a.md", f"This is the first paragraph.\n{shared}")
    i18n.site.lesson("de/a.md", f"Das ist der erste Absatz.\n{shared}")
    i18n.site.write("courses/c/course.yaml", "source: en\n")
    for path in ("de/a", "en-gb/a"):
        page = built(i18n.site, path)
        assert notices(page) == []
        assert not page.select("[data-lesson-body] [lang=en]")


def test_the_glossary_and_the_assessment_that_changed_have_the_notice(i18n):
    site = i18n.site
    site.write("courses/c/course.yaml", "sections: [{id: s, title: S, lessons: [a]}]\n")
    for lang, word in (("en", "Leaf"), ("bg", "Лист")):
        site.lesson(f"{lang}/a.md")
        site.write(f"courses/c/{lang}/_glossary.yaml", f"- {{id: t, term: {word}, definition: D}}")
        quiz = f"[{{q: {word} NAME, options: [A, B], answer: 0}}]"
        site.write(
            f"courses/c/{lang}/_assessments.yaml",
            f"checkpoints: {{s: {quiz.replace('NAME', 'one')}}}\nfinal: {quiz}\n",
        )
    site.accept()
    assert notices(built(site, "bg/-/glossary")) == []
    i18n.edit("en/_glossary.yaml", "definition: D", "definition: E")
    i18n.edit("en/_assessments.yaml", "one", "two")
    link = built(site, "bg/-/glossary").select_one("[data-notice=outdated] a")
    assert link["href"].endswith("/en/c/-/glossary/")
    assert notices(site.page("bg/-/checkpoint/s")) == ["outdated"]
    assert notices(site.page("bg/-/final")) == []
