import pytest
from harness import axe_violations
from playwright.sync_api import expect


def solves(learner):
    return learner.check() == {"answer"} and learner.is_solved


def test_order_by_keyboard(learn):
    learner = learn("en/order")
    assert not solves(learner)
    for name in ("three", "two", "one"):
        button = learner.box.locator(f"[data-item={name}] [data-action=up]")
        button.focus()
        for _ in range(2):
            learner.page.keyboard.press("Enter")
        expect(learner.status).to_have_text("Position 1 of 3.")
        expect(button).to_be_focused()
    assert solves(learner)


def test_spot_bug_by_touch_in_a_right_to_left_page(learn):
    learner = learn("ar/spot-bug", has_touch=True, viewport={"width": 360, "height": 700})
    learner.box.locator("[value='1'] ~ code").tap()
    assert not solves(learner)
    learner.box.locator("[value='2'] ~ code").tap()
    assert solves(learner)
    expect(learner.box.locator("[value='2'] ~ code")).to_have_css("direction", "ltr")


def test_fill_takes_any_case_and_any_digits(learn):
    learner = learn("en/fill")
    word, number = learner.box.locator("input").all()
    word.fill(" select ")
    number.fill("16")
    assert not solves(learner)
    expect(number).to_have_attribute("aria-invalid", "true")
    for digits in ("١٥", "１５"):
        number.fill(digits)
        assert solves(learner)


def test_choice_needs_exactly_the_right_set(learn):
    learner = learn("en/choice")
    learner.box.get_by_label("Option a").check()
    assert not solves(learner)
    expect(learner.box.get_by_text("Why a")).to_be_visible()
    expect(learner.box.get_by_text("Why c")).to_be_hidden()
    learner.box.get_by_label("Option b").check()
    learner.box.get_by_label("Option c").check()
    assert not solves(learner)
    learner.box.get_by_label("Option b").uncheck()
    assert solves(learner)


@pytest.mark.parametrize("lesson", ["ar/order", "en/spot-bug", "ar/fill", "en/choice", "ar/js"])
def test_a_wrong_answer_is_accessible_and_fits_a_phone(learn, lesson):
    scheme = "dark" if lesson.startswith("ar") else "light"
    learner = learn(lesson, viewport={"width": 340, "height": 700}, color_scheme=scheme)
    if lesson == "ar/js":
        learner.type("console.log('x')")
    elif lesson == "ar/fill":
        learner.box.locator("input").first.fill("x")
    elif lesson.startswith("en"):
        learner.box.locator("input").first.check()
    assert not solves(learner)
    assert axe_violations(learner.page) == []
    assert learner.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
