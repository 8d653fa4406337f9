"""Mixed-direction text, judged by where the browser draws each glyph."""

import pytest
from harness import SiteFolder, hosted

# The element's characters from left to right, as drawn.
AS_DRAWN = """(element) => {
  const glyphs = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    [...walker.currentNode.data].forEach((character, index) => {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      const box = range.getBoundingClientRect();
      if (box.width) glyphs.push([box.left + box.width / 2, character]);
    });
  }
  return glyphs.sort((a, b) => a[0] - b[0]).map((glyph) => glyph[1]).join("");
}"""

# Each line, and its left-to-right parts from the left. A sentence's full stop is leftmost.
LINES = [
    ("اقرأ `cv_results_` ثم استدع `fit()`.", [".fit()", "cv_results_"]),
    ("تعلم C++ و C# و .NET ثم best_params_ اليوم.", [".", "best_params_", ".NET", "C#", "C++"]),
    ("عند -918 و +508", ["+508", "-918"]),
    ("GridSearchCV يجرب القيم.", [".", "GridSearchCV"]),
]
DRAWING = '<svg viewBox="0 0 200 40"><text x="5" y="20">alpha</text></svg>'


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("direction"))
    lines = [line for line, _ in LINES]
    quiz = [{"q": "أيها؟", "options": [{"text": line, "why": line} for line in lines], "answer": 0}]
    body = "".join(f"## {line}\n\n{line}\n\n" for line in lines)
    site.lesson("ar/lines.md", body, title="تعلم C++", quiz=quiz, takeaways=lines)
    site.lesson("fa/lines.md", "وزن -0.5 است")
    for lang in ("en", "ar"):
        site.lesson(f"{lang}/figure.md", DRAWING)
    assert site.build().ok
    with hosted(site.output) as address:
        yield address


def latin_parts(element):
    drawn = element.evaluate(AS_DRAWN)
    return "".join(character if character.isascii() else " " for character in drawn).split()


def test_code_names_and_numbers_read_as_typed_wherever_they_appear(page, url):
    page.set_viewport_size({"width": 1100, "height": 800})  # no line wraps
    page.goto(f"{url}ar/c/lines/")
    for place in ("h1", "[data-entry=lines]"):
        assert latin_parts(page.locator(place)) == ["C++"], place
    page.click("[data-toc] summary")
    page.check("[data-quiz] input[value='0']")
    page.click("[data-action=check]")
    places = [
        "[data-lesson-body] p",
        "[data-lesson-body] h2",
        "[data-toc] ul:first-of-type a",
        ".takeaways li",
    ]
    for place in [*places, "[data-quiz] label", "[data-quiz] [data-why]"]:
        found = [latin_parts(element) for element in page.locator(place).all()]
        assert found == [parts for _, parts in LINES], place


def test_sign_stays_left_of_its_digits_in_persian(page, url):
    page.goto(f"{url}fa/c/lines/")
    assert latin_parts(page.locator("[data-lesson-body] p")) == ["-0.5"]


def test_drawing_has_the_same_geometry_in_both_directions(page, url):
    def label_box(lang):
        page.goto(f"{url}{lang}/c/figure/")
        drawing, label = (
            page.locator("main svg").bounding_box(),
            page.locator("main svg text").bounding_box(),
        )
        return label["x"] - drawing["x"], label["width"], drawing["width"]

    assert label_box("ar") == pytest.approx(label_box("en"), abs=1)


def test_fallback_lesson_reads_from_the_left_in_a_right_to_left_interface(page, gallery_url):
    page.goto(f"{gallery_url}ar/c/english-only/")
    assert page.locator("[data-notice=fallback]").is_visible()
    for place in (
        "h1",
        ".lead",
        "[data-lesson-body] p",
        ".takeaways li",
        "legend",
        "label >> nth=0",
    ):
        assert page.locator(place).evaluate(AS_DRAWN) == page.locator(place).text_content(), place
    assert (
        page.locator("#cg-outline").bounding_box()["x"] > page.locator("main").bounding_box()["x"]
    )
    assert page.locator("[data-action=check]").evaluate(
        "button => button.matches(':lang(ar):dir(rtl)')"
    )


def test_each_script_gets_its_own_typography(site, host, page):
    for lang in ("en", "ar", "ur", "zh", "hi", "am", "bg"):
        site.lesson(f"{lang}/a.md", '*one* <span lang="en">*two*</span>')
    assert site.build().ok
    address = host(site.output)

    def style(selector, name):
        return page.locator(selector).first.evaluate(
            "(element, name) => getComputedStyle(element)[name]", name
        )

    leading = {}
    for lang in ("en", "ar", "ur", "zh", "hi", "am", "bg"):
        page.goto(f"{address}{lang}/c/a/")
        has_italics = lang in ("en", "bg")
        assert (style(".prose em", "fontStyle") == "italic") == has_italics, lang
        assert (style("h1", "letterSpacing") != "normal") == has_italics, lang
        assert (style(".eyebrow", "letterSpacing") != "normal") == has_italics, lang
        assert (style(".prose em", "fontWeight") == "600") == (lang in ("ar", "ur", "hi", "am")), (
            lang
        )
        assert (style(".prose em", "textEmphasisStyle") != "none") == (lang == "zh"), lang
        assert style(".prose [lang=en] em", "fontStyle") == "italic", lang
        leading[lang] = float(style(".prose p", "lineHeight").removesuffix("px"))
    assert leading["en"] < leading["zh"] < leading["ar"] < leading["ur"]


def test_a_footnote_follows_the_full_stop_after_a_latin_word(site, host, page):
    site.lesson("ar/a.md", "نستخدم NumPy.[^a] ثم نكمل.\n\n[^a]: حاشية.")
    assert site.build().ok
    page.goto(f"{host(site.output)}ar/c/a/")
    assert "1.NumPy" in page.locator("[data-lesson-body] > p").first.evaluate(AS_DRAWN)
