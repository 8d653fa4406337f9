"""Several people change one translation at once, and none of their work is lost."""

import shutil
import subprocess
import sys
import threading

import pytest
from harness import needs_msgfmt, snapshot

from coursegen.cli import main
from coursegen.pipeline import workers
from coursegen.translation import course_import, spreading


def copies(i18n):
    return "".join(path.read_text("utf-8") for path in i18n.site.root.glob("set-aside/c/bg/*"))


def hand_out(i18n, **corrections):
    """Each reviewer gets a copy of one export, and corrects it."""
    i18n.export("bg")
    for name, texts in corrections.items():
        shutil.copy("work.po", f"{name}.po")
        i18n.fill(texts, f"{name}.po")


@pytest.mark.parametrize("has_one_name", [False, True])
def test_two_reviewers_corrections_both_stay(tea, has_one_name):
    hand_out(
        tea,
        first={"Tea is a drink.": "Първа поправка.", "Tea": "Първи чай"},
        second={"Let it cool a little.": "Втора поправка.", "Tea": "Втори чай"},
    )
    tea.succeed("import", "first.po")
    name = "second.po"
    if has_one_name:
        name = shutil.copy("second.po", "first.po")
    outcome = tea.run("import", name)
    assert outcome.err.count("warning[") == 1 and "skipped 1 in conflict" in outcome.out
    assert "The PO file has 'Втори чай', and that file keeps 'Първи чай'" in outcome.err
    text = tea.read("bg/tea.md")
    assert "Първа поправка." in text and "Втора поправка." in text and "Първи чай" in text
    assert copies(tea) == ""

    assert "set-aside" in tea.succeed("import", name, "--overwrite")
    assert "Втори чай" in tea.read("bg/tea.md") and "Първа поправка." in tea.read("bg/tea.md")
    assert "Първи чай" in copies(tea)


def test_two_reviewers_each_finish_half_of_a_section(tea):
    tea.edit("en/tea.md", "fresh", "cold")
    tea.edit("en/tea.md", "a little", "well")
    hand_out(
        tea,
        first={"Boil cold water in a kettle.": "Кипнете."},
        second={"Let it cool well.": "Чакайте."},
    )
    tea.succeed("import", "first.po")
    assert tea.states()["bg/tea"] == [("section:Water", "changed")]
    tea.succeed("import", "second.po")
    assert tea.states()["bg/tea"] == "current"


def test_a_reviewer_may_revise_a_file_under_another_name(tea):
    hand_out(tea, monday={"Tea": "Първи чай", "Green": "Зелената"})
    tea.succeed("import", "monday.po")
    shutil.copy("monday.po", "friday.po")
    tea.fill({"Tea": "Втори чай"}, "friday.po")
    tea.succeed("import", "friday.po")
    assert "newer-edit" in tea.run("import", "monday.po").err
    assert "Втори чай" in tea.read("bg/tea.md")


@needs_msgfmt
def test_a_hand_correction_survives_msgmerge(tea):
    hand_out(tea, old={"Tea": "Чай от файла"})
    tea.edit("bg/tea.md", "Чаят е напитка.", "Поправено.")
    tea.edit("bg/tea.md", "title: Чай", "title: Чай на ръка")
    tea.export("bg", "fresh.po")
    subprocess.run(["msgmerge", "-q", "-o", "merged.po", "old.po", "fresh.po"], check=True)
    before = tea.read("bg/tea.md")
    assert tea.run("import", "merged.po").err.count("newer-edit") == 1
    assert tea.read("bg/tea.md") == before


def test_a_platforms_older_text_under_new_comments_is_a_conflict(tea):
    hand_out(tea, first={"Tea": "Чай от платформата"})
    tea.succeed("import", "first.po")
    tea.edit("bg/tea.md", "Чай от платформата", "Чай на ръка")
    tea.edit("en/tea.md", "a little", "for a minute")
    tea.succeed("accept", "tea")
    hand_out(tea, second={"Tea": "Чай от платформата"})
    assert "newer-edit" in tea.run("import", "second.po").err
    assert "Чай на ръка" in tea.read("bg/tea.md")


def test_a_platform_does_not_undo_a_hand_correction_to_accepted_words(tea):
    tea.edit("bg/tea.md", "Чаят е напитка.", "Поправено.")
    hand_out(tea, returned={"Tea is a drink.": "Чаят е напитка."})
    assert "newer-edit" in tea.run("import", "returned.po").err
    assert "Поправено." in tea.read("bg/tea.md")


def test_what_a_typo_in_the_source_withdraws_is_set_aside(tea):
    before = tea.read("bg/tea.md")
    tea.edit("en/tea.md", "quiz:", "quizz:")
    tea.export("bg")
    assert "removed or replaced. It is in set-aside/c/bg/tea." in tea.succeed("import", "work.po")
    assert copies(tea) == before


def test_a_file_stays_if_no_copy_can_be_kept(tea, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tea.site.root / "set-aside").symlink_to(tmp_path / "elsewhere")
    tea.edit("en/tea.md", "quiz:", "quizz:")
    tea.export("bg")
    before = snapshot(tmp_path)
    assert "error[symlink]" in tea.run("import", "work.po").err
    assert snapshot(tmp_path) == before


COMMENTED = """---
title: Заглавие
quiz:
  # за първия
  - q: Първи?
    options: [А1, Б1]
  # за втория
  - q: Втори? # на реда
    options:
      - А2 # до отговора
      - Б2
    # под втория
  # за третия
  - q: Трети?
    options: [А3, Б3]
---
<!-- най-отгоре -->

Едно.

<!-- пред списъка -->

- Две

<!-- най-отдолу -->
"""


def test_comments_stay_with_what_they_are_about(i18n):
    quiz = [{"q": f"Q{n}?", "options": [f"A{n}", f"B{n}"], "answer": 0} for n in (1, 2, 3)]
    i18n.site.lesson("en/a.md", "One.\n\n- Two", quiz=quiz)
    i18n.site.write("courses/c/bg/a.md", COMMENTED)
    i18n.succeed("accept")
    i18n.site.lesson("en/a.md", "New.\n\nOne.\n\n- Two", quiz=quiz[1:])
    i18n.export("bg")
    i18n.fill({"New.": "Ново.", "Q2?": "Втори?", "A2": "А2", "B2": "Б2"})
    i18n.succeed("import", "work.po")
    expected = COMMENTED.replace("  # за първия\n  - q: Първи?\n    options: [А1, Б1]\n", "")
    assert i18n.read("bg/a.md") == expected.replace("<!-- най-отгоре", "Ново.\n\n<!-- най-отгоре")
    assert copies(i18n) == COMMENTED


def test_a_platform_cannot_bring_back_a_wording_that_was_replaced_and_accepted(tea):
    tea.edit("bg/tea.md", "Чаят е напитка.", "Чаят е питие.")
    tea.succeed("accept", "tea")
    tea.export("bg")
    tea.fill({"Tea is a drink.": "Чаят е напитка."})
    assert "newer-edit" in tea.run("import", "work.po").err
    assert "Чаят е питие." in tea.read("bg/tea.md")


def translate_into(i18n, *languages):
    i18n.site.write("courses/c/course.yaml", {"title": "Drinks", "source": "en"})
    for lang in languages:
        i18n.export(lang, f"{lang}.po")
        i18n.fill(lambda message, lang=lang: f"{lang} {message.id}", f"{lang}.po")


def test_two_imports_take_turns(tea, monkeypatch):
    translate_into(tea, "de", "fr")
    second = threading.Thread(target=main, args=(["i18n", "import", "fr.po"],))
    write = course_import.write_file

    def write_slowly(path, text):
        if second.ident is None:
            second.start()
            second.join(0.5)  # unless it has to wait
        return write(path, text)

    monkeypatch.setattr(course_import, "write_file", write_slowly)
    main(["i18n", "import", "de.po"])
    second.join()
    states = tea.states()
    assert {states[f"{lang}/{unit}"] for lang in ("de", "fr") for unit in ("tea", "_course")} == {
        "current"
    }


KILLED_AT_A_RENAME = """
import os, sys
from coursegen.cli import main
left, rename = int(sys.argv[1]), os.replace
def replace(*paths):
    global left
    left -= 1
    if not left:
        os._exit(9)
    rename(*paths)
os.replace = replace
main(["i18n", "import", "de.po"])
"""


@pytest.mark.slow
def test_a_killed_import_is_repaired_by_running_it_again(tea, tmp_path):
    tea.site.lesson("en/unfinished.md", "Short.\n\nText.")
    tea.export("de", "de.po")
    tea.fill(lambda message: message.id != "Short." and f"de {message.id}", "de.po")
    whole = shutil.copytree(tea.site.root, tmp_path / "whole")
    shutil.copy("de.po", whole)
    assert main(["i18n", "import", str(whole / "de.po"), str(whole)]) == 0
    # The journal and both lessons are written, and the lock is about to be.
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, "4"]).returncode == 9
    assert '"de"' not in tea.read("translations.lock") and "de Text." in tea.read(
        "de/unfinished.md"
    )
    tea.succeed("import", "de.po")
    assert snapshot(tea.site.root / "courses") == snapshot(whole / "courses")


def test_an_import_whose_lock_was_lost_is_tracked_again(tea):
    translate_into(tea, "de")
    before = tea.read("translations.lock")
    tea.succeed("import", "de.po")
    tea.site.write("courses/c/translations.lock", before)
    tea.succeed("import", "de.po")
    assert tea.states()["de/tea"] == "current"


@pytest.mark.slow
def test_workers_export_and_import_several_courses(i18n, monkeypatch):
    monkeypatch.setattr(spreading, "core_count", lambda: 2)
    monkeypatch.setattr(workers, "can_fork", lambda: False)
    monkeypatch.setattr(workers, "_WORTH_SPAWNING", 0)
    for course in "cd":
        i18n.site.write(f"courses/{course}/en/{course}.md", "---\ntitle: Tea\n---\nUse `one`.\n")
    i18n.site.write("courses/d/en/broken.md", "---\ntitle: [\n---\n")
    assert "broken.md" in i18n.run("export", "--lang", "bg", "-o", "work.po").err
    i18n.fill(lambda message: "Без код." if message.context == "d/d body" else f"Б {message.id}")
    outcome = i18n.run("import", "work.po")
    assert "Imported 3 messages, and skipped 1 broken." in outcome.out
    assert i18n.read("bg/c.md").endswith("Б Use `one`.\n")
    assert '"lesson":"d","parts"' in i18n.read("../d/translations.lock")


@pytest.mark.slow
def test_workers_share_one_course_for_accept_and_status(tea, monkeypatch, tmp_path):
    for name in "abc":
        for lang in ("en", "bg"):
            tea.site.write(f"courses/c/{lang}/{name}.md", tea.read(f"{lang}/tea.md"))
    tea.edit("en/tea.md", "a drink", "a hot drink")
    alone = shutil.copytree(tea.site.root, tmp_path / "alone")
    commands = (["accept"], ["status", "--format", "json"])
    expected = [tea.run(*command, alone) for command in commands]
    monkeypatch.setattr(spreading, "core_count", lambda: 3)
    monkeypatch.setattr(workers, "_WORTH_FORKING", 0)
    monkeypatch.setattr(workers, "_WORTH_SPAWNING", 0)
    outcomes = [tea.run(*command) for command in commands]
    assert [each.out for each in outcomes] == [each.out for each in expected]
    assert "Accepted 3" in outcomes[0].out
    assert "bg/tea.md:1: warning[not-accepted]" in outcomes[0].err
    assert snapshot(tea.site.root / "courses") == snapshot(alone / "courses")
