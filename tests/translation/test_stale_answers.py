"""A translation inherits `answer` as a position, which must never point at the wrong words."""

import pytest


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
    assert marked_right(tea.site, "bg/tea") == ([right], [("courses/c/bg/tea.md", "quiz[0]")] * is_stale)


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
    translated = [{"q": "Горещо?", "options": ["Лед", "Пара"]}, {"q": "Мокро?", "options": ["Дъжд", "Пясък"]}]
    tea.site.write("courses/c/en/_assessments.json", {"final": questions})
    tea.site.write("courses/c/bg/_assessments.json", {"final": translated})
    tea.succeed("accept")
    assert marked_right(tea.site, "bg/-/final")[0] == ["Пара", "Дъжд"]
    tea.site.write("courses/c/en/_assessments.json", {"final": questions[::-1]})
    assert marked_right(tea.site, "bg/-/final")[0] == ["Rain", "Steam"]
