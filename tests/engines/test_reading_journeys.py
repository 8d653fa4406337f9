"""Reading and finding one's way, which must work down to the oldest browser."""

import pytest
from selenium.webdriver.support.select import Select

pytestmark = pytest.mark.floor


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def test_a_lesson_is_read_on_a_phone(visit, elements, pace):
    reader = visit(elements, pace)
    reader.open_on_phone("ar/c/elements/")
    assert not reader.shown("#cg-outline")
    assert reader.script(
        "const root = document.documentElement; return root.scrollWidth <= root.clientWidth"
    )
    reader.click("[role=tab]", "ويندوز")
    reader.find("[role=tab][aria-selected=true]", "ويندوز")
    reader.find("[role=tabpanel]", "PowerShell")

    reader.click(".menu-button")
    reader.find("#cg-outline")
    reader.press("ESCAPE")
    reader.wait_until_gone("#cg-outline")
    reader.click(".menu-button")
    reader.click("#cg-outline [data-entry=questions]")
    reader.find("h1", "كل أنواع الأسئلة")

    reader.click("[data-menu] summary")
    reader.click("[data-menu] a[hreflang=en]")
    reader.find("html[lang=en] [data-quiz]")


def test_a_wide_screen_has_the_outline_beside_the_lesson(visit, elements):
    reader = visit(elements)
    reader.open("en/c/elements/")
    assert not overlap(reader.box("#cg-outline"), reader.box("main"))
    assert reader.box("h1")["top"] < 300
    assert not reader.shown(".menu-button")


def test_figures_and_text_follow_the_colour_scheme(visit, elements):
    reader = visit(elements)
    reader.open("en/c/elements/")
    assert reader.style("body", "background-color") == "rgb(252, 251, 247)"
    assert reader.style("figure svg text", "fill") == "rgb(29, 40, 41)"
    reader.click("[data-scheme-switch]")
    assert reader.style("body", "background-color") == "rgb(17, 24, 26)"
    assert reader.style("figure svg text", "fill") == "rgb(226, 232, 230)"


def test_a_sites_own_colours_follow_the_switch(visit, site):
    site.lesson("en/a.md", "[A link](https://example.org/)")
    site.write(
        "themes/default/css/site.css",
        ":root { --color-accent: light-dark(#7a2e8e, #dfa8ee); }\nmain { h1 { color: light-dark(red, blue) } }",
    )
    assert site.problems() == []
    reader = visit(site.output)
    reader.open("en/c/a/")

    def colours():
        return reader.style("[data-lesson-body] a", "color"), reader.style("h1", "color")

    assert colours() == ("rgb(122, 46, 142)", "rgb(255, 0, 0)")
    reader.click("[data-scheme-switch]")
    assert colours() == ("rgb(223, 168, 238)", "rgb(0, 0, 255)")


def test_a_quiz_is_answered_and_progress_is_kept(visit, school, pace):
    learner = visit(school.output, pace)
    learner.open("en/c/one/")
    learner.answer("a", "right")
    learner.answer("b", "wrong")
    learner.find("[data-question=a][data-state=correct]", "Correct!")
    learner.find("[data-question=b][data-state=incorrect]")
    learner.click("[data-action=finish]")
    learner.open("ar/c/")
    learner.find("[data-entry=one] [data-mark=score]", "1/2")
    learner.find("[data-entry=one] [data-mark=finished][role=img][aria-label]")


@pytest.mark.floor
def test_typed_answers_are_compared_in_their_language(visit, site):
    cloze = {"id": "word", "cloze": "Une {{œuvre}}."}
    site.lesson("fr/a.md", quiz=[cloze, {"id": "mass", "q": "Masse ?", "number": 2.5, "unit": "g"}])
    assert site.build().ok
    learner = visit(site.output)
    learner.open("fr/c/a/")
    for name, text in (("word", "Oeuvre"), ("mass", "2,5 g")):
        learner.type(f"[data-question={name}] input", text)
        learner.click(f"[data-question={name}] [data-action=check]")
        learner.find(f"[data-question={name}][data-state=correct]")


def test_pairs_are_matched_and_steps_are_ordered(visit, site):
    pairs = [{"left": "Vinegar", "right": "Acid"}, {"left": "Soap", "right": "Base"}]
    steps = {"id": "steps", "q": "In order.", "steps": ["Wash", "Dry"]}
    site.lesson("ar/a.md", quiz=[{"id": "pairs", "q": "Sort them.", "pairs": pairs}, steps])
    assert site.build().ok
    learner = visit(site.output)
    learner.open("ar/c/a/")
    for row, match in (("first", "Acid"), ("last", "Base")):
        Select(learner.find(f".pair:{row}-child select")).select_by_visible_text(match)
    learner.click("[data-question=pairs] [data-action=check]")
    learner.find("[data-question=pairs][data-state=correct]")
    learner.click("[data-question=steps] [data-action=check]")
    learner.find("[data-question=steps][data-state=incorrect]")
    learner.click("[data-question=steps] li:last-child [data-action=up]")
    learner.click("[data-question=steps] [data-action=check]")
    learner.find("[data-question=steps][data-state=correct]")


def test_search_leads_to_a_lesson(visit, elements, pace):
    reader = visit(elements, pace)
    reader.open("en/c/questions/")
    reader.click("[data-search]")
    reader.type("dialog input", "powershell")
    reader.click("[data-search-results][aria-busy=false] a[href*=elements]")
    reader.find("h1", "Every element of a lesson")
    reader.open("ar/search/?q=نصيحة")
    reader.find("[data-search-results][aria-busy=false] mark", "نصيحة")


def test_a_replaced_base_template_still_has_its_strings(visit, site, pace):
    site.lesson("bg/a.md", quiz=[{"id": "a", "q": "?", "options": ["да", "не"], "answer": 0}])
    site.write("themes/default/locales/bg.po", 'msgid "Correct!"\nmsgstr "Браво!"\n')
    site.write(
        "themes/default/templates/base.html",
        """<!doctype html><html lang="{{ lang.tag }}"><meta charset="utf-8">
        <script src='{{ theme }}js/main.js' type=module></script>
        {% block assets %}{% endblock %}{% block head %}{% endblock %}
        <body data-lang="{{ lang.code }}"><main>{% block main %}{% endblock %}</main>
        {% block scripts %}{% endblock %}""",
    )
    site.write("themes/default/templates/404.html", "Not here")
    assert site.problems() == []
    learner = visit(site.output, pace)
    learner.open("bg/c/a/")
    learner.answer("a", "да")
    learner.find("[data-question=a]", "Браво!")


def test_a_phone_shows_the_whole_site_name_and_first_line_of_code(visit, site):
    site.write("coursegen.yaml", {"title": "Отворено училище по програмиране"})
    for lang in ("bg", "en"):
        site.lesson(f"{lang}/a.md", f"```python\nprint({'1234567890' * 9})\n```")
    assert site.problems() == []
    reader = visit(site.output)
    reader.open_on_phone("bg/c/a/")
    name = reader.find(".brand span")
    assert name.get_property("scrollWidth") <= name.get_property("clientWidth")
    assert reader.box(".brand span")["bottom"] <= reader.box(".site-header")["bottom"]
    assert reader.box("[data-copy]")["bottom"] <= reader.box("pre code span")["top"]
