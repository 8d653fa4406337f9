import json

import pytest
import yaml
from harness import snapshot


def test_an_untouched_file_changes_nothing(tea):
    tea.edit("en/tea.md", "a little", "for a minute")
    tea.export("bg")
    before = tea.read("bg/tea.md")
    assert "skipped 1 fuzzy" in tea.succeed("import", "work.po")
    assert tea.read("bg/tea.md") == before and tea.states()["bg/tea"] == [
        ("section:Water", "changed")
    ]
    assert tea.export("bg")["Let it cool for a minute."][1]


def test_a_round_trip_alone_accepts_nothing(tea):
    (tea.site.root / "courses/c/translations.lock").unlink()
    tea.export("bg")
    before = snapshot(tea.site.root)
    tea.succeed("import", "work.po")
    assert snapshot(tea.site.root) == before


def test_a_reviewed_message_is_put_in_place_and_accepted(tea):
    tea.edit("en/tea.md", "a little", "for a minute")
    tea.export("bg")
    before = tea.read("bg/tea.md")
    tea.fill({"Let it cool for a minute.": "Почакайте минута.", "Tea": "Чай: увод", "Green": "no"})
    assert "draft" not in tea.succeed("import", "work.po")
    expected = before.replace("Оставете я да изстине.", "Почакайте минута.").replace(
        "Зелен", "'no'"
    )
    assert tea.read("bg/tea.md") == expected.replace("title: Чай", "title: 'Чай: увод'")
    assert tea.states()["bg/tea"] == "current"


def test_a_draft_stays_a_draft_and_says_so(tea):
    tea.edit("bg/tea.md", "title:", "draft: true\ntitle:")
    tea.export("bg")
    tea.fill({"Tea": "Чай: увод"})
    assert "still a draft" in tea.succeed("import", "work.po")
    assert tea.states()["bg/tea"] == "missing"


def test_what_the_source_gained_and_lost_is_followed(tea):
    tea.edit("en/tea.md", "Let it cool a little.\n\n", "")
    tea.edit("en/tea.md", "## Leaves\n", "## Cups\n\nWarm them.\n\n## Leaves\n")
    tea.edit("en/tea.md", "quiz:\n", "quiz:\n  - {q: How hot, options: [Very, Mild], answer: 0}\n")
    tea.export("bg")
    tea.fill(
        {
            "Cups": "Чаши",
            "Warm them.": "Затоплете ги.",
            "How hot": "Колко",
            "Very": "Много",
            "Mild": "Леко",
        }
    )
    tea.succeed("import", "work.po")
    text = tea.read("bg/tea.md")
    assert "## Чаши {#cups}\n\nЗатоплете ги.\n\n## Листа" in text and "изстине" not in text
    assert "# загрейте" in text and "# checked against the printed edition" in text
    assert [question["q"] for question in yaml.safe_load(text.split("---")[1])["quiz"]] == [
        "Колко",
        "Кой лист?",
    ]
    assert tea.states()["bg/tea"] == "current" and tea.site.problems() == []


def test_a_partial_translation_is_outdated_until_it_is_finished(tea):
    sources = tea.export("de")
    tea.fill({"Tea": "Tee", "Water": "Wasser", "Tea is a drink.": "Tee ist ein Getränk."})
    tea.succeed("import", "work.po")
    assert ("section:Water", "added") in (changes := tea.states()["de/tea"]) and (
        "section:",
        "added",
    ) not in changes
    assert tea.export("de", "second.po")["Let it cool a little."] == ("", False)
    tea.fill(lambda message: f"Auf Deutsch: {message.id}")
    tea.succeed("import", "work.po")
    assert tea.states()["de/tea"] == "current" and tea.site.problems() == []
    assert tea.export("de") == {source: (f"Auf Deutsch: {source}", False) for source in sources}
    assert "answer" not in tea.read("de/tea.md")


def test_a_newer_edit_is_kept(tea):
    tea.export("bg")
    tea.fill({"Tea is a drink.": "Стар превод.", "Water": "Водата"})
    tea.edit("bg/tea.md", "Чаят е напитка.", "Нов превод.")
    tea.edit("bg/tea.md", "прясна", "чиста")
    outcome = tea.run("import", "work.po")
    assert outcome.err.count("warning[newer-edit]") == 1
    assert all(
        words in tea.read("bg/tea.md") for words in ("Нов превод.", "чиста", "## Водата {#вода}")
    )


def test_an_older_po_file_does_not_undo_a_newer_one(tea):
    for name, text in (("old.po", "Стар"), ("new.po", "Нов")):
        tea.export("bg", name)
        tea.fill({"Tea": text}, name)
    tea.succeed("import", "new.po")
    assert "newer-edit" in tea.run("import", "old.po").err and "title: Нов" in tea.read("bg/tea.md")


def test_a_file_written_since_the_export_is_kept(tea):
    tea.export("de")
    tea.fill(lambda message: f"PO {message.id}")
    tea.site.write("courses/c/de/tea.md", "---\ntitle: Tee\n---\nVon Hand.\n")
    tea.run("import", "work.po", "--rebuild")
    assert "title: Tee\n" in tea.read("de/tea.md") and tea.read("de/tea.md").endswith(
        "---\nVon Hand.\n"
    )


def test_a_translators_own_text_goes_only_with_rebuild(i18n):
    i18n.site.lesson("en/a.md", "One.\n\nTwo.")
    i18n.site.lesson("bg/a.md", "- Моя бележка")
    i18n.export("bg")
    i18n.fill({"One.": "Едно.", "Two.": "Две."})
    assert "not-lined-up" in i18n.run("import", "work.po").err and "Моя бележка" in i18n.read(
        "bg/a.md"
    )
    i18n.succeed("import", "work.po", "--rebuild")
    assert i18n.read("bg/a.md").endswith("---\nЕдно.\n\nДве.\n")


def test_code_follows_the_source_unless_the_translator_changed_it(tea):
    tea.site.write("courses/c/ar/tea.md", tea.read("bg/tea.md").replace("загрейте", "heat it"))
    tea.succeed("accept")
    tea.edit("en/tea.md", "boil(100)", "boil(90)")
    for lang in ("ar", "bg"):
        tea.export(lang)
        assert ("own-code" in tea.run("import", "work.po").err) == (lang == "bg")
    assert "boil(90)" in tea.read("ar/tea.md") and "# загрейте\nboil(100)" in tea.read("bg/tea.md")
    assert (tea.states()["ar/tea"], tea.states()["bg/tea"]) == (
        "current",
        [("section:Water", "changed")],
    )


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("`one` лъжица", "has lost the link to 'https://example.org/guide'"),
        ("`една` [тук](https://example.org/guide)", "has lost the code 'one'"),
        ("`one` [тук](https://example.org/guide) [и](https://example.org/other)", "adds the link"),
        ("`one` [тук](https://example.org/guide) <div>и</div>", "adds the tag '<div>'"),
        ("`one` [тук](https://example.org/guide) <b>и", "does not pair <b>"),
    ],
)
def test_a_broken_message_is_located_and_skipped(tea, translation, fault):
    source = next(source for source in tea.export("bg") if source.startswith("Use"))
    tea.fill({source: translation, "Tea": "Чаят"})
    line = next(message.lineno for message in tea.catalogue() if message.id == source)
    outcome = tea.run("import", "work.po")
    assert (
        outcome.status == 1
        and f"work.po:{line}: error[broken-message] The translation {fault}" in outcome.err
    )
    assert "упътването" in tea.read("bg/tea.md") and "title: Чаят" in tea.read("bg/tea.md")


def test_a_language_that_course_yaml_has_stays_there(tea):
    outcomes = "outcomes:\n  - en: Brew\n    bg: Варите\n"
    tea.site.write("courses/c/course.yaml", f"# Ours\ntitle: Drinks # short\n{outcomes}")
    tea.export("bg")
    tea.fill({"Drinks": "Напитки"})
    tea.succeed("import", "work.po")
    titles = "title:\n  en: Drinks\n  bg: Напитки # short\n"
    assert tea.read("course.yaml") == f"# Ours\n{titles}{outcomes}"


def test_figures_glossary_assessments_and_course_texts(tea):
    site = tea.site
    site.write(
        "courses/c/course.yaml",
        "# Ours\ntitle: Drinks # short\noutcomes:\n  - en: Brew\n    bg: Варите\n",
    )
    site.write(
        "courses/c/en/_glossary.yaml",
        [{"id": "pot", "term": "Pot", "definition": "Jug", "lesson": "tea"}],
    )
    site.write(
        "courses/c/en/_assessments.json",
        {"final": [{"q": "Why", "options": ["Yes", "No"], "answer": 1}]},
    )
    site.write(
        "courses/c/assets/fig/pot.svg", '<svg viewBox="0 0 9 9"><text x="1">Lid</text></svg>'
    )
    tea.edit("en/tea.md", "## Leaves", ":::figure Parts\n![Pot](fig/pot.svg)\n:::\n\n## Leaves")
    tea.export("de")
    tea.fill(lambda message: "a < b & c" if message.id == "Lid" else f"DE {message.id}")
    tea.succeed("import", "work.po")
    assert tea.read("course.de.yaml") == "title: DE Drinks\noutcomes:Brew: DE Brew\n"
    assert yaml.safe_load(tea.read("de/_glossary.yaml"))[0]["lesson"] == "tea"
    assert json.loads(tea.read("de/_assessments.json")) == {
        "final": [{"q": "DE Why", "options": ["DE Yes", "DE No"]}]
    }
    assert (
        site.problems() == [] and site.page("de/tea").select_one("figure text").text == "a < b & c"
    )
    assert {state for name, state in tea.states().items() if name.startswith("de/")} == {"current"}


def test_nothing_is_written_outside_the_course(tea, tmp_path):
    tea.export("de")
    tea.fill(lambda message: message.id)
    (tmp_path / "elsewhere").mkdir()
    (tea.site.root / "courses/c/de").symlink_to(tmp_path / "elsewhere")
    tea.site.write("stray.po", 'msgctxt "c/../../../escape title"\nmsgid "Tea"\nmsgstr "Tee"\n')
    before = snapshot(tmp_path)
    assert "error[symlink]" in tea.run("import", "work.po").err
    assert tea.run("import", "work.po", "--lang", "../..").status == 2
    assert "unknown-message" in tea.run("import", "stray.po", "--lang", "fr").err
    assert snapshot(tmp_path) == before


def test_a_new_language_does_not_displace_the_source(i18n):
    i18n.site.lesson("fr/a.md")
    i18n.export("de")
    i18n.fill({"Title": "Titel"})
    assert (
        "source: fr" in i18n.run("import", "work.po").err
        and not (i18n.site.root / "courses/c/de").exists()
    )


def test_a_lesson_that_becomes_the_source_gets_the_answers(i18n):
    i18n.site.lesson("en/a.md")
    i18n.site.lesson("bg/b.md", "Текст.", quiz=[{"q": "Кой", "options": ["Да", "Не"], "answer": 1}])
    i18n.export("en")
    i18n.fill({"Кой": "Who", "Текст.": "Text."})
    assert "note[new-source]" in i18n.run("import", "work.po").err
    assert "answer: 1" in i18n.read("en/b.md") and i18n.site.problems() == []


@pytest.mark.parametrize(
    "content", [b'msgid "a"\nmsgstr "b\n', b'msgid "a"\n<<<<<<< HEAD\n', b"\n\x00\xff"]
)
def test_a_damaged_po_file_is_located(tea, content):
    tea.site.write("bad.po", content)
    outcome = tea.run("import", "bad.po", "--lang", "bg")
    assert outcome.status == 1 and outcome.err.startswith("bad.po:2: error[bad-po]")


def test_one_lessons_file_brings_in_a_figure_that_an_earlier_lesson_shares(i18n):
    i18n.site.write(
        "courses/c/assets/f.svg", '<svg xmlns="http://www.w3.org/2000/svg"><text>Leaf</text></svg>'
    )
    for name in ("a", "b c"):
        i18n.site.lesson(f"en/{name}.md", "![A figure](f.svg)")
    i18n.succeed("export", "b c", "--lang", "bg", "-o", "work.po")
    i18n.fill({"Leaf": "Лист"})
    i18n.succeed("import", "work.po")
    assert "<text>Лист</text>" in i18n.read("bg/f.svg")
