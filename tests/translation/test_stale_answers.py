"""A translation inherits `answer` as a position, which must never point at the wrong words."""

import random
import re

import pytest

from coursegen.content.unit import decode_unit
from coursegen.pipeline.build import Options, open_build


def marked_right(site, path):
    result = site.build()
    assert result.ok
    notes = [(item.path, item.field) for item in result.diagnostics if item.code == "stale-answer"]
    return [option.text for option in site.page(path).select("[data-correct] label")], notes


@pytest.mark.parametrize(
    ("question", "right", "is_stale"),
    [
        ("[Black, Green]\n    answer: 0", "Black", True),
        ("[Green, Black]\n    answer: 0", "Зелен", False),
        ("[Green tea, Black tea]\n    answer: 1", "Черен", False),
    ],
)
def test_only_new_words_with_a_new_answer_bring_in_the_source(tea, question, right, is_stale):
    tea.edit("en/tea.md", "[Green, Black]\n    answer: 1", question)
    assert marked_right(tea.site, "bg/tea") == (
        [right],
        [("courses/c/bg/tea.md", "quiz[0]")] * is_stale,
    )


def test_the_translation_returns_once_accepted_or_with_an_answer_of_its_own(tea):
    tea.edit("en/tea.md", "[Green, Black]\n    answer: 1", "[Black, Green]\n    answer: 0")
    tea.edit("bg/tea.md", "[Зелен, Черен]", "[Зелен, Черен]\n    answer: 1")
    assert marked_right(tea.site, "bg/tea") == (["Черен"], [])
    tea.edit("bg/tea.md", "[Зелен, Черен]\n    answer: 1", "[Черен, Зелен]")
    tea.succeed("accept")
    assert marked_right(tea.site, "bg/tea") == (["Черен"], [])


def test_swapped_questions_of_an_assessment_keep_their_answers(tea):
    questions = [
        {"q": "Hot?", "options": ["Ice", "Steam"], "answer": 1},
        {"q": "Wet?", "options": ["Rain", "Sand"], "answer": 0},
    ]
    translated = [
        {"q": "Горещо?", "options": ["Лед", "Пара"]},
        {"q": "Мокро?", "options": ["Дъжд", "Пясък"]},
    ]
    tea.site.write("courses/c/en/_assessments.json", {"final": questions})
    tea.site.write("courses/c/bg/_assessments.json", {"final": translated})
    tea.succeed("accept")
    assert marked_right(tea.site, "bg/-/final")[0] == ["Пара", "Дъжд"]
    tea.site.write("courses/c/en/_assessments.json", {"final": questions[::-1]})
    assert marked_right(tea.site, "bg/-/final")[0] == ["Rain", "Steam"]


def shown_questions(site):
    """No question is shown if the build fails, as when the two have different numbers of them."""
    with open_build(site.root, Options(use_cache=False)) as build:
        blob = build.catalogue.versions["c"]["a"].by_lang["bg"].blob
        return decode_unit(build.cache.get(blob)).quiz if build.ok else []


def edit_at_random(questions, chance, new_question):
    """False if it happens to make no edit."""
    step, at = chance.randrange(7), chance.randrange(len(questions))
    if step == 0:
        chance.shuffle(questions[at]["options"])
    elif step == 1:
        chance.shuffle(questions)
    elif step == 2:
        del questions[at]
        questions.insert(chance.randint(0, len(questions)), new_question())
    elif step == 3:
        questions.insert(at, new_question())
    elif step == 4 and len(questions) > 2:
        del questions[at]
    else:
        return False
    return True


@pytest.mark.parametrize("seed", range(11, 25))
def test_the_right_option_is_marked_through_any_edits_and_partial_imports(i18n, seed):
    chance, names, has_ids = random.Random(seed), iter(range(100, 999)), seed % 2

    def new_question():
        name = f"n{next(names)}"
        options = chance.sample([f"{name} right", f"{name} wrong", f"{name} worse"], 3)
        return {"q": name, "options": options} | ({"id": name} if has_ids else {})

    def save():
        quiz = [
            item | {"answer": item["options"].index(f"{item['q']} right")} for item in questions
        ]
        i18n.site.lesson("en/a.md", quiz=quiz)

    def review(share):
        i18n.export("bg")
        i18n.fill(
            lambda item: (
                (item.fuzzy or not item.string) and chance.random() < share and f"БГ {item.id}"
            )
        )
        i18n.run("import", "work.po")

    questions, seen = [new_question() for _ in range(3)], 0
    save()
    review(1)
    for _ in range(12):
        if not edit_at_random(questions, chance, new_question):
            review(chance.choice([0, 0.5, 1]))
        save()
        for question in shown_questions(i18n.site):
            name = re.search(r"n\d+", question.q)[0]
            assert f"{name} right" in question.options[question.answer[0]].text
            seen += 1
    assert seen
