from datetime import datetime

import pytest
from harness import axe_violations
from learner.classroom import PREFIX, Learner, in_both_directions, numbers
from playwright.sync_api import expect

ALPHABETICAL = {
    "en": ["apple", "Éclair", "Level 2", "Level 10", "Zebra"],
    "sv": ["apa", "zon", "år", "äpple", "öga"],
    "tr": ["cuma", "çay", "ırmak", "ilaç", "İz", "oyun", "ödev"],
    "bg": ["алфа", "Дърво", "иск", "йод", "ъгъл", "ядро", "Ridge"],
    "ar": ["أساس", "باب", "تَعلّم", "تفاح", "شجرة", "Lasso"],
    "zh": ["参数", "过拟合", "决策树", "岭回归", "验证集"],
}


def test_terms_are_in_each_languages_own_order(site, host, page):
    for lang, terms in ALPHABETICAL.items():
        site.lesson(f"{lang}/a.md")
        glossary = [
            {"id": f"t{index}", "term": term, "definition": "D"} for index, term in enumerate(terms)
        ]
        site.write(f"courses/c/{lang}/_glossary.yaml", glossary[::-1])
    assert site.build().ok
    assert [term.text for term in site.page("en/-/glossary").select("dt")] == ALPHABETICAL[
        "en"
    ]  # with no script
    url = host(site.output)
    for lang, terms in ALPHABETICAL.items():
        page.goto(f"{url}{lang}/c/-/glossary/")
        expect(page.locator("dt")).to_have_text(terms)


def test_a_language_with_no_glossary_gets_the_sources(site):
    site.lesson("en/a.md")
    site.lesson("ar/a.md", title="درس")
    site.write(
        "courses/c/en/_glossary.yaml",
        [{"id": "t", "term": "List<T>", "definition": "*D*", "lesson": "a"}],
    )
    site.write("coursegen.yaml", {"baseUrl": "https://example.org/"})
    assert site.problems() == []
    page = site.page("ar/-/glossary")
    assert page.select_one("[data-notice=fallback]")
    assert (page.html["dir"], page.dl["dir"], page.dl["lang"]) == ("rtl", "ltr", "en")
    assert (page.dt.text, page.dd.em.text, page.dl.a.text) == ("List<T>", "D", "درس")
    assert page.select_one("link[rel=canonical]")["href"] == "https://example.org/en/c/-/glossary/"


@in_both_directions
def test_a_term_link_leads_to_its_definition(learner):
    page = learner.open("c/one/").page
    page.locator("[data-lesson-body] a").click()
    expect(page.locator(":target dt")).to_have_text({"en": "Zebra", "ar": "حمار"}[learner.lang])
    assert axe_violations(page) == []


def recall(learner: Learner, action):
    """Returns the id of the term that was asked."""
    card = learner.page.locator("[data-term]:visible")
    term = card.get_attribute("data-term")
    expect(card.locator("[data-definition]")).to_be_hidden()
    learner.button("show").click()
    expect(card.locator("[data-definition]")).to_be_focused()
    learner.button(action).click()
    return term


@in_both_directions
def test_flashcards_come_from_finished_lessons_at_growing_intervals(learner):
    page = learner.page

    def cards_on(day):
        page.clock.set_fixed_time(datetime(2030, 3, day, 12))
        learner.open("c/-/flashcards/")
        if not learner.button("show").is_visible():
            return 0
        status = page.locator("[data-status]")
        return {"بقيت بطاقة واحدة": 1, "بقيت بطاقتان": 2}.get(status.text_content()) or numbers(
            status
        )[0]

    assert cards_on(1) == 0
    learner.finish("one")
    assert cards_on(1) == 2
    assert axe_violations(page) == []
    assert [recall(learner, action) for action in ("again", "knew", "knew")] == [
        "apple",
        "zebra",
        "apple",
    ]
    assert (cards_on(1), cards_on(2)) == (0, 2)
    assert [recall(learner, action) for action in ("knew", "again", "knew")] == [
        "apple",
        "zebra",
        "zebra",
    ]
    assert (cards_on(5), cards_on(4), cards_on(2)) == (2, 1, 0)

    before = learner.stored()
    learner.button("practise").click()
    assert {recall(learner, "knew") for _ in range(3)} == {"apple", "moon", "zebra"}
    assert learner.stored() == before
    assert page.errors == []


@pytest.mark.parametrize("width", [360, 1280])
@in_both_directions
def test_a_double_tap_shows_the_definition_and_grades_nothing(learner, width):
    learner.page.set_viewport_size({"width": width, "height": 640})
    learner.finish("one")
    before = learner.open("c/-/flashcards/").stored()
    box = learner.button("show").bounding_box()
    for _ in range(2):
        learner.page.mouse.click(box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.8)
    expect(learner.page.locator("[data-definition]:visible")).to_have_count(1)
    assert learner.stored() == before


def test_a_card_known_in_two_tabs_moves_up_once(learner):
    learner.finish("one")
    other = learner.open("c/-/flashcards/").in_new_tab().open("c/-/flashcards/")
    assert [recall(learner, "knew"), recall(learner, "knew")] == ["apple", "zebra"]
    other.page.wait_for_function("key => localStorage[key]", arg=f"{PREFIX}card:c/zebra")
    assert recall(other, "knew") == "apple"
    assert other.value("card:c/apple")["box"] == 1
    expect(other.page.locator("[data-status]")).to_contain_text("All done")


def test_a_term_that_a_translation_lacks_falls_back_with_a_notice(site, host, page):
    notice = "لم يُترجم هذا المصطلح بعد."
    copied = {"id": "moon", "term": "Moon", "definition": "It circles us."}
    english = [
        {"id": "apple", "term": "Apple", "definition": "A fruit."},
        {"id": "zebra", "term": "Zebra", "definition": "Striped. See [the lesson](lesson:a)."},
        copied,
    ]
    site.write("coursegen.yaml", "languages: [en, ar]")
    site.write("courses/c/en/_glossary.yaml", english)
    arabic = [{"id": "apple", "term": "تفاح", "definition": "فاكهة."}, copied]
    site.write("courses/c/ar/_glossary.yaml", arabic)
    for lang in ("en", "ar"):
        site.lesson(f"{lang}/a.md", "[z](term:zebra)")
    assert site.problems() == []
    for name in ("glossary", "flashcards", "print"):
        notices = site.page(f"ar/-/{name}").select("[data-notice=fallback]")
        assert [(each.text, each["lang"]) for each in notices] == [(notice, "ar")] * 2
        assert {(each.parent["lang"], each.parent["dir"]) for each in notices} == {("en", "ltr")}
        assert site.page(f"en/-/{name}").select("[data-notice=fallback]") == []
    cards = site.page("ar/-/flashcards").select("[data-term]")
    assert {card["data-term"] for card in cards} == {"apple", "moon", "zebra"}

    url = host(site.output)
    page.goto(f"{url}ar/c/a/")
    page.click("a.term")
    expect(page).to_have_url(f"{url}ar/c/-/glossary/#zebra")
    assert page.locator(":target a").evaluate("link => link.href") == f"{url}ar/c/a/"
    assert axe_violations(page) == []
    page.goto(f"{url}ar/search/?q=striped")
    expect(page.locator(".search-result")).to_contain_text(notice)
    expect(page.locator(".search-excerpt")).to_have_attribute("lang", "en")
