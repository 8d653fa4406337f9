import re
import shutil

import pytest
from bs4 import BeautifulSoup
from harness import REPOSITORY, snapshot

from coursegen.cli import main


@pytest.fixture
def started(empty, command):
    assert command("init", "--languages", "en,ar", "--ci", "none")[0] == 0
    return empty


def read(site, path):
    return BeautifulSoup((site.output / path / "index.html").read_text("utf-8"), "html.parser")


def test_additions_build_cleanly_and_change_no_file(started, command):
    before = snapshot(started.root)
    assert command("new", "course", "no", "--title", "a: <b>")[0] == 0
    assert command("new", "lesson", "no/010", "--title", "null", started.root)[0] == 0
    assert command("new", "lesson", "first-course/a-last-one")[0] == 0
    assert command("new", "lesson", "first-course/فصل/درس", "--lang", "ar")[0] == 0
    assert command("new", "translation", "no", "--lang", "ar", started.root)[0] == 0
    assert before.items() <= snapshot(started.root).items()
    assert started.problems() == []
    assert read(started, "en/no").h1.text == "a: <b>"
    assert read(started, "en/no/010").h1.text == "null"
    assert read(started, "ar/no/010").select("[data-notice=fallback]")
    outline = [
        link["data-entry"] for link in read(started, "en/first-course").select("main [data-entry]")
    ]
    assert outline[:3] == ["welcome", "first-exercise", "a-last-one"]


@pytest.mark.parametrize(
    "arguments",
    [
        *(
            ["course", name]
            for name in (
                "../out",
                "/tmp/x",
                "a/b",
                "search",
                "_x",
                ".x",
                "First-Course",
                "a\nb",
                "",
            )
        ),
        *(
            ["lesson", f"first-course/{name}"]
            for name in ("../x", "", "README", "_x", "assets/x", "Welcome", "a//b")
        ),
        ["lesson", "frist-course/x"],
        ["lesson", "first-course/x", "--lang", "../.."],
        ["lesson", "first-course/x", "--title", "\x1b[31m"],
        ["translation", "first-course/welcome", "--lang", "ar"],
        ["translation", "first-course/missing", "--lang", "fr"],
        ["translation", "first-course", "--lang", "ar"],
    ],
)
def test_a_bad_or_taken_name_writes_nothing(started, command, arguments):
    before = snapshot(started.root.parent)
    status, printed = command("new", *arguments)
    assert (status, snapshot(started.root.parent)) == (2, before)
    assert printed.startswith("coursegen: error: ")


def test_nothing_is_written_through_a_link(started, command, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (started.root / "courses/first-course/fr").symlink_to(tmp_path / "elsewhere")
    assert command("new", "translation", "first-course", "--lang", "fr")[0] == 2
    assert snapshot(tmp_path / "elsewhere") == {}


def test_a_draft_holds_only_words_and_shows_what_its_source_shows(empty, command):
    courses = ("ml-crash-course", "web-and-data")
    ignored = shutil.ignore_patterns("ar", "zh", "bg", "translations.lock")
    shutil.copytree(REPOSITORY / "courses", empty.root / "courses", ignore=ignored)
    for course in courses:
        assert command("new", "translation", course, "--lang", "en-GB")[0] == 0
    drafts = list(empty.root.glob("courses/*/en-GB/*"))
    assert len(drafts) == 13
    for draft in drafts:
        text = draft.read_text("utf-8")
        assert not re.search(
            r"^\s*(- )?(answer|starter|solution|checks|correct|bugLines|url|kind):", text, re.M
        )
        assert "draft: true\n" in text
        draft.write_text(text.replace("draft: true\n", ""), "utf-8")
    assert empty.problems() == []
    finals = [read(empty, f"{lang}/ml-crash-course/-/final") for lang in ("en", "en-gb")]
    labels = [[each.text for each in page.select("[data-correct] label")] for page in finals]
    assert labels[0] == labels[1] != []
    for draft in [each for each in drafts if each.stem != "_assessments"]:
        source, copy = (
            read(empty, f"{lang}/{draft.parent.parent.name}/{draft.stem}")
            for lang in ("en", "en-gb")
        )
        assert not copy.select("[data-notice=fallback]")
        for part in ("[data-lesson-body]", "[data-quiz] label", "[data-exercise]"):
            assert [item.text for item in copy.select(part)] == [
                item.text for item in source.select(part)
            ]


def test_the_user_is_told_what_to_list(empty, command):
    empty.lesson("en/a.md")
    empty.write("coursegen.yaml", "languages: [en]")
    empty.write("courses/c/course.yaml", "sections: [{lessons: [a]}]")
    assert (
        "List 'b' under 'sections' in courses/c/course.yaml" in command("new", "lesson", "c/b")[1]
    )
    assert "Add fr to 'languages'" in command("new", "translation", "c/a", "--lang", "fr")[1]


def test_a_draft_never_displaces_a_source(empty, command):
    empty.lesson("bg/a.md")
    for arguments in (["translation", "c/a"], ["lesson", "c/b"]):
        status, printed = command("new", *arguments, "--lang", "en")
        assert status == 2 and "source: bg" in printed
    empty.write("courses/c/course.yaml", "source: bg")
    empty.lesson("fr/french-only.md")
    status, printed = command("new", "translation", "c", "--lang", "en")
    assert status == 0 and "would become the source of french-only" in printed
    assert command("new", "translation", "c/french-only", "--lang", "bg")[0] == 2
    assert empty.build().ok
    assert empty.page("fr/french-only").h1.text == empty.page("bg/a").h1.text == "Title"


@pytest.mark.parametrize(
    "words",
    [
        "new course d --lang jp",
        "new lesson c/b --lang jp",
        "new translation c --lang jp",
        "i18n export -o a.po --lang jp",
        "i18n import ../a.po --lang jp",
        "i18n translate --dry-run --lang jp",
        "init other --languages en,jp",
    ],
)
def test_a_code_that_no_language_has_must_be_the_sites_own(site, monkeypatch, capsys, words):
    site.lesson("en/a.md")
    (site.root.parent / "a.po").write_text('msgid "Text."\nmsgstr "Words."\n')
    monkeypatch.chdir(site.root)
    before = snapshot(site.root)
    assert (main(words.split()), snapshot(site.root)) == (2, before)
    assert "No language has the code 'jp'" in capsys.readouterr().err
    site.write("coursegen.yaml", "languages: [en, jp]")
    assert words.startswith("init") or main(words.split()) == 0
