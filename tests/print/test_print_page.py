"""A whole course on one page."""

import re
from urllib.parse import unquote

import pytest
from harness import axe_violations

COURSES = [("en", "web-and-data"), ("en", "ml-crash-course"), ("ar", "ml-crash-course")]
WIDER_THAN_PAPER = """[...document.querySelectorAll("main, main :is(pre, .table-wrap, figure)")]
    .filter(element => element.scrollWidth > element.clientWidth + 1).map(element => element.outerHTML.slice(0, 99))"""


@pytest.mark.parametrize(("lang", "course"), COURSES)
def test_a_course_prints_with_a_page_for_each_lesson_and_nothing_cut_off(
    new_page, example_url, lang, course
):
    page = new_page(viewport={"width": 660, "height": 900}, color_scheme="dark")
    page.goto(f"{example_url}{lang}/{course}/-/print/")
    ids = page.eval_on_selector_all("[id]", "all => all.map(element => element.id)")
    links = page.eval_on_selector_all("a[href^='#']", "all => all.map(link => link.hash.slice(1))")
    assert len(ids) == len(set(ids))
    assert links and {unquote(link) for link in links} <= set(ids)
    assert page.locator("article").last.get_attribute("id") == "cg-answers"
    assert axe_violations(page) == []
    page.emulate_media(media="print")
    assert page.locator("button:visible, textarea:visible").count() == 0
    assert page.evaluate(WIDER_THAN_PAPER) == []
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert (
        len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) > page.locator("article").count()
    )
    assert page.errors == []


def test_every_answer_is_at_the_end_and_only_there(site):
    quiz = [
        {
            "q": "Last?",
            "options": [{"text": "Wrong"}, {"text": "Right", "why": "KEY1"}],
            "answer": 1,
        },
        {"id": "placed", "q": "First?", "accept": ["KEY2"]},
    ]
    exercise = {
        "kind": "python",
        "prompt": "Name it.",
        "starter": "name = None",
        "solution": "name = 'KEY3'",
        "explanation": "KEY4",
        "checks": [{"id": "a", "test": "name"}],
        "checkLabels": {"a": "Named"},
    }
    body = ":::quiz placed\n:::\n\n:::solution\n<details><summary>More</summary>x</details>\n\nKEY5\n:::\n\nAfterwards."
    site.lesson("en/a.md", body, quiz=quiz, exercise=exercise)
    site.write("courses/c/en/_assessments.yaml", {"final": [{"q": "Final?", "accept": ["KEY6"]}]})
    assert site.problems() == []
    page = site.page("en/-/print")
    answers = page.select_one("#cg-answers").extract()
    assert re.findall(r"KEY\d", answers.text) == ["KEY5", "KEY2", "KEY1", "KEY3", "KEY4", "KEY6"]
    assert "Wrong" not in answers.text
    assert "KEY" not in str(page)
    assert all(text in page.text for text in ("name = None", "Afterwards.", "Wrong", "Right"))
    numbered = [
        (questions["start"], questions.div.text) for questions in page.select(".book-questions")
    ]
    assert numbered == [("1", "First?"), ("2", "Last?"), ("1", "Final?")]


def test_links_within_the_course_stay_in_the_page_and_fallbacks_keep_their_direction(site):
    site.lesson("en/a.md", "## Part\n\nEnglish.")
    site.lesson("en/b.md", "## Part")
    site.lesson("ar/b.md", "## Part\n\n[درس](a.md#part) [دورة](course:c)")
    assert site.problems() == []
    page = site.page("ar/-/print")
    inside, outside = (link["href"] for link in page.select(".prose a"))
    assert page.find(id=inside[1:]).find_parent(dir=True)["dir"] == "ltr"
    assert outside == "../../../../ar/c/"
    assert page.select_one("#cg-answers") is None


def test_shuffled_options_do_not_give_the_answer_away_by_their_order(site):
    options = [{"text": text} for text in ("right", "b", "c", "d")]
    site.lesson(
        "en/a.md",
        quiz=[{"q": f"{n}?", "options": options, "answer": 0, "shuffle": True} for n in range(12)],
    )
    assert site.problems() == []
    assert len({choices.li.text for choices in site.page("en/-/print").select(".book-choices")}) > 1
