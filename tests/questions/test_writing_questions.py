"""What authors and translators are told about each kind of question, and what is kept for them."""

import io

import pytest
from babel.messages.pofile import read_po, write_po
from questions.each_kind import ARABIC, ENGLISH

from coursegen.cli import main

PAIR = {"left": "a", "right": "b"}
MARKED = {"text": "a", "correct": True}
FAULTS = [
    ({"number": "ten"}, "number", "not a number"),
    ({"number": "5 kg"}, "number", "not a number"),
    ({"number": "1/0"}, "number", "not a number"),
    ({"number": "1e999"}, "number", "not a number"),
    ({"number": "1,500"}, "number", "1500 or 1.500"),
    ({"number": 1, "tolerance": "-1"}, "tolerance", "negative"),
    ({"number": 1, "points": 0}, "points", "0 points"),
    ({"number": 1, "exact": True}, "exact", "does not use"),
    ({"number": 1, "accept": ["1"]}, "", "both"),
    ({"pairs": [PAIR]}, "pairs", "nothing to choose"),
    ({"pairs": [PAIR, {"left": "c"}]}, "pairs[1]", "lacks a side"),
    ({"pairs": [PAIR, {"left": "a", "right": "c"}]}, "pairs[1]", "both 'b' and 'c'"),
    ({"pairs": [PAIR, {"left": "c", "right": "$x^2$"}]}, "pairs[1].right", "plain text"),
    ({"cloze": "No gap."}, "cloze", "no gaps"),
    ({"cloze": "{{a}} and {{b} too"}, "cloze", "never closed"),
    ({"cloze": "{{a|}}"}, "cloze", "empty answer"),
    ({"cloze": "[a {{link}}](https://example.org)"}, "cloze", "inside a formula, a link"),
    ({"steps": ["a", "a"]}, "steps", "nothing to put in order"),
    ({"steps": ["a", " ", "b"]}, "steps[1]", "empty"),
    ({"options": [MARKED, "b"], "answer": 1}, "answer", "both 'answer'"),
    ({"options": [{"text": "a", "correct": False}, "b"]}, "", "no 'answer'"),
]


@pytest.fixture
def run(site, monkeypatch):
    monkeypatch.chdir(site.root)
    return lambda command: main(command.split())


def right_options(page):
    return [
        [option.label.text for option in question.select("[data-correct]")]
        for question in page.select("[data-question]")
    ]


def test_each_fault_is_reported_at_its_key(site):
    quiz = [{"q": f"Question {index}"} | keys for index, (keys, _, _) in enumerate(FAULTS)]
    site.write("courses/c/en/a.json", {"title": "A", "quiz": quiz})
    site.lesson("ar/a.md")
    said = {item.field: item.message for item in site.problems() if "/en/" in item.path}
    for index, (_, key, words) in enumerate(FAULTS):
        assert words in said.pop(f"quiz[{index}].{key}".rstrip("."))
    assert said == {}


def test_a_gap_in_a_formula_is_refused(site):
    site.lesson("en/a.md", quiz=[{"cloze": "So $x = {{5}}$."}])
    assert "bad-question" in [item.code for item in site.problems()]


def test_marks_are_inherited_but_never_mixed_with_a_translations_own(site):
    options = [MARKED, "b", "c"]
    source = [{"q": name, "options": options} for name in "123"]
    site.lesson(
        "en/a.md", quiz=[*source, {"q": "4", "options": [*options, MARKED | {"text": "d"}]}]
    )
    own = [
        {"options": ["A", "B", "C"]},
        {"options": ["B", MARKED | {"text": "A"}, "C"]},
        {"options": ["B", "C", "A"], "answer": 2},
        {"options": ["A", "B", "C", "D"]},
    ]
    site.lesson("fr/a.md", quiz=own)
    site.accept()
    assert [item.code for item in site.problems()] == ["translation-mismatch"] * 2
    assert right_options(site.page("fr/a")) == [["A"], ["A"], ["A"], ["A", "D"]]
    assert len(site.page("fr/a").select("[data-question] [type=checkbox]")) == 4


def test_a_question_keeps_its_id_when_its_answer_becomes_a_mark(site):
    site.lesson("en/a.md", quiz=[{"q": "So?", "options": ["a", "b"], "answer": 0}])
    site.lesson("en/b.md", quiz=[{"q": "So?", "options": [MARKED, "b"], "hint": "H", "points": 2}])
    assert site.problems() == []
    ids = {site.page(f"en/{name}").select_one("[data-question]")["data-question"] for name in "ab"}
    assert len(ids) == 1


def test_a_draft_holds_the_words_and_no_answer_that_is_inherited(site, run):
    site.lesson("en/a.md", quiz=ENGLISH)
    assert run("new translation c/a --lang ar") == 0
    draft = (site.root / "courses/c/ar/a.md").read_text("utf-8")
    assert all(words in draft for words in ("{{steam|vapour}}", "Rinse", "Acid", "unit:", "hint:"))
    assert not any(key in draft for key in ("correct:", "number:", "tolerance:", "points:"))


def texts_in(value):
    if isinstance(value, dict):
        kept = (item for key, item in value.items() if key not in ("id", "tolerance"))
        return texts_in(list(kept))
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []


def test_through_a_po_file_and_a_change_of_the_source(site, run, capsys):
    site.lesson("en/a.md", quiz=ENGLISH)
    words = dict(zip(texts_in(ENGLISH), texts_in(ARABIC), strict=True))
    assert run("i18n export --lang ar -o ar.po") == 0
    catalogue = read_po(io.BytesIO((site.root / "ar.po").read_bytes()))
    assert {message.id for message in catalogue} >= words.keys() - {"`<salt>`"}

    def import_with(translations):
        for message in catalogue:
            if message.id:
                message.string = translations.get(message.id, "نص")
        with (site.root / "ar.po").open("wb") as file:
            write_po(file, catalogue)
        return run("i18n import ar.po")

    assert import_with(words | {ENGLISH[3]["cloze"]: "يصير الماء بخارًا عند {{100}}."}) == 1
    assert "1 of the source's 2 gaps" in "".join(capsys.readouterr())
    assert import_with(words) == 0
    assert site.problems() == []
    page = site.page("ar/a")
    assert right_options(page)[0] == ["النيون"]
    assert "يصير الماء بخارًا عند 100 درجة." in page.select_one("[data-question=cloze]").text
    assert "2.5 غ (±2%)" in page.select_one("[data-question=number]").text

    kilograms = ENGLISH[1] | {"number": 0.0025, "unit": "kg"}
    site.lesson("en/a.md", quiz=[ENGLISH[0], kilograms, *ENGLISH[2:]])
    assert site.build().ok
    page = site.page("ar/a")
    assert page.select_one("[data-notice=outdated]")
    assert "0.0025 kg (±2%)" in page.select_one("[data-question=number]").text
