"""A translation inherits `answer` as a position, which must never point at the wrong words."""

import re
import shlex

import pytest

from coursegen.cli import main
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
        ("[Green tea, Black tea]\n    answer: 1", "Black tea", True),
    ],
)
def test_new_words_bring_in_the_source_and_a_new_answer_alone_is_inherited(
    tea, question, right, is_stale
):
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
    tea.succeed("accept", "tea")
    assert marked_right(tea.site, "bg/tea") == (["Черен"], [])


def test_options_that_a_translator_moves_bring_in_the_source_until_accepted_by_name(tea):
    tea.edit("bg/tea.md", "[Зелен, Черен]", "[Зелен чай, Черен]")
    assert marked_right(tea.site, "bg/tea") == (["Черен"], [])
    tea.edit("bg/tea.md", "[Зелен чай, Черен]", "[Черен, Зелен чай]")
    in_doubt = (["Black"], [("courses/c/bg/tea.md", "quiz[0]")])
    assert marked_right(tea.site, "bg/tea") == in_doubt
    tea.succeed("accept")
    tea.export("bg")
    tea.run("import", "work.po")
    assert marked_right(tea.site, "bg/tea") == in_doubt
    tea.edit("bg/tea.md", "[Черен, Зелен чай]", "[Зелен чай, Черен]")
    tea.succeed("accept", "tea")
    assert marked_right(tea.site, "bg/tea") == (["Черен"], [])


def test_questions_that_a_translator_swaps_bring_in_the_source(tea):
    tea.site.write("courses/c/en/a.json", {"title": "A", "quiz": [FRANCE, ITALY]})
    tea.site.write("courses/c/bg/a.json", {"title": "А", "quiz": BULGARIAN})
    tea.succeed("accept")
    assert marked_right(tea.site, "bg/a")[0] == ["Париж", "Рим"]
    tea.site.write("courses/c/bg/a.json", {"title": "А", "quiz": BULGARIAN[::-1]})
    assert marked_right(tea.site, "bg/a")[0] == ["Paris", "Rome"]


def test_options_that_are_moved_and_reworded_bring_in_the_source(tea):
    tea.edit("bg/tea.md", "[Зелен, Черен]", "[Черният, Зеленият]")
    assert marked_right(tea.site, "bg/tea") == (["Black"], [("courses/c/bg/tea.md", "quiz[0]")])


def test_reworded_questions_with_the_same_options_are_in_doubt_only_together(tea):
    tea.site.lesson("en/a.md", quiz=[FRANCE, ITALY])
    tea.site.lesson("bg/a.md", quiz=BULGARIAN)
    tea.succeed("accept")
    tea.edit("bg/a.md", "Столица на Франция", "Столицата на Франция")
    assert marked_right(tea.site, "bg/a")[0] == ["Париж", "Рим"]
    reworded = [question | {"q": f"Коя? {question['q']}"} for question in BULGARIAN]
    tea.site.lesson("bg/a.md", quiz=reworded[::-1])
    assert marked_right(tea.site, "bg/a")[0] == ["Paris", "Rome"]


@pytest.mark.parametrize(("first", "right"), [(1, "Париж"), (2, "Paris"), (None, "Paris")])
def test_a_draft_is_shown_while_its_options_keep_their_numbers(i18n, first, right):
    i18n.site.lesson("en/a.md", quiz=[FRANCE])
    assert main(["new", "translation", "c/a", "--lang", "bg"]) == 0
    assert "- text: Rome\n        sourcePlace: 2" in i18n.read("bg/a.md")
    options = [{"text": "Париж", "sourcePlace": 1}, {"text": "Рим", "sourcePlace": 2}]
    by_first = {1: options, 2: options[::-1], None: ["Рим", "Париж"]}
    i18n.site.lesson("bg/a.md", quiz=[{"q": "Столица?", "options": by_first[first]}])
    assert marked_right(i18n.site, "bg/a")[0] == [right]


def test_a_lock_with_no_layouts_is_noted_and_any_accept_completes_it(tea):
    lock = tea.read("translations.lock")
    tea.site.write("courses/c/translations.lock", re.sub(r',"layouts":.*}', "}", lock))
    (note,) = [item for item in tea.site.build().diagnostics if item.code == "old-lock"]
    assert main(shlex.split(note.hint)[2:]) == 0
    assert tea.read("translations.lock") == lock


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


FRANCE = {"q": "Capital of France?", "options": ["Paris", "Rome"], "answer": 0}
ITALY = {"q": "Capital of Italy?", "options": ["Paris", "Rome"], "answer": 1}
BULGARIAN = [
    {"q": f"Столица на {land}?", "options": ["Париж", "Рим"]} for land in ("Франция", "Италия")
]
WITH_IDS = [FRANCE | {"id": "fr"}, ITALY | {"id": "it"}]


def keys(site, lang="bg"):
    assert site.build(strict=True).ok
    questions = site.page(f"{lang}/a").select("[data-question]")
    return [(each.legend.text, each.select_one("[data-correct] label").text) for each in questions]


def follow_hint(site, lang="bg"):
    notes = [item for item in site.build().diagnostics if item.code == "stale-answer"]
    (command,) = {item.hint.partition("run: ")[2] for item in notes if f"/{lang}/" in item.path}
    assert command == f"coursegen i18n accept c/a --lang {lang}"
    assert main(shlex.split(command)[1:]) == 0


@pytest.mark.parametrize(
    ("accepted", "now"),
    [(None, [ITALY, FRANCE]), (WITH_IDS, WITH_IDS[::-1]), ([FRANCE, ITALY], WITH_IDS[::-1])],
    ids=["never accepted", "the source has ids", "the source gains ids"],
)
def test_rome_is_never_the_capital_of_france(i18n, accepted, now):
    site = i18n.site
    site.lesson("bg/a.md", quiz=BULGARIAN)
    if accepted:
        site.lesson("en/a.md", quiz=accepted)
        i18n.succeed("accept")
        assert keys(site) == [("Столица на Франция?", "Париж"), ("Столица на Италия?", "Рим")]
    site.lesson("en/a.md", quiz=now)
    assert keys(site) == [("Capital of Italy?", "Rome"), ("Capital of France?", "Paris")]
    site.lesson("bg/a.md", quiz=BULGARIAN[::-1])
    follow_hint(site)
    assert keys(site) == [("Столица на Италия?", "Рим"), ("Столица на Франция?", "Париж")]


def test_a_translation_that_borrows_only_remarks_needs_no_lock(site):
    site.lesson("en/a.md", quiz=[FRANCE | {"why": "It is."}])
    site.lesson("bg/a.md", quiz=[BULGARIAN[0] | {"answer": 0}])
    assert keys(site) == [("Столица на Франция?", "Париж")]


def test_a_preview_shows_the_translation_and_leaves_builds_alone(site):
    site.lesson("en/a.md", quiz=[FRANCE])
    site.lesson("bg/a.md", quiz=BULGARIAN[:1])
    for _ in range(2):
        assert keys(site) == [("Capital of France?", "Paris")]
        with open_build(site.root, Options(shows_drafts=True)) as build:
            summary = build.catalogue.versions["c"]["a"].by_lang["bg"]
            assert decode_unit(build.cache.get(summary.blob)).quiz[0].q == "Столица на Франция?"
            assert "a build shows the source's" in summary.diagnostics[0].message
            build.remember()


def test_mending_one_language_vouches_for_no_other(i18n):
    site = i18n.site
    site.lesson("en/a.md", quiz=[FRANCE, ITALY])
    for lang in ("bg", "ru"):
        site.lesson(f"{lang}/a.md", quiz=BULGARIAN)
    i18n.succeed("accept")
    site.lesson("en/a.md", quiz=[ITALY, FRANCE])
    site.lesson("bg/a.md", quiz=BULGARIAN[::-1])
    for names, status in (([], 0), (["c"], 0), (["--lang", "ru"], 0), (["a"], 1)):
        outcome = i18n.run("accept", *names)
        assert (outcome.status, outcome.out) == (status, "Accepted 0 translations.\n")
        assert "coursegen i18n accept c/a --lang ru" in outcome.err
    follow_hint(site)
    assert keys(site)[0] == ("Столица на Италия?", "Рим")
    assert keys(site, "ru")[0] == ("Capital of Italy?", "Rome")
    assert i18n.succeed("accept", "--force") == "Accepted 1 translation.\n"


@pytest.mark.parametrize(("old", "new", "asked"), [(54, 56, "Колко?"), ("Lyon", "Paris", "What?")])
def test_a_correction_reaches_a_draft(i18n, old, new, asked):
    i18n.site.lesson("en/a.md", quiz=[{"q": "What?", "accept": [old]}])
    assert main(["new", "translation", "c/a", "--lang", "bg"]) == 0
    i18n.edit("bg/a.md", "draft: true\n", "")
    i18n.edit("bg/a.md", "What?", "Колко?")
    assert i18n.states()["bg/a"] == "current"
    i18n.edit("en/a.md", str(old), str(new))
    assert i18n.site.build().ok
    question = i18n.site.page("bg/a").select_one("[data-question]")
    assert (question.legend.text, question.input["data-accept"]) == (asked, f'["{new}"]')


def test_an_imported_choice_exercise_follows_swapped_texts(i18n):
    def review():
        i18n.export("bg")
        i18n.fill(lambda item: f"БГ {item.id}")
        i18n.succeed("import", "work.po")

    def write_source(first, second, correct):
        words = {"prompt": "Of France?", "optionText": {"a": first, "b": second}}
        exercise = {"kind": "choice", "options": ["a", "b"], "correct": [correct]} | words
        i18n.site.lesson("en/a.md", exercise=exercise)

    write_source("Paris", "Rome", "a")
    review()
    assert marked_right(i18n.site, "bg/a") == (["БГ Paris"], [])
    write_source("Rome", "Paris", "b")
    assert marked_right(i18n.site, "bg/a") == (["Paris"], [("courses/c/bg/a.md", "exercise")])
    review()
    assert marked_right(i18n.site, "bg/a") == (["БГ Paris"], [])


@pytest.mark.parametrize(
    ("own", "line", "codes"),
    [
        ({"code": "# едно\n# две\na = 1\nb = a +"}, "4 b = a +", []),
        ({"code": "# едно\n# две\na = 1\nb = a +", "bugLines": [3]}, "4 b = a +", []),
        ({"code": "# едно\n# две\na = 1\nb = a +", "bugLines": [4]}, "4 b = a +", []),
        ({"code": "# едно\nb = a +\na = 1"}, "3 b = a +", ["translation-mismatch"]),
    ],
)
def test_a_bug_is_found_behind_a_longer_comment(i18n, own, line, codes):
    bug = {"kind": "spot-bug", "language": "python", "code": "# one\na = 1\nb = a +"}
    i18n.site.lesson("en/a.md", exercise=bug | {"bugLines": [3]})
    i18n.site.lesson("bg/a.md", exercise=own)
    i18n.succeed("accept")
    assert [item.code for item in i18n.site.problems()] == codes
    assert marked_right(i18n.site, "bg/a") == ([line], [])


SECTIONS = "## One {#one}\n\nUse `a`.\n\n## Two {#two}\n\nUse `b`.\n\n## Three\n\nUse `c`."


@pytest.mark.parametrize(
    ("source", "body", "is_refused"),
    [
        (SECTIONS, "## А {#x}\n\n## Б {#y}\n\n## В", True),
        (SECTIONS, "## А\n\n`x`\n\n## Б\n\n`y`\n\n## В", True),
        ("## One\n\n## Two", "Друг урок.", True),
        ("## One\n\n`a` `b` `c` `d` `e` `f` `g`", "## Друг\n\n`a` `x`", True),
        (SECTIONS, "## А {#x}\n\n`a`\n\n## Б {#y}\n\n`b`", False),
        (SECTIONS, "## Две {#two}", False),
        ("## One\n\n## Two\n\n## Three", "## Едно\n\n## Две", False),
    ],
)
def test_another_lesson_is_refused_unless_forced(i18n, source, body, is_refused):
    i18n.site.lesson("en/a.md", source, quiz=[FRANCE])
    i18n.site.lesson("bg/a.md", body, quiz=BULGARIAN[:1])
    outcome = i18n.run("accept")
    assert outcome.status == is_refused
    assert ("c/a --lang bg --force" in outcome.err) == is_refused
    assert (i18n.states()["bg/a"] == "untracked") == is_refused
    i18n.succeed("accept", "a", "--lang", "bg", "--force")
    assert i18n.states()["bg/a"] == "current"


def test_what_the_source_drops_is_left_out_and_a_translators_own_question_stays(i18n):
    whole = [BULGARIAN[0] | {"answer": 0}, BULGARIAN[1] | {"answer": 1}]
    i18n.site.lesson("en/a.md", quiz=[FRANCE, ITALY])
    i18n.site.lesson("bg/a.md", quiz=[*whole, whole[0] | {"q": "Мой?"}])
    i18n.succeed("accept")
    i18n.site.lesson("en/a.md", quiz=[FRANCE])
    assert i18n.site.build().ok
    asked = [legend.text for legend in i18n.site.page("bg/a").select("legend")]
    assert asked == ["Столица на Франция?", "Мой?"]
