import json
import subprocess
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from harness import snapshot

from coursegen import UsageError
from coursegen.scaffold.requirement import requirement_files


def welcome(site, lang):
    return BeautifulSoup(
        (site.output / lang / "first-course/welcome/index.html").read_text("utf-8"), "html.parser"
    )


@pytest.mark.slow
def test_a_site_in_any_languages_passes_a_strict_check(empty):
    assert (
        empty.run(
            "init", "--languages", "ja, ar,en,zh,bg,es,fr,no,zh_hant,AR", "--ci", "none"
        ).returncode
        == 0
    )
    checked = empty.run("check", "--strict", "--run")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert empty.problems() == []
    for lang in ("ar", "en", "zh", "bg", "es", "fr"):
        page = welcome(empty, lang)
        assert page.select_one("[data-lesson-body]")["lang"] == lang
        assert not page.select("[data-notice]")
    for lang in ("ja", "no", "zh-hant"):
        page = welcome(empty, lang)
        assert page.select_one("[data-lesson-body]")["lang"] == "ar"
        assert page.select("[data-notice=fallback]")


def test_an_edit_to_a_starter_lesson_outdates_its_translation(empty, command):
    command("init", "--languages", "en,ar", "--ci", "none")
    assert command("i18n", "status", "--strict")[0] == 0
    source = empty.root / "courses/first-course/en/welcome.md"
    source.write_text(source.read_text("utf-8") + "\nMore.\n", "utf-8")
    assert command("i18n", "status", "--strict")[0] == 1


def test_the_starter_lessons_need_no_programming(empty, command):
    command("init", "--languages", "en,ar", "--ci", "none")
    assert empty.problems() == []
    html = (empty.output / "ar/first-course/first-exercise/index.html").read_text("utf-8")
    page = BeautifulSoup(html, "html.parser").main
    assert "تمتص البذرة الماء" in page.text
    assert page.select("pre, code, textarea") == []


def test_english_is_marked_where_no_language_has_starter_words(empty, command):
    status, printed = command("init", "--languages", "he", "--ci", "none")
    assert status == 0
    assert "English placeholders" in printed
    assert empty.problems() == []
    page = welcome(empty, "he")
    assert "English placeholder" in page.h1.text
    assert "Markdown file" in page.select_one("[data-lesson-body] [lang=en][dir=ltr]").text


@pytest.mark.parametrize("title", ["no", "0.10", "a: {b} #c", "'\"${{ x }}", "--- ...", "می‌خواهم"])
def test_a_title_stays_text(empty, command, title):
    assert command("init", f"--title={title}", "--ci", "none")[0] == 0
    assert yaml.safe_load((empty.root / "coursegen.yaml").read_text("utf-8"))["title"] == title


@pytest.mark.parametrize("tags", ["", "en,", "../x", "english", "en,a b"])
def test_bad_languages_write_nothing(empty, command, tags):
    status, printed = command("init", "--languages", tags)
    assert (status, snapshot(empty.root)) == (2, {})
    assert "not a language tag" in printed


@pytest.mark.parametrize(
    "path", ["coursegen.yml", "requirements.txt", "courses/mine/fr/a.md", "schemas"]
)
def test_a_file_in_the_way_stops_everything(empty, command, path):
    empty.write(path, "mine")
    assert command("init")[0] == 2
    assert snapshot(empty.root) == {path: b"mine"}


def test_a_repository_keeps_its_readme(empty, command):
    empty.write("README.md", "mine")
    status, printed = command("init", "--ci", "none")
    assert (status, (empty.root / "README.md").read_text()) == (0, "mine")
    assert "Kept your README.md" in printed


def test_an_imported_site_gets_a_workflow_and_no_sample_lessons(empty, command, tmp_path):
    (tmp_path / "old/docs").mkdir(parents=True)
    (tmp_path / "old/mkdocs.yml").write_text("site_name: Old")
    (tmp_path / "old/docs/index.md").write_text("# Home\n\nText.")
    assert command("import", tmp_path / "old", ".")[0] == 0
    before = snapshot(empty.root)
    assert b"model-written" not in before["README.md"]
    assert "init --ci github" in command("init")[1]

    assert command("init", "--ci", "github", "--install-from", "https://example.org/a.zip")[0] == 0
    status, printed = command(
        "init", "--ci", "gitlab", "--install-from", "https://example.org/b.zip"
    )
    assert status == 0
    assert "add: coursegen @ https://example.org/b.zip" in printed
    after = snapshot(empty.root)
    assert before.items() <= after.items()
    added = {".github/workflows/pages.yml", ".gitlab-ci.yml", "requirements.txt"}
    assert after.keys() - before.keys() == added
    assert b"a.zip" in after["requirements.txt"]


def test_git_merges_lock_files_and_ignores_what_is_generated(empty, command):
    assert command("init", "--ci", "none")[0] == 0
    script = "git init -q; git check-attr merge courses/c/translations.lock; git check-ignore output/a vendor/a report.html"
    printed = subprocess.check_output(script, shell=True, cwd=empty.root, text=True)
    assert printed.splitlines() == [
        "courses/c/translations.lock: merge: union",
        "output/a",
        "vendor/a",
        "report.html",
    ]


def test_a_first_guess_at_a_command_gets_directions(command):
    status, printed = command()
    assert status == 2 and "start a site" in printed
    command("init", "--ci", "none")
    status, printed = command("new", "lesson", "median")
    assert status == 2 and "first-course/median" in printed


def installed_from(tmp_path, origin):
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        (tmp_path / name).write_text(distribution("coursegen").read_text(name), "utf-8")
    (tmp_path / "direct_url.json").write_text(json.dumps(origin))
    return PathDistribution(Path(tmp_path))


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        (
            {"url": "https://me:secret@example.org/c.git", **GIT},
            "git+https://example.org/c.git@abc123",
        ),
        (
            {"url": "https://example.org/c", "subdirectory": "x", **GIT},
            "git+https://example.org/c@abc123#subdirectory=x",
        ),
        (
            {"url": "https://example.org/c.whl", "archive_info": {"hashes": {"sha256": "ff"}}},
            "https://example.org/c.whl#sha256=ff",
        ),
    ],
)
def test_a_remote_origin_is_pinned_without_credentials(tmp_path, origin, expected):
    files = requirement_files(installed_from(tmp_path, origin), None)
    assert list(files) == ["requirements.txt"]
    assert files["requirements.txt"].splitlines()[-1] == f"coursegen @ {expected}"


@pytest.mark.parametrize(
    "url",
    [
        "file:///src",
        "ssh://git@example.org/c",
        "https://localhost/c",
        "https://example.org/c?token=1",
    ],
)
def test_an_origin_that_a_runner_cannot_reach_gives_a_wheel(tmp_path, url):
    files = requirement_files(installed_from(tmp_path, {"url": url, **GIT}), None)
    assert files[files["requirements.txt"].splitlines()[-1].removeprefix("./")].startswith(b"PK")


def test_the_source_can_be_given():
    installed, url = distribution("coursegen"), "git+https://${TOKEN}@example.org/c@v1"
    assert requirement_files(installed, url)["requirements.txt"].endswith(f"coursegen @ {url}\n")
    for bad in ("coursegen", "https://example.org/a\n--pre", "git+https://me:secret@example.org/c"):
        with pytest.raises(UsageError):
            requirement_files(installed, bad)
