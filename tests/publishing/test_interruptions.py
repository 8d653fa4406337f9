"""A command that is stopped midway leaves whole files only, and can be run again."""

import os
import subprocess
import sys

import pytest
from harness import snapshot

INIT = ["init", "--languages", "en,ar"]
# Ends the process with no cleaning up, as a kill does, at a given write or rename in the site.
DYING = """
import os, sys
from coursegen.cli import main

event_name, left = sys.argv[1], int(sys.argv[2])
site = os.getcwd()

def die(event, arguments):
    global left
    is_due = event == event_name and (event != "open" or "x" in str(arguments[1]))
    if is_due and os.path.abspath(arguments[0]).startswith(site):
        left -= 1
        if not left:
            if event == "open":
                open(arguments[0], "w").close()
            os._exit(9)

sys.addaudithook(die)
main(sys.argv[3:])
"""


def kill_at(site, event, count, arguments):
    command = [sys.executable, "-c", DYING, event, str(count), *arguments]
    assert subprocess.run(command, cwd=site.root, capture_output=True).returncode == 9


@pytest.mark.slow
@pytest.mark.parametrize(("event", "count"), [("open", 4), ("os.rename", 4), ("os.rename", 16)])
def test_init_can_follow_one_that_was_killed(empty, command, tmp_path, event, count):
    kill_at(empty, event, count, INIT)
    assert command(*INIT)[0] == 0
    assert command(*INIT, tmp_path / "clean")[0] == 0
    assert snapshot(empty.root) == snapshot(tmp_path / "clean")


def test_init_can_follow_one_that_failed(empty, command, monkeypatch):
    def full_at_the_end(source, target, replace=os.replace):
        if str(target) == "coursegen.yaml":
            raise OSError(28, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_at_the_end)
        assert command("init", "--ci", "none")[0] == 2
    assert list(empty.root.iterdir()) == []
    assert command("init", "--ci", "none")[0] == 0


@pytest.mark.slow
def test_a_killed_translation_leaves_no_empty_lesson(empty, command):
    empty.lesson("en/a.md")
    arguments = ["new", "translation", "c", "--lang", "ar"]
    kill_at(empty, "open", 1, arguments)
    assert not (empty.root / "courses/c/ar/a.md").exists()
    assert command(*arguments)[0] == 0
    assert os.listdir(empty.root / "courses/c/ar") == ["a.md"]
