"""Lists, bare addresses, footnotes and titles."""

import pytest
from babel import Locale

from coursegen.content.directive import directives_of
from coursegen.translation.segmenting.markdown import segment_markdown


def test_lists_may_be_typed_in_any_digits(compile_many):
    persian, arabic, year, code = compile_many(
        [
            "گام‌ها:\n۱. اول ۲۰\n   ۱) درونی\n۲. دوم\n   ```\n   ۳. کد\n   ```",
            "٣. ثالث\n٤. رابع",
            "در سال\n۱۴۰۲. تمام",
            "    ۱. کد",
        ],
        "fa",
    )
    assert [item.contents[0].strip() for item in persian.body.select("li")] == [
        "اول ۲۰",
        "درونی",
        "دوم",
    ]
    assert persian.lesson.listings[0].code == "۳. کد"
    assert (arabic.body.ol["start"], len(arabic.body.select("li"))) == ("3", 2)
    assert not year.body.ol and not code.body.ol
    assert persian.problems == []


def test_items_and_definitions_are_messages_of_their_own():
    text = segment_markdown("۱. اول\n۲. دوم\n\nTerm\n: One\n\nOther\n: Two\n", directives_of(()))
    assert [each.text for each in text.segments] == ["اول", "دوم", "Term", "One", "Other", "Two"]
    assert text.shape.startswith("ll")
    filled = text.filled({0: "۳. a", 2: "b", 5: "c"}, {})
    assert filled == "۱. ۳\\. a\n۲. دوم\n\nb\n: One\n\nOther\n: c\n"


def test_lists_are_numbered_in_the_languages_digits(site, host, page):
    styles = {"latn": "decimal", "arab": "arabic-indic", "arabext": "persian", "beng": "bengali"}
    languages = ("fa", "ar", "ar-EG", "bn", "en")
    for lang in languages:
        site.lesson(f"{lang}/a.md", '1. a\n\ntext\n\n١. b\n\n<ol lang="en"><li>c</li></ol>')
    assert site.problems() == []
    url = host(site.output)
    for lang in languages:
        page.goto(f"{url}{lang.lower()}/c/a/")
        own = styles[Locale.parse(lang, sep="-").default_numbering_system]
        found = page.eval_on_selector_all(
            ".prose li", "all => all.map(item => getComputedStyle(item).listStyleType)"
        )
        assert found == [own, own.replace("decimal", "arabic-indic"), "decimal"], lang


def test_a_definition_list(compile_many):
    listed, distance = compile_many(["Mean\n: The *average*.\n: A sum.", "The way is\n~ 5 km."])
    assert [(each.name, each.text) for each in listed.body.dl.find_all(["dt", "dd"])] == [
        ("dt", "Mean"),
        ("dd", "The average."),
        ("dd", "A sum."),
    ]
    assert distance.body.p.text == "The way is\n~ 5 km."


def test_a_bare_address_is_a_link_that_ends_before_the_sentence_goes_on(compile_many):
    links = {
        "See https://a.org/x_y_z?q=1&r=2#s.": ["https://a.org/x_y_z?q=1&r=2#s"],
        "见https://a.org/x，然后http://b.org。": ["https://a.org/x", "http://b.org"],
        "见https://a.org了解（https://a.org/wiki/中文）": [
            "https://a.org",
            "https://a.org/wiki/中文",
        ],
        "انظر https://a.org/x، أو https://a.org/علم؟": ["https://a.org/x", "https://a.org/علم"],
        "(https://a.org/C_(b)), **https://b.org**": ["https://a.org/C_(b)", "https://b.org"],
        "[https://a.org](https://b.org) `https://c.org`": ["https://a.org"],
        '<a href="https://b.org">at https://a.org</a>': ["at https://a.org"],
        "Type https:// or https://{host}/ or xhttps://a.org": [],
    }
    for (typed, expected), found in zip(links.items(), compile_many(links), strict=True):
        assert [link.text for link in found.body.select("a[href]")] == expected, typed
        assert found.problems == []


def test_a_footnote_that_is_defined_twice_loses_nothing(site):
    site.lesson("en/a.md", "One.[^1]\n\n[^1]: First.\n\nTwo.[^1]\n\n[^1]: Second.")
    assert [(item.code, item.line) for item in site.problems()] == [("duplicate-anchor", 10)]
    assert site.page("en/a").select_one(".footnotes").text.split()[:2] == ["First.", "Second."]


@pytest.fixture
def outline(site):
    def outline(path):
        headings = site.page(path).select("h1, .prose :is(h2, h3, h4)")
        return [f"{heading.name} {heading.text.strip()}" for heading in headings]

    return outline


def test_a_page_has_one_h1(site, outline):
    site.lesson("en/a.md", "# Other\n\n## Part")
    site.lesson("en/b.md", "# Title\n\n# One\n\n## Part")
    assert site.problems() == []
    assert outline("en/a") == ["h1 Title", "h2 Other", "h2 Part"]
    assert outline("en/b") == ["h1 Title", "h2 One", "h3 Part"]


def test_a_leading_heading_of_any_level_is_the_title_of_a_lesson_with_none(site, outline):
    site.write("courses/c/en/a.md", "## Alone\n\n### Part")
    site.write("courses/c/de/a.md", "## Allein\n\n### Teil")
    site.write("courses/c/en/b.md", "## First\n\n## Second")
    site.lesson("en/c.md", "## Part")
    site.write("courses/c/de/c.md", "## Teil")
    assert site.problems() == []
    assert outline("en/a") == ["h1 Alone", "h3 Part"]
    assert outline("de/a") == ["h1 Allein", "h3 Teil"]
    assert outline("en/b") == ["h1 First", "h2 First", "h2 Second"]
    assert outline("de/c") == ["h1 Title", "h2 Teil"]
