"""What a coordinator sees: how much is left, what changed, and which terms drift."""

import json
import shutil

import pytest

from coursegen.cli import main
from coursegen.translation.edits import Edit, word_diff


def row(i18n, lang, lesson="tea"):
    rows = json.loads(i18n.succeed("status", "--format", "json"))
    return next(each for each in rows if (each["lang"], each["lesson"]) == (lang, lesson))


def kept(i18n):
    return sorted((i18n.site.root / "courses/c/.translated-from/tea").iterdir())


def test_status_counts_the_words_that_are_left(i18n):
    i18n.site.lesson("en/a.md", "One two three.\n\nFour five six seven.\n\n```\nnot words\n```")
    i18n.site.lesson("en/b.md", "Eight.")
    i18n.site.write("coursegen.yaml", "languages: [en, bg]\n")
    i18n.export("bg")
    i18n.fill({"One two three.": "Едно две три."})
    i18n.succeed("import", "work.po")
    assert [row(i18n, "bg", "a")[key] for key in ("words", "wordsLeft")] == [8, 5]
    for name in ("table", "markdown", "html"):
        assert "bg: 30% translated, 7 of 10 words left." in i18n.succeed("status", "--format", name)
    assert "| *words left* |  | 7 |" in i18n.succeed("status", "--format", "markdown")

    i18n.edit("en/a.md", "three", "more")
    report = i18n.succeed("status")
    assert (
        "title (unfinished); introduction (unfinished)\n    One two [-three.-]{+more.+}\n" in report
    )


def test_a_change_is_shown_as_a_word_diff_and_as_the_previous_source(tea):
    assert row(tea, "bg")["wordsLeft"] == 0
    tea.edit("en/tea.md", "a little", "a <b>lot</b>")
    assert row(tea, "bg")["wordsLeft"] == 5
    assert "Let it cool a [-little.-]{+<b>lot</b>.+}\n" in tea.succeed("status")
    assert r"<del>little.</del><ins>\<b\>lot" in tea.succeed("status", "--format", "markdown")
    assert "<del>little.</del><ins>&lt;b&gt;lot" in tea.succeed("status", "--format", "html")
    tea.export("bg")
    text = (tea.site.root / "work.po").read_text("utf-8")
    assert '#, fuzzy\n#| msgid "Let it cool a little."\nmsgctxt "c/tea #Water"' in text
    assert text.count("#|") == 1


def test_a_revision_is_kept_while_a_translation_needs_it(tea):
    tea.site.write("courses/c/ru/tea.md", tea.read("bg/tea.md"))
    tea.succeed("accept")
    tea.edit("en/tea.md", "a little", "a lot")
    tea.succeed("accept", "tea", "--lang", "bg")
    tea.edit("en/tea.md", "a lot", "fully")
    befores = [row(tea, lang)["edits"][0]["before"] for lang in ("bg", "ru")]
    assert befores == ["Let it cool a lot.", "Let it cool a little."]
    tea.succeed("accept", "tea")
    assert len(kept(tea)) == 1


def test_without_the_kept_words_only_the_diff_is_missing_and_accept_restores_them(tea):
    before = kept(tea)
    shutil.rmtree(before[0].parent)
    tea.succeed("accept")
    assert kept(tea) == before
    before[0].write_text("<<<<<<<")
    tea.edit("en/tea.md", "a little", "a lot")
    assert [row(tea, "bg")[key] for key in ("state", "edits")] == ["outdated", []]


@pytest.mark.parametrize(
    ("before", "after", "runs"),
    [
        ("网格搜索很慢。", "网格搜索很快。", ["网格搜索很", "慢", "快", "。 "]),
        ("a b", "a b c", ["a b ", "c", " "]),
        ("a b c d e f g h", "x b c d e f g h", ["a", "x", " ", "b c d e … "]),
    ],
)
def test_a_diff_is_short_in_any_script(before, after, runs):
    found = [run.text for run in word_diff(Edit("", before, after))]
    assert found == runs


def test_check_notes_a_term_that_is_worded_unlike_the_glossary(i18n, capsys):
    def notes():
        assert main(["check"]) == 0
        lines = "".join(capsys.readouterr()).splitlines()
        return [line.partition(":")[0] for line in lines if "term-drift" in line]

    def glossary(lang, term):
        i18n.site.write(
            f"courses/c/{lang}/_glossary.yaml", f"- {{id: t, term: {term}, definition: D}}"
        )

    glossary("en", "Learning rate")
    glossary("bg", "Скорост на обучение")
    for name, source, translation in [
        ("inflected", "Learning rates matter.", "Скоростта на обучението е важна."),
        ("other", "Set the learning\nrate.", "Задайте стъпката."),
        ("unused", "A learning rateable.", "Нещо друго."),
    ]:
        i18n.site.lesson(f"en/{name}.md", source)
        i18n.site.lesson(f"bg/{name}.md", translation)
    assert notes() == ["courses/c/bg/other.md"]
    glossary("bg", "Стъпка")
    assert notes() == ["courses/c/bg/inflected.md"]
