"""The output folder is never left worse than it was."""

import errno
import json
import os
import subprocess
import sys

import pytest
from harness import COMMAND, snapshot

import coursegen

# Runs a build that dies, without cleaning up, at its nth change to the disk.
KILLED_BUILD = """
import os, sys, coursegen
left = int(sys.argv[1])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.rmdir") and "/output" in str(arguments) and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(count)
coursegen.build(".")
"""


@pytest.fixture
def built(site):
    site.lesson("en/a.md", "First")
    assert site.build().ok
    return site


def test_a_failed_build_changes_nothing(built):
    before = snapshot(built.output)
    built.lesson("en/a.md", "Second")
    broken = built.write("courses/c/en/b.json", "{")
    assert not built.build().ok
    broken.unlink()
    built.write("themes/default/templates/course.html", "{{ nope }}")
    assert not built.build().ok
    assert snapshot(built.output) == before


@pytest.mark.parametrize(
    "output", [".", "..", "courses", "courses/c/new", "themes/x", "mine", "notes.txt", "link"]
)
def test_dangerous_folders_are_refused(site, output):
    site.lesson("en/a.md")
    site.write("mine/thesis.txt", "years of work")
    site.write("notes.txt", "notes")
    (site.root / "link").symlink_to(site.root / "courses")
    before = snapshot(site.root)
    done = site.run("build", "--no-cache", "-o", output)
    assert (done.returncode, "output folder" in done.stderr) == (2, True)
    assert snapshot(site.root) == before


def test_only_our_own_files_are_replaced_or_removed(site):
    theirs = {
        ".git/HEAD": b"ref",
        "CNAME": b"example.org",
        ".gitkeep": b"",
        ".nojekyll": b"theirs",
        ".gitignore": b"*",
    }
    for path, content in theirs.items():
        site.write(f"output/{path}", content)
    site.lesson("en/a.md")
    gone = site.lesson("en/b.md")
    assert site.build().ok
    theirs["en/c/b/notes.txt"] = theirs["en/c/new/index.html"] = b"added later"
    for path, content in theirs.items():
        site.write(f"output/{path}", content)
    gone.unlink()
    assert site.build().removed == 1
    site.lesson("en/new.md")
    with pytest.raises(coursegen.UsageError, match="not written by coursegen"):
        site.build()
    assert theirs.items() <= snapshot(site.output).items()


@pytest.mark.parametrize(
    "path", ["../precious.txt", "{root}/precious.txt", ".git/HEAD", "away/precious.txt"]
)
def test_a_doctored_manifest_deletes_nothing(built, path):
    precious = [built.write("precious.txt", "x"), built.write("output/.git/HEAD", "x")]
    (built.output / "away").symlink_to(built.root)
    manifest = json.loads((built.output / ".coursegen-manifest.json").read_text())
    manifest["files"].append(path.format(root=built.root))
    built.write("output/.coursegen-manifest.json", manifest)
    with pytest.raises(coursegen.UsageError):
        built.build()
    assert all(file.exists() for file in precious)


@pytest.mark.slow
def test_a_kill_at_any_point_leaves_whole_files_and_is_repaired(site, tmp_path):
    def lay_out(version):
        for file in site.root.glob("courses/c/en/*.md"):
            file.unlink()
        site.lesson("en/kept.md", version)
        site.lesson(f"en/{version}.md")

    expected = {}
    for version in ("old", "new", "last"):
        lay_out(version)
        site.build(output=tmp_path / version)
        expected[version] = snapshot(tmp_path / version)
    for step in range(100):
        lay_out("old")
        site.build()
        lay_out("new")
        if (
            subprocess.run(
                [sys.executable, "-c", KILLED_BUILD, str(step)], cwd=site.root
            ).returncode
            == 0
        ):
            break
        for path, data in snapshot(site.output).items():
            assert path.startswith(".coursegen-") or data in (
                expected["old"].get(path),
                expected["new"].get(path),
            )
        lay_out("last")
        site.build()
        assert snapshot(site.output) == expected["last"]
    assert 5 < step < 99


def test_builds_at_once_do_no_harm(site, tmp_path):
    for number in range(40):
        site.lesson(f"en/l{number}.md")
    builds = [
        subprocess.Popen([*COMMAND, "build", *flags], cwd=site.root)
        for flags in ([], [], ["--no-cache"])
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    site.build(output=tmp_path / "alone", cache=False)
    assert snapshot(site.output) == snapshot(tmp_path / "alone")


def test_an_output_on_another_disk(built, tmp_path, monkeypatch):
    replace = os.replace

    def across_disks(source, target):
        if "staging" in str(source):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(source, target)

    monkeypatch.setattr(os, "replace", across_disks)
    assert built.build(output=tmp_path / "other").ok
    assert snapshot(tmp_path / "other") == snapshot(built.output)
