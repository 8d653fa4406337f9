import pytest
from playwright.sync_api import expect


@pytest.fixture
def quiz(page, gallery_url):
    page.goto(f"{gallery_url}en/c/questions/")
    expect(page.locator("[data-question=blocks] [data-action=check]")).to_be_visible()
    return page


def answer(page, name, *choices, typed=None):
    question = page.locator(f"[data-quiz] fieldset[data-question={name}]")
    for choice in choices:
        question.get_by_label(choice).click()
    if typed is not None:
        question.get_by_role("textbox").fill(typed)
    question.locator("button[data-action=check]").click()
    expect(question.get_by_role("status")).not_to_be_empty()
    return question


def explanations(question):
    return question.locator("[data-why]:visible").all_inner_texts()


def test_wrong_choice_is_explained_without_giving_the_answer_away(quiz):
    assert explanations(quiz) == []
    question = answer(quiz, "single", "Leek")
    assert question.get_attribute("data-state") == "incorrect"
    assert explanations(question) == ["A leek is a vegetable."]
    assert "Correct answer" not in question.inner_text()
    assert question.get_by_role("status").text_content() == "Not quite. A leek is a vegetable."

    question.get_by_label("Plum").check()
    assert question.get_attribute("data-state") is None
    assert answer(quiz, "single").get_attribute("data-state") == "correct"
    assert len(explanations(question)) == 3


def test_multiple_answers_must_match_exactly(quiz):
    states = [
        answer(quiz, "multiple", choice).get_attribute("data-state")
        for choice in ("Two", "Four", "Five")
    ]
    assert states == ["incorrect", "correct", "incorrect"]


def test_incomplete_choice_is_told_from_a_wrong_one(quiz):
    expect(answer(quiz, "multiple", "Two").get_by_role("status")).to_have_text(
        "There is more to choose."
    )
    expect(answer(quiz, "multiple", "Five").get_by_role("status")).to_have_text("Not quite.")


def test_typed_answers(quiz):
    typed = {
        "16": "incorrect",
        " ١٥ ": "correct",
        "１５": "correct",
        "IT'S <fifteen>": "correct",
        " ": None,
    }
    assert {
        text: answer(quiz, "typed", typed=text).get_attribute("data-state") for text in typed
    } == typed
    question = answer(quiz, "typed", typed="9")
    assert "15" not in question.inner_text()
    question.get_by_text("Show answer").click()
    assert "Correct answer: 15" in question.inner_text()
    question.get_by_role("textbox").fill("15")
    quiz.keyboard.press("Enter")
    assert question.get_attribute("data-state") == "correct"


def test_unanswered_question_is_not_graded(quiz):
    question = answer(quiz, "single")
    assert question.get_attribute("data-state") is None
    expect(question.get_by_role("status")).to_have_text("Give an answer first.")


def test_option_with_a_listing_is_chosen_by_clicking_its_text(quiz):
    quiz.get_by_text("This one:").click(force=True)
    assert answer(quiz, "blocks").get_attribute("data-state") == "correct"


def test_score_events_and_retry(quiz):
    quiz.evaluate(
        "heard = []; document.addEventListener('coursegen:answered', (event) => heard.push(event.detail))"
    )
    answer(quiz, "single", "Plum")
    expect(quiz.locator("[data-score]")).to_have_text("1 correct answer out of 5")
    answer(quiz, "multiple", "Three")
    answer(quiz, "typed", typed="15")
    expect(quiz.locator("[data-score]")).to_have_text("2 correct answers out of 5")
    heard = {event["id"]: event["correct"] for event in quiz.evaluate("heard")}
    assert heard == {"single": True, "multiple": False, "typed": True}

    quiz.click("[data-action=retry]")
    assert quiz.locator("[data-quiz] :is([data-state], :checked)").count() == 0
    expect(quiz.locator("[data-score]")).to_be_empty()
    expect(quiz.get_by_label("Leek")).to_be_focused()


def test_only_questions_that_ask_for_it_are_shuffled(page, gallery_url):
    page.add_init_script("Math.random = () => 0.99")
    page.goto(f"{gallery_url}en/c/questions/")
    expect(page.locator("[data-question=multiple] label")).to_have_text(
        ["Five", "Four", "Three", "Two"]
    )
    expect(page.locator("[data-question=single] label")).to_have_text(["Leek", "Plum", "Salt"])


def test_placed_question_is_shown_once_in_the_body(gallery):
    page = gallery.page("en/questions")
    assert len(page.select("[data-question=placed]")) == 1
    assert [item["data-question"] for item in page.select("[data-lesson-body] fieldset")] == [
        "placed"
    ]


def test_answers_can_be_read_without_script(new_page, gallery_url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{gallery_url}en/c/questions/")
    assert page.locator("button:visible").count() == 0
    question = page.locator("[data-question=single]")
    assert explanations(question) == []
    question.get_by_text("Show answer").click()
    assert len(explanations(question)) == 3
    assert "Plum" in question.locator("[data-option]", has_text="Correct answer").inner_text()
    expect(question.get_by_text("Correct answer")).to_be_visible()


def test_the_verdict_stays_in_view_as_explanations_open(site, host, new_page):
    options = [{"text": text, "why": "Because. " * 60} for text in ("Yes", "No")]
    site.lesson(
        "en/a.md", "Text.\n\n" * 30, quiz=[{"id": "q", "q": "So?", "options": options, "answer": 0}]
    )
    assert site.build().ok
    page = new_page(viewport={"width": 320, "height": 500})
    page.goto(f"{host(site.output)}en/c/a/")
    expect(answer(page, "q", "Yes").locator("[data-verdict]")).to_be_in_viewport(ratio=1)
