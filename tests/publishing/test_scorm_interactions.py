"""Each checked answer reaches the LMS as an interaction that SCORM 1.2 allows."""

import re

import pytest
from bs4 import BeautifulSoup
from learner.classroom import FILL
from playwright.sync_api import expect
from publishing.sittings import questions
from questions.each_kind import ENGLISH

# From the specification. scorm-again and Moodle take any text as a response.
DECIMAL = r"-?\d+(\.\d+)?"
FORMATS = {
    "choice": r"\{?[a-z0-9](,[a-z0-9])*\}?",
    "sequencing": r"[a-z0-9](,[a-z0-9])*",
    "matching": r"\{?[a-z0-9]\.[a-z0-9](,[a-z0-9]\.[a-z0-9])*\}?",
    "numeric": DECIMAL,
    "fill-in": r".+",
}
MORE_QUESTIONS = [
    {"id": "several", "q": "Où est $x^2$ ?", "options": ["A", "B", "C"], "answer": [0, 2]},
    {"id": "many", "q": "Many?", "options": [f"N{n}" for n in range(40)], "answer": 38},
    {"id": "typed", "q": "ما اسم H<sub>2</sub>O بالعربية؟", "accept": ["ماء", "水"], "points": 500},
    {"id": "huge", "q": "Atoms?", "number": "6.02e23", "tolerance": "1%"},
]
PUZZLES = [
    FILL | {"id": "fill"},
    {"id": "order", "kind": "order", "prompt": "Sort.", "items": ["x = 1", "y = x"]},
    {"id": "bug", "kind": "spot-bug", "prompt": "Find.", "code": "a\nb\nc", "bugLines": [2]},
    {
        "id": "pick",
        "kind": "choice",
        "prompt": "Pick.",
        "options": ["no", "yes"],
        "correct": ["yes"],
        "optionText": {"no": "No", "yes": "Yes"},
    },
]


def rows(session):
    """What scorm-again holds, once it has been held to the specification."""
    cmi = session.page.evaluate("JSON.parse(JSON.stringify(API.cmi))")
    found = []
    for row in cmi["interactions"].values():
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,255}", row["id"])
        patterns = [each["pattern"] for each in row["correct_responses"].values()]
        if row["result"]:
            for text in (row["student_response"], *patterns):
                assert re.fullmatch(FORMATS[row["type"]], text)
                assert len(text.encode("utf-16-le")) <= 2 * 255
            assert re.fullmatch(r"\d\d:\d\d:\d\d", row["time"])
            assert 0 <= float(row["weighting"]) <= 100
        found.append((row["id"], row["type"], row["student_response"], patterns, row["result"]))
    return found


def outcomes(session):
    return [(name, result) for name, *_, result in rows(session)]


def check(box, typed=(), chosen=()):
    for field, text in zip(box.locator("input[type=text]").all(), typed, strict=True):
        field.fill(text)
    for label in chosen:
        box.get_by_label(label, exact=True).check()
    box.locator("[data-action=check]").click()
    expect(box).to_have_attribute("data-state", re.compile("."))


def test_every_kind(empty, lms):
    shuffled = [question | {"shuffle": True} for question in MORE_QUESTIONS]
    empty.lesson("en/acids.md", title="Alpha", quiz=ENGLISH + shuffled, exercise=PUZZLES)
    lms.upload()
    session = lms.launch()
    session.open("Alpha")

    def question(name):
        return session.course.locator(f"[data-question={name}]")

    def puzzle(name):
        return session.course.locator(f"[data-exercise={name}]")

    check(question("marked"), chosen=["Iron"])
    check(question("number"), typed=["٢٫٥ g"])
    for menu, label in ((0, "Acid"), (1, "Acid"), (3, "<salt>")):
        question("matching").locator("select").nth(menu).select_option(label=label)
    check(question("matching"))
    check(question("cloze"), typed=["100", "vapour"])
    shown = question("order").locator("[data-item] > div").all_inner_texts()
    check(question("order"))
    check(question("several"), chosen=["C", "A"])
    check(question("many"), chosen=["N39"])
    check(question("typed"), typed=["ماء"])
    check(question("huge"), typed=["6e23"])
    check(puzzle("fill"), typed=["8"])
    check(puzzle("order"))
    check(puzzle("bug"), chosen=["2 b"])
    check(puzzle("pick"), chosen=["No"])
    check(question("number"), typed=["a lot"])
    check(question("typed"), typed=["😀" * 200])
    session.leave()

    key = BeautifulSoup((lms.folder / "package/questions.html").read_bytes(), "html.parser")
    legends = {
        item.code.text: {line.text.split(" ", 1)[1]: line.code.text for line in item.select("li")}
        for item in key.select(".item")
    }
    acid, base, salt = map(legends["Lesson1-acids_Q3_Sort-them"].get, ("Acid", "Base", "<salt>"))
    steps = ",".join(map(legends["Lesson1-acids_Q5_In-order"].get, shown))
    pairs = f"{{1.{acid},2.{base},3.{acid},4.{salt}}}"
    assert [(name.removeprefix("Lesson1-acids_"), *rest) for name, *rest in rows(session)] == [
        ("Q1_A-gas", "choice", "a", ["b"], "wrong"),
        ("Q2_Mass", "numeric", "2.5", ["2.5"], "correct"),
        ("Q3_Sort-them", "matching", f"1.{acid},2.{acid},4.{salt}", [pairs], "wrong"),
        ("Q4_At-C-water-turns-to", "fill-in", "100 | vapour", ["100 | steam"], "correct"),
        ("Q5_In-order", "sequencing", steps, ["a,b,a,c"], "wrong"),
        ("Q6_Ou-est-x-2", "choice", "a,c", ["{a,c}"], "correct"),
        ("Q7_Many", "fill-in", "40", ["39"], "wrong"),
        ("Q8", "fill-in", "ماء", ["ماء", "水"], "correct"),
        ("Q9_Atoms", "numeric", "6" + "0" * 23, ["602" + "0" * 21], "correct"),
        ("E1_Fill", "fill-in", "8", ["7"], "wrong"),
        ("E2_Sort", "sequencing", "b,a", ["a,b"], "wrong"),
        ("E3_Find", "choice", "2", ["2"], "correct"),
        ("E4_Pick", "choice", "a", ["b"], "wrong"),
        ("Q2_Mass", "fill-in", "a lot", ["2.5"], "wrong"),
        ("Q8", "fill-in", "😀" * 127 + "…", ["ماء", "水"], "wrong"),
    ]
    assert "ما اسم H_2O بالعربية؟" in key.text


@pytest.fixture
def course(empty, lms):
    empty.lesson("en/a.md", title="Alpha", quiz=questions(2))
    empty.write("courses/c/en/_assessments.json", {"final": questions(1)})
    lms.upload()
    return empty


def resumed(session):
    """What an LMS keeps for the next launch, with the rows."""
    record = session.leave()
    rows = session.page.evaluate("JSON.parse(JSON.stringify(API.cmi)).interactions")
    stated = {n: {key: value for key, value in row.items() if value} for n, row in rows.items()}
    return record | {"interactions": stated}


def test_first_tries_keep_their_rows_across_sittings_and_updates(course, lms):
    first, second, final = "Lesson1-a_Q1_Q0", "Lesson1-a_Q2_Q1", "Final_Q1_Q0"
    session = lms.launch()
    session.open("Alpha")
    check(session.course.locator("[data-question=q1]"), chosen=["Wrong"])
    check(session.course.locator("[data-question=q1]"), chosen=["Wrong"])
    assert outcomes(session) == [(first, ""), (second, "wrong")]

    session = lms.launch(resumed(session))
    session.answer("Wrong", "Right")
    session.open("Final assessment")
    session.answer("Wrong")
    before = [(first, "wrong"), (second, "wrong"), (final, "wrong"), (second, "correct")]
    assert outcomes(session) == before

    record = resumed(session)
    course.lesson("en/a.md", title="Alpha", quiz=questions(3))
    lms.upload()
    session = lms.launch(record)
    session.open("Alpha")
    check(session.course.locator("[data-question=q1]"), chosen=["Wrong"])
    assert outcomes(session) == [*before, (first, ""), (second, "wrong")]
    session.leave()


@pytest.mark.parametrize("count", ["", "0"])
def test_an_lms_that_lacks_or_refuses_interactions_still_saves(course, lms, new_page, count):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(f"window.refusingCount = {count!r}")
    session = lms.launch(page=page)
    session.open("Final assessment")
    session.answer("Right")
    assert session.standing() == ("passed", "100")
    expect(page.frame_locator("iframe").locator("[data-notice=lms]")).to_be_hidden()
    assert bool(page.evaluate("refused")) == bool(count)


def test_a_long_course_has_no_fixed_rows(empty, lms):
    empty.lesson("en/a.md", quiz=questions(250))
    empty.write("courses/c/en/_assessments.json", {"final": questions(1)})
    lms.upload()
    session = lms.launch()
    session.open("Final assessment")
    session.answer("Wrong")
    assert outcomes(session) == [("Final_Q1_Q0", "wrong")]
