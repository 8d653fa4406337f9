"""Each kind of question as a learner meets it: in a lesson, in an assessment and on paper."""

import pytest
from harness import SiteFolder, axe_violations, hosted
from playwright.sync_api import expect
from questions.each_kind import ARABIC, ENGLISH

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
RIGHT = {
    "en": {
        "marked": ["Neon"],
        "number": ["2.54 g"],
        "matching": ["Acid", "Base", "Acid", "<salt>"],
        "cloze": ["100", "Vapour"],
        "order": ENGLISH[-1]["steps"],
    },
    "ar": {
        "marked": ["النيون"],
        "number": ["٢٫٥ غ"],
        "matching": ["حمض", "قاعدة", "حمض", "ملح"],
        "cloze": ["بخارا", "١٠٠"],
        "order": ARABIC[-1]["steps"],
    },
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("kinds"))
    for lang, quiz in (("en", ENGLISH), ("ar", ARABIC)):
        site.lesson(f"{lang}/a.md", quiz=quiz)
        site.write(f"courses/c/{lang}/_assessments.json", {"final": quiz})
    site.accept()
    assert site.problems() == []
    with hosted(site.output) as address:
        yield address


def question(page, name):
    return page.locator(f"fieldset[data-question={name}]")


def arrange(box, texts, press):
    """Brings each text up to its place."""
    for place, text in enumerate(texts):
        found = box.locator("[data-item] > div").all_inner_texts().index(text, place)
        for position in range(found, place, -1):
            press(box.locator("[data-action=up]").nth(position))
            expect(box.locator("[data-item] > div").nth(position - 1)).to_have_text(text)


def answer(page, name, given, press=lambda button: button.press("Enter")):
    box = question(page, name)
    if name == "order":
        arrange(box, given, press)
    elif name == "marked":
        box.get_by_label(given[0]).check()
    elif name == "matching":
        for menu, label in zip(box.get_by_role("combobox").all(), given, strict=False):
            menu.select_option(label=label)
    else:
        for field, text in zip(box.get_by_role("textbox").all(), given, strict=True):
            field.fill(text)
    press(box.locator("[data-action=check]"))
    return box


def test_by_keyboard_with_points_and_after_a_reload(page, url):
    page.goto(f"{url}en/c/a/")
    for name, given, said in (
        ("number", ["2.5 kg"], "Type just a number."),
        ("matching", ["Acid", "Acid"], "Right so far: 1 of 4."),
        ("cloze", ["100", "ice"], "Right so far: 1 of 2."),
    ):
        expect(answer(page, name, given).get_by_role("status")).to_have_text(said)
    expect(page.get_by_role("combobox", name="Soap")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_text("Think of taste.")).to_be_hidden()
    page.get_by_text("Hint").press("Enter")
    expect(page.get_by_text("Think of taste.")).to_be_visible()
    for name in ("number", "order"):
        expect(answer(page, name, RIGHT["en"][name])).to_have_attribute("data-state", "correct")

    page.reload()
    expect(page.locator("[data-question][data-state=correct]")).to_have_count(2)
    expect(page.locator("[data-question][data-state=incorrect]")).to_have_count(2)
    expect(page.locator("[data-item] > div")).to_have_text(RIGHT["en"]["order"])
    expect(page.locator("option:checked")).to_have_text(["Acid", "Acid", "Choose…", "Choose…"])
    expect(page.get_by_label("Blank 2")).to_have_value("ice")
    expect(page.locator("[data-score]")).to_have_text("Points: 5 of 8")
    expect(page.locator("[data-entry=a] [data-mark=score]")).to_have_text("5/8")

    question(page, "order").locator("[data-action=down]").first.press("Space")
    expect(question(page, "order").get_by_role("status")).to_have_text("Position 2 of 4.")
    assert question(page, "order").get_attribute("data-state") is None
    assert page.errors == []


def test_by_touch_from_right_to_left(new_page, url):
    page = new_page(color_scheme="dark", **PHONE)
    page.goto(f"{url}ar/c/a/")
    question(page, "order").locator("[data-action=check]").tap()
    answer(page, "matching", ["حمض", "ملح"])
    expect(answer(page, "cloze", ["بخارا", "9"])).to_have_attribute("data-state", "incorrect")
    expect(page.locator("[data-question][data-state=incorrect]")).to_have_count(3)
    for summary in page.locator("[data-question] summary:visible").all():
        summary.tap()
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for name, given in RIGHT["ar"].items():
        box = answer(page, name, given, lambda button: button.tap())
        expect(box).to_have_attribute("data-state", "correct")
    expect(page.locator("[data-action=finish]")).to_have_attribute("aria-pressed", "true")


def test_points_decide_an_assessment(page, url):
    page.goto(f"{url}en/c/-/final/")
    mixed = page.locator("[data-item] > div").all_inner_texts()
    for name, given in (RIGHT["en"] | {"number": ["3"]}).items():
        expect(answer(page, name, given).locator("[data-action=check]")).to_be_hidden()
    # Four questions of five would have passed.
    expect(page.locator("[data-result] [data-status]")).to_have_text(
        "Not passed yet Points: 5 of 8"
    )
    page.reload()
    expect(page.locator("[data-question][data-state]")).to_have_count(5)
    assert page.locator("[data-question] :is(input, select, .step-button):enabled").count() == 0
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-item] > div")).to_have_text(mixed)
    expect(page.locator("option:checked")).to_have_text(["Choose…"] * 4)


def test_equal_lines_of_an_order_exercise_may_change_places(site, host, page):
    words = {"a": "`end`", "b": "`go`", "c": "`end`", "d": "`stop`"}
    site.lesson("en/b.md", exercise={"kind": "order", "items": list(words), "itemText": words})
    assert site.problems() == []
    page.goto(f"{host(site.output)}en/c/b/")
    for name in "dabc":
        for _ in range(3):
            page.locator(f"[data-item={name}] [data-action=up]").click()
        expect(page.locator("[data-item]").first).to_have_attribute("data-item", name)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-exercise]")).to_have_attribute("data-state", "pass")


def test_without_script_and_on_paper(new_page, url):
    keys = {
        "number": "2.5 g (±2%)",
        "matching": "Vinegar Acid Soap Base Lemon Acid Brine <salt>",
        "cloze": "At 100 °C water turns to steam.",
        "order": "Rinse Fill Rinse Dry",
    }
    page = new_page(java_script_enabled=False)
    page.goto(f"{url}en/c/a/")
    assert page.locator("button:visible").count() == 0
    for name, key in keys.items():
        shown = question(page, name).locator(".question-why")
        expect(shown).to_be_hidden()
        question(page, name).get_by_text("Show answer").click()
        expect(shown).to_have_text(f"Correct answer: {key}", use_inner_text=True)
        expect(shown).to_be_visible()

    page.goto(f"{url}en/c/-/print/")
    asked = " ".join(page.locator(".book-questions").first.inner_text().split())
    answers = " ".join(page.locator(".book-answers").first.inner_text().split())
    assert [key for key in keys.values() if key in asked or key not in answers] == []
    assert "At °C water turns to ." in asked
    assert "Points: 3" in asked
