"""Questions, puzzles and assessments are as the learner left them, and never wrongly judged."""

import pytest
from harness import SiteFolder, axe_violations, hosted
from learner.classroom import PREFIX, Learner, numbers, question
from playwright.sync_api import expect

RIGHT_EARLIER, WRONG_EARLIER = "Your earlier answer was right.", "Your earlier answer was wrong."
CAPITAL = {"id": "capital", "q": "France?", "options": ["Rome", "Paris", "Oslo"], "answer": 1}
COLOUR = {"id": "colour", "q": "Sky?", "accept": ["blue"]}
PRIMES = {"id": "primes", "q": "Primes?", "options": ["2", "3", "4"], "answer": [0, 1]}
ARABIC = [
    {"id": "capital", "q": "فرنسا؟", "options": ["روما", "باريس", "أوسلو"]},
    {"id": "colour", "q": "السماء؟", "accept": ["أزرق"]},
    {"id": "primes", "q": "أولية؟", "options": ["ستة", "خمسة"], "answer": [1]},
]
PUZZLES = {
    "order": {"kind": "order", "items": ["one", "two"]},
    "spot-bug": {"kind": "spot-bug", "language": "python", "code": "a\nb\na\n", "bugLines": [3]},
    "fill": {
        "kind": "fill",
        "language": "python",
        "template": "{{0}}",
        "blanks": [{"answers": ["7"]}],
    },
}


def write_quiz(site, *questions):
    site.lesson("en/quiz.md", ":::quiz capital\n:::", quiz=list(questions))
    assert site.build().ok


@pytest.fixture(scope="module")
def quizzes_url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("quizzes"))
    site.lesson("ar/quiz.md", "نص.", title="درس", quiz=ARABIC)
    site.lesson("en/page.md", kind="page", quiz=[question("a"), question("b")])
    for name, puzzle in PUZZLES.items():
        site.lesson(f"en/{name}.md", exercise={"prompt": "Do it."} | puzzle)
    write_quiz(site, CAPITAL, COLOUR, PRIMES | {"shuffle": True})
    site.accept()
    assert site.build().ok
    with hosted(site.output) as url:
        yield url


@pytest.fixture
def reader(new_page, quizzes_url):
    return Learner(new_page(service_workers="block"), quizzes_url, "en").open("c/quiz/")


def fieldset(learner, name):
    return learner.page.locator(f"[data-question={name}]")


def give(learner, name, *labels, typed=None, check=True):
    for label in labels:
        fieldset(learner, name).get_by_label(label).check()
    if typed:
        fieldset(learner, name).get_by_role("textbox").fill(typed)
    if check:
        fieldset(learner, name).locator("[data-action=check]").click()


def expect_shown(learner, name, chosen, state):
    box = fieldset(learner, name)
    expect(box.locator("label:has(:checked)")).to_have_text(chosen)
    if state:
        expect(box).to_have_attribute("data-state", state)
    else:
        assert box.get_attribute("data-state") is None


def expect_note(learner, name, note):
    expect(fieldset(learner, name).locator("[data-verdict]")).to_have_text(note)
    expect_shown(learner, name, [], None)


def expect_score(learner, correct, total):
    """The page and the outline agree."""
    expect(learner.mark("quiz", "score")).to_have_text(f"{correct}/{total}")
    assert numbers(learner.page.locator("[data-score]")) == [correct, total]


def leave_and_go_back(learner):
    learner.open("c/").page.go_back()
    return learner


@pytest.mark.parametrize(
    "come_back",
    [
        lambda learner: learner.open("c/quiz/"),
        lambda learner: learner.in_new_tab().open("c/quiz/"),
        leave_and_go_back,
    ],
    ids=["again", "tab", "back"],
)
def test_answers_and_verdicts_are_as_they_were_left(reader, come_back):
    give(reader, "capital", "Oslo")
    give(reader, "colour", typed="Blue")
    give(reader, "primes", "3", check=False)
    returned = come_back(reader)
    expect_shown(returned, "capital", ["Oslo"], "incorrect")
    expect_shown(returned, "colour", [], "correct")
    expect_shown(returned, "primes", ["3"], None)
    expect(fieldset(returned, "colour").get_by_role("textbox")).to_have_value("Blue")
    expect_score(returned, 1, 3)
    assert reader.page.errors == []


def test_the_browsers_own_memory_of_a_form_does_not_undo_a_later_answer(reader):
    give(reader, "capital", "Oslo")
    give(reader.switch_to("ar"), "capital", "باريس")
    reader.page.go_back(wait_until="networkidle")
    expect_shown(reader, "capital", ["Paris"], "correct")


def test_a_page_from_the_back_forward_cache_catches_up(caching_page, quizzes_url):
    learner = Learner(caching_page, quizzes_url, "en").open("c/quiz/")
    give(learner, "capital", "Oslo")
    give(learner.switch_to("ar"), "capital", "باريس")
    learner.go_back_to_cached_page()
    learner.page.wait_for_function("() => document.querySelector('[data-state=correct] :checked')")


def test_a_lesson_has_one_score_which_trying_again_clears_in_every_tab(reader):
    other = reader.in_new_tab().open("c/quiz/")
    give(reader, "capital", "Rome")
    give(reader, "colour", typed="blue")
    give(reader, "primes", "2", "3")
    expect_score(reader, 2, 3)
    expect_shown(other, "capital", ["Rome"], "incorrect")
    expect_score(other, 2, 3)

    other.button("retry").click()
    for learner in (other, reader):
        expect(learner.page.locator("main :is([data-state], :checked)")).to_have_count(0)
        expect(learner.page.locator("[data-score]")).to_be_empty()
        expect(learner.mark("quiz", "score")).to_have_count(0)


def test_a_page_outside_progress_remembers_too(reader):
    reader.open("c/page/").answer("a")
    expect_shown(reader.open("c/page/"), "a", ["right"], "correct")
    assert numbers(reader.page.locator("[data-score]")) == [1, 2]
    expect(reader.mark("page", "score")).to_have_count(0)


def test_another_language_shows_only_what_it_would_judge_alike(reader):
    give(reader, "capital", "Paris")
    give(reader, "colour", typed="blue")
    give(reader, "primes", "3")  # wrong, but its position is the right one in Arabic
    reader.switch_to("ar")
    expect_shown(reader, "capital", ["باريس"], "correct")
    expect_note(reader, "colour", "كانت إجابتك السابقة صحيحة.")
    expect_note(reader, "primes", "كانت إجابتك السابقة خاطئة.")
    expect(fieldset(reader, "colour").get_by_role("textbox")).to_have_value("")
    assert reader.score("quiz") == [2, 3]
    assert axe_violations(reader.page) == []

    reader.switch_to("en")
    expect_shown(reader, "colour", [], "correct")
    expect_shown(reader, "primes", ["3"], "incorrect")


def test_an_edit_never_turns_an_answer_into_another(site, host, new_page):
    def edited(**changes):
        write_quiz(site, CAPITAL | changes, COLOUR)
        return learner.open("c/quiz/")

    write_quiz(site, CAPITAL, COLOUR)
    learner = Learner(new_page(service_workers="block"), host(site.output), "en").open("c/quiz/")
    give(learner, "capital", "Paris")
    expect_shown(
        edited(options=["Paris", "Rome", "Oslo"], answer=0), "capital", ["Paris"], "correct"
    )
    expect_note(edited(options=["Rome", "Lutetia", "Oslo"]), "capital", RIGHT_EARLIER)
    expect_score(learner, 1, 2)

    expect_shown(edited(q="Italy?", answer=0), "capital", ["Paris"], None)
    expect_score(learner, 0, 2)
    give(learner, "capital")
    expect_note(edited(options=["Rome", "Bern"], answer=1), "capital", WRONG_EARLIER)


def test_a_right_answer_outlasts_a_small_edit_of_a_question_with_no_id(site, host, new_page):
    truth = {"options": ["True", "False"], "answer": 0}
    lakes = {"q": "Which is the deepest lake?", "options": ["Baykal", "Erie"], "answer": 0}
    seas = {"q": "Which sea is saltier?", "options": ["Red", "Baltic"], "answer": 0}
    sky = {"q": "What colur is the sky?", "accept": ["blue"]}
    gas = {"cloze": "Boiling watter turns into {{steam}}."}
    sign = {"q": "Is it so that a < a + b for a positive b?"} | truth
    edits = [
        (lakes, {"options": ["Baikal", "Erie"]}, True),
        (seas, {"options": ["Baltic", "Red"], "answer": 1, "id": "seas"}, True),
        (sky, {"q": "What colour is the sky?", "accept": ["blue", "azure"]}, True),
        (gas, {"cloze": "Boiling water turns into {{steam}}."}, True),
        (sign, {"q": sign["q"].replace("<", ">"), "answer": 1}, False),
        ({"q": "Is 7 a prime number?"} | truth, {"q": "Is 5 a prime number?"}, False),
        ({"q": "Is iron a kind of metal?"} | truth, {"q": "Is zinc a kind of metal?"}, False),
    ]
    site.lesson("en/quiz.md", quiz=[before for before, _, _ in edits])
    assert site.build().ok
    learner = Learner(new_page(service_workers="block"), host(site.output), "en").open("c/quiz/")
    boxes = learner.page.locator("[data-question]").all()
    for box, typed in zip(boxes, ["", "", "blue", "steam", "", "", ""], strict=True):
        if typed:
            box.get_by_role("textbox").fill(typed)
        else:
            box.get_by_role("radio").first.check()
        box.locator("[data-action=check]").click()
        expect(box).to_have_attribute("data-state", "correct")

    site.lesson("en/quiz.md", quiz=[before | change for before, change, _ in edits])
    assert site.build().ok
    for _ in range(2):
        learner.open("c/quiz/")
        expect(learner.page.locator("[data-question][data-state=correct]")).to_have_count(4)
        assert [bool(box.get_attribute("data-state")) for box in boxes] == [
            kept for *_, kept in edits
        ]
        expect(learner.page.locator("[data-question] input:checked")).to_have_count(2)
        expect_score(learner, 4, 7)
    assert learner.value("first-answers:c/quiz")["seas"]["isRight"] is True
    assert learner.page.errors == []


def test_a_tab_from_before_an_edit_does_not_withdraw_a_newer_verdict(site, host, new_page):
    write_quiz(site, CAPITAL, COLOUR)
    stale = Learner(new_page(service_workers="block"), host(site.output), "en").open("c/quiz/")
    write_quiz(site, CAPITAL | {"q": "Italy?", "answer": 0}, COLOUR)
    fresh = stale.in_new_tab().open("c/quiz/")
    # So that the stale tab first looks at a checked answer.
    fieldset(fresh, "capital").get_by_label("Rome").evaluate("input => input.checked = true")
    give(fresh, "capital")
    expect_shown(stale, "capital", ["Rome"], None)
    assert stale.value("answers:c/quiz")["capital"]["isRight"] is True


def test_marks_without_their_answers_are_mentioned(learner):
    stored = {
        "quiz:c/one": '{"version":1,"at":1,"value":{"questions":["a","b"],"correct":["b"]}}',
        "solved:c/one": '{"version":1,"at":1,"value":true}',
        "answers:c/one": '{"version":1,"at":1,"value":{"a":{"given":7},"b":null}}',
        "puzzle:c/one": '{"version":1,"at":1,"value":{"given":[{}],"texts":3}}',
    }
    items = {PREFIX + key: item for key, item in stored.items()}
    learner.open("").page.evaluate("items => Object.assign(localStorage, items)", items)
    expect_note(learner.open("c/one/"), "b", RIGHT_EARLIER)
    assert numbers(learner.page.locator("[data-score]")) == learner.score("one") == [1, 2]
    expect(learner.page.get_by_text("You solved this exercise earlier.")).to_be_visible()
    assert learner.page.errors == []


@pytest.mark.parametrize(
    ("name", "solve"),
    [
        ("order", lambda box: box.locator("[data-action=down]").first.click()),
        ("spot-bug", lambda box: box.locator("input").last.check()),
        ("fill", lambda box: box.locator("input").fill("7")),
    ],
)
def test_a_puzzle_keeps_its_answer_and_then_its_verdict(reader, name, solve):
    box = reader.open(f"c/{name}/").page.locator("[data-exercise]")
    solve(box)
    reader.page.wait_for_function("key => localStorage[key]", arg=f"{PREFIX}puzzle:c/{name}")
    reader.open(f"c/{name}/").button("check").click()
    expect(box).to_have_attribute("data-state", "pass")
    reader.switch_to("ar")
    expect(box).to_have_attribute("data-state", "pass")


def test_a_half_done_assessment_goes_on_with_its_first_answers(learner):
    result = learner.open("c/-/final/").page.locator("[data-result]")
    learner.answer("w", "wrong")
    learner.answer("x")
    learner.switch_to("ar")
    expect_shown(learner, "w", ["wrong"], "incorrect")
    expect(fieldset(learner, "w").get_by_label("right").first).to_be_disabled()

    other = learner.in_new_tab("en").open("c/-/final/")
    expect(other.page.locator("[data-result] [data-status]")).to_have_text("2 of 4 answered")
    other.answer("y")
    expect(fieldset(learner, "y").get_by_label("wrong").first).to_be_disabled()
    learner.answer("z")
    expect(result).to_have_attribute("data-state", "passed")
    expect(other.page.locator("[data-best]")).to_have_text("Your best: 3 of 4")

    learner.open("c/-/final/").button("retry").click()
    expect(other.page.locator("main :is([data-state], :checked, :disabled)")).to_have_count(0)
