from playwright.sync_api import expect
from practice.lab import PYTHON


def test_highlighting_indentation_undo_and_a_way_out(learn):
    learner = learn("ar/python")
    area, keyboard = learner.area(), learner.page.keyboard
    learner.type("if x:")
    keyboard.press("Enter")
    keyboard.press("Tab")
    expect(area).to_have_value("if x:\n        ")
    expect(learner.box.locator(".editor .token.keyword")).to_have_text("if")
    expect(area).to_have_css("direction", "ltr")
    keyboard.press("Control+z")
    undone = area.input_value()
    assert len(undone) < len("if x:\n        ")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(learner.box.locator("[data-action=run]")).to_be_focused()
    learner.page.reload()
    expect(area).to_have_value(undone)


def test_code_follows_the_learner_across_languages_and_reset_can_be_undone(learn, lab_url):
    learner = learn("en/python")
    learner.type("mine = '</textarea>'")
    learner.page.goto(f"{lab_url}ar/c/python/")
    expect(learner.area()).to_have_value("mine = '</textarea>'")
    expect(learner.box.locator("[data-check=value]")).to_contain_text("المجموع صحيح")
    learner.press("reset")
    expect(learner.area()).to_have_value(PYTHON["starter"])
    learner.area().focus()
    expect(learner.area()).to_have_class("pce-textarea")
    learner.press("undo")
    learner.page.reload()
    expect(learner.area()).to_have_value("mine = '</textarea>'")


def test_saved_code_does_not_run_until_asked(learn):
    learner = learn("en/dom")
    learner.type("console.log('ran')")
    learner.page.clock.install()
    learner.page.reload()
    learner.page.requests.clear()
    learner.area().focus()
    expect(learner.area()).to_have_class("pce-textarea")
    learner.page.clock.fast_forward("01:00")  # fires any timer that would start the live preview
    # A run first asks for acorn, and would have done so before this later request.
    with learner.page.expect_response("**/?later"):
        learner.page.evaluate("void fetch('?later')")
    assert not any("acorn" in url for url in learner.page.requests)
    learner.page.keyboard.press("Control+Enter")
    assert learner.finish() == "ran"
    assert any("acorn" in url for url in learner.page.requests)


def test_hints_open_one_at_a_time_even_without_scripts(learn):
    box = learn("en/python", java_script_enabled=False).box
    assert box.locator("button:visible").count() == 0
    expect(box.locator("[data-hint] > summary:visible")).to_have_count(1)
    box.locator("[data-hint] > summary").first.click()
    expect(box.get_by_text("First hint.")).to_be_visible()
    expect(box.get_by_text("Second hint.")).to_be_hidden()
    box.locator("[data-solution] > summary").click()
    expect(box.get_by_text("Because it adds up.")).to_be_visible()


def test_newer_work_ends_the_offer_to_undo_a_reset(learn):
    learner = learn("en/js")
    learner.type("old")
    learner.press("reset")
    expect(learner.box.locator("[data-action=undo]")).to_be_visible()
    learner.type("new")
    expect(learner.box.locator("[data-action=undo]")).to_be_hidden()


def test_a_run_from_the_top_of_a_long_program_shows_its_result(learn):
    learner = learn("en/js", viewport={"width": 360, "height": 500})
    learner.type("console.log('done')" + "\n" * 30)
    learner.page.keyboard.press("Control+Home")
    learner.page.keyboard.press("Control+Enter")
    assert learner.finish() == "done"
    expect(learner.output).to_be_in_viewport(ratio=1)
    expect(learner.status).to_be_in_viewport(ratio=1)
