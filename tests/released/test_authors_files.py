"""Lessons, lock files and PO exports of the first release, opened by the present command."""

import json

import pytest
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from harness import snapshot
from released.version_1 import VERSION_1

LANGUAGES = ["ar", "en", "zh"]
TRANSLATIONS = 30
NOTICE = "[data-notice=outdated]"


def succeed(site, *arguments):
    """Runs the command, and returns what it printed."""
    result = site.run(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def translations(site):
    """Each translation's line of the status report, by `course/lesson/lang`."""
    rows = json.loads(succeed(site, "i18n", "status", "--format", "json"))
    return {
        f"{row['course']}/{row['lesson']}/{row['lang']}": row
        for row in rows
        if row["state"] != "source"
    }


def changes(site):
    """The changed parts of each translation that is not current."""
    return {
        name: [change["part"] for change in row["changes"]]
        for name, row in translations(site).items()
        if row["state"] != "current"
    }


def part_hashes(root):
    hashes = {}
    for lock in root.glob("courses/*/translations.lock"):
        for line in lock.read_text("utf-8").splitlines():
            if line.startswith("{") and "lesson" in (entry := json.loads(line)):
                hashes[lock.parent.name, entry["lesson"], entry["lang"]] = entry["parts"]
    return hashes


def authors_files(root):
    """Without the lock files and the words kept beside them, in which each import leaves a note of what it wrote."""
    files = snapshot(root / "courses")
    return {
        path: text.decode()
        for path, text in files.items()
        if not path.endswith(".lock") and ".translated-from/" not in path
    }


def messages(path):
    with path.open("rb") as file:
        catalogue = read_po(file)
    assert not catalogue.obsolete
    return [(item.context, item.id, item.string, item.fuzzy) for item in catalogue if item.id]


def replace_once(file, old, new):
    text = file.read_text("utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), "utf-8")


def pages_with_notice(site):
    return [
        page.parent.relative_to(site.output).as_posix()
        for page in sorted(site.output.rglob("index.html"))
        if BeautifulSoup(page.read_bytes(), "html.parser").select(NOTICE)
    ]


def test_it_builds_strictly_with_no_outdated_notice(built_old_site):
    assert pages_with_notice(built_old_site) == []
    assert snapshot(built_old_site.root / "courses") == snapshot(VERSION_1 / "site/courses")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_translated_label_and_option_reaches_its_page(built_old_site, lang):
    expected = {
        "en": ["The function exists", "Lower beads count one", "Both are added", "Read the task"],
        "ar": ["الدالة موجودة", "الخرز السفلي بواحد", "يُجمع الاثنان", "اقرأ المسألة"],
        "zh": ["函数已经定义", "上下相加", "读作五", "读懂题目"],
    }
    shown = ""
    for lesson in ("beads", "carry"):
        page = built_old_site.output / lang / "abacus" / lesson / "index.html"
        shown += BeautifulSoup(page.read_bytes(), "html.parser").main.get_text()
    assert [text for text in expected[lang] if text not in shown] == []


def test_every_translation_is_current(old_site):
    states = [row["state"] for row in translations(old_site).values()]
    assert states == ["current"] * TRANSLATIONS


def test_accepting_afresh_gives_the_same_hashes(old_site):
    for lock in old_site.root.glob("courses/*/translations.lock"):
        lock.unlink()
    succeed(old_site, "i18n", "accept")
    released = part_hashes(VERSION_1 / "site")
    assert len(released) == TRANSLATIONS
    assert part_hashes(old_site.root) == released


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_fresh_export_has_the_same_messages(old_site, lang):
    succeed(old_site, "i18n", "export", "--lang", lang, "-o", "fresh.po")
    fresh = messages(old_site.root / "fresh.po")
    of_courses = [message for message in fresh if not message[0].startswith("_site/")]
    assert of_courses == messages(VERSION_1 / f"po/{lang}.po")
    assert all(translation and not is_fuzzy for _, _, translation, is_fuzzy in fresh)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_old_export_imports_with_no_change(old_site, lang):
    result = old_site.run("i18n", "import", VERSION_1 / f"po/{lang}.po")
    assert (result.returncode, result.stderr) == (0, "")
    assert authors_files(old_site.root) == authors_files(VERSION_1 / "site")
    assert part_hashes(old_site.root) == part_hashes(VERSION_1 / "site")


@pytest.mark.parametrize(
    ("export", "corrections"),
    [
        (
            "ar",
            {
                "tea/ar/leaves.md": ("أغلق العلبة.", "أحكم إغلاق العلبة."),
                "tea/ar/water.json": ("كوب أزرق", "كوب أحمر"),
                "tea/ar/_glossary.yaml": ("الترك في ماء ساخن.", "الغمر في ماء ساخن."),
                "tea/ar/figures/journey.svg": ("من الورقة إلى الكوب", "من الحقل إلى الكوب"),
                "abacus/ar/beads.md": ("يُجمع الاثنان", "يُجمعان معًا"),
            },
        ),
        (
            "zh",
            {
                "tea/zh/timing.yaml": ("时间正确", "时长正确"),
                "tea/zh/_assessments.yaml": ("它是香草。", "它是一种香草。"),
                "tea/course.yaml": ("一把水壶", "一只水壶"),
            },
        ),
        # Only the lock's `imported` marks tell these files' words from a newer edit, which is kept.
        ("zh-imported", {"tea/zh/leaves.md": ("盖好茶罐。", "盖紧茶罐。")}),
        ("en-imported", {"abacus/en/beads.md": ("Both are added", "The two are added")}),
    ],
)
@pytest.mark.slow
def test_corrections_made_in_the_old_export_arrive(old_site, export, corrections):
    po = old_site.write("corrected.po", (VERSION_1 / f"po/{export}.po").read_bytes())
    expected = authors_files(old_site.root)
    for path, (old, new) in corrections.items():
        replace_once(po, f'msgstr "{old}"', f'msgstr "{new}"')
        assert old in expected[path]
        expected[path] = expected[path].replace(old, new)

    succeed(old_site, "i18n", "import", po)

    assert authors_files(old_site.root) == expected
    assert changes(old_site) == {}


@pytest.mark.slow
def test_an_edit_to_a_question_makes_just_that_part_outdated(old_site):
    source = old_site.root / "courses/tea/en/leaves.md"
    replace_once(source, "Which tea is oxidised longest?", "Which tea is darkest?")
    assert changes(old_site) == {
        "tea/leaves/ar": ["question:darkest"],
        "tea/leaves/zh": ["question:darkest"],
    }
    succeed(old_site, "build")
    assert pages_with_notice(old_site) == ["ar/tea/leaves", "zh/tea/leaves"]


@pytest.mark.parametrize("lang", ["ar", "zh"])
def test_the_old_marks_tell_which_message_of_a_part_changed(old_site, lang):
    source = old_site.root / "courses/tea/en/leaves.md"
    replace_once(source, "It rests for hours.", "It rests all night.")
    replace_once(source, "Warm the pot.", "Rinse the pot.")
    succeed(old_site, "i18n", "export", "--lang", lang, "-o", "fresh.po")
    fuzzy = {text for _, text, _, is_fuzzy in messages(old_site.root / "fresh.po") if is_fuzzy}
    assert fuzzy == {"It rests all night.", "Rinse the pot."}
