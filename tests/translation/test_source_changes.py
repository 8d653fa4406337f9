"""Export and import after the source has changed. What ends up `current` must say what the source says."""

import re
import subprocess

import pytest

QUESTIONS = [
    {"q": f"{name}?", "options": [f"{name} no", f"{name} yes"], "answer": 1} for name in "ABCD"
]


def translate(i18n, only=None):
    """Reviews each empty or fuzzy message, and returns what the export offered."""
    offered = i18n.export("bg")
    i18n.fill(
        lambda item: (item.fuzzy or not item.string) and only in (None, item.id) and f"БГ {item.id}"
    )
    i18n.succeed("import", "work.po")
    return offered


def test_translations_follow_questions_that_shift(i18n):
    i18n.site.lesson("en/a.md", quiz=QUESTIONS[:3])
    translate(i18n)
    i18n.site.lesson("en/a.md", quiz=QUESTIONS[1:])
    translate(i18n, only="D?")
    assert {part for part, _ in i18n.states()["bg/a"]} >= {"question:1", "question:2", "question:3"}
    assert translate(i18n)["B?"] == ("БГ B?", True)
    assert (
        re.findall(r"БГ (.)\?", i18n.read("bg/a.md")) == list("BCD")
        and i18n.states()["bg/a"] == "current"
    )


def test_a_translators_own_paragraph_is_not_taken_for_a_new_one(i18n):
    i18n.site.lesson("en/a.md", "One.\n\nTwo.")
    i18n.site.lesson("bg/a.md", "Бележка.\n\nЕдно.\n\nДве.")
    i18n.succeed("accept")
    i18n.site.lesson("en/a.md", "One.\n\nTwo.\n\nThree.")
    offered = i18n.export("bg")
    assert all(offered[text][1] for text in ("One.", "Two.", "Three."))


def test_what_the_source_withdraws_leaves_the_translation(i18n):
    exercise = {"kind": "order", "items": ["a", "b"], "prompt": "Sort."}
    question = QUESTIONS[0]
    withdrawn = {
        "summary": "Gone.",
        "takeaways": ["Gone."],
        "exercise": exercise | {"hints": ["Gone."], "explanation": "Gone."},
    }
    i18n.site.lesson("en/a.md", quiz=[question | {"why": "Gone."}], **withdrawn)
    i18n.site.lesson("en/b.md", quiz=[question | {"why": "Gone."}], exercise=exercise)
    translate(i18n)
    i18n.edit("bg/b.md", "title:", "# A comment\nsummary: Мое.\ntitle:")
    i18n.site.lesson("en/a.md", quiz=[{"q": "A?", "accept": ["yes"]}], exercise=exercise)
    i18n.site.lesson("en/b.md")
    assert any("no such question" in item.hint for item in i18n.site.problems())
    translate(i18n)
    assert not re.search(r"Gone|options|\n *\n", i18n.read("bg/a.md"))
    assert (
        i18n.read("bg/b.md") == "---\n# A comment\nsummary: Мое.\ntitle: БГ Title\n---\nБГ Text.\n"
    )
    assert i18n.site.problems() == []


@pytest.mark.parametrize(("stated", "kept"), [(1, False), (2, True)])
def test_a_copied_answer_follows_its_options(i18n, stated, kept):
    question = {"q": "Which?", "options": ["Red", "Green", "Blue"], "answer": 1}
    i18n.site.lesson("en/a.md", quiz=[question])
    i18n.site.lesson("bg/a.md", quiz=[{"q": "Кое?", "options": ["Ч", "З", "С"], "answer": stated}])
    i18n.succeed("accept")
    i18n.site.lesson(
        "en/a.md", quiz=[question | {"options": ["Green", "Red", "Blue"], "answer": 0}]
    )
    assert translate(i18n)["Green"] == ("З", True)
    assert i18n.site.build().ok
    assert ("answer" in i18n.read("bg/a.md")) == kept
    # An answer of the translator's own may not fit the new options, so it waits for `accept`.
    right = i18n.site.page("bg/a").select_one("[data-correct] label").text
    assert right == ("Green" if kept else "БГ Green")


def test_a_half_imported_section_stays_outdated_when_the_source_goes_back(i18n):
    i18n.site.lesson("en/a.md", "Ten.\n\nMonday.")
    translate(i18n)
    i18n.site.lesson("en/a.md", "Ninety.\n\nFriday.")
    translate(i18n, only="Ninety.")
    i18n.site.lesson("en/a.md", "Ten.\n\nMonday.")
    assert i18n.states()["bg/a"] == [("section:", "changed")]
    assert i18n.export("bg")["Ten."] == ("БГ Ninety.", True)


def test_a_drafts_copy_of_earlier_words_is_no_finished_translation(i18n):
    i18n.site.lesson("en/a.md", "The fee is ninety.")
    i18n.site.lesson("bg/a.md", "The fee is ten.", draft=True)
    assert i18n.export("bg") == {
        "Title": ("", False),
        "The fee is ninety.": ("The fee is ten.", True),
    }


def test_msgmerge_does_not_undo_a_correction(i18n):
    i18n.site.lesson("en/a.md")
    translate(i18n)
    i18n.edit("bg/a.md", "БГ Text.", "Поправено.")
    i18n.export("bg", "fresh.po")
    subprocess.run(["msgmerge", "-q", "-o", "merged.po", "work.po", "fresh.po"], check=True)
    for _ in range(2):
        assert "newer-edit" in i18n.run("import", "merged.po").err
        assert "Поправено." in i18n.read("bg/a.md")
