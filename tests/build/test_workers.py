"""Worker processes, forked or spawned, make the site that one process makes.

They write to another folder and have another hash seed, which must change no byte either.
"""

import os
import shutil
import subprocess
import sys

import pytest
from harness import REPOSITORY, SiteFolder, snapshot

# Spawning is slow, so a smaller site is built without it.
SHORT_LESSONS = [f"l{number}" for number in range(200)]

# A spawned worker imports this script again as `__mp_main__`. A forked one inherits `__main__`.
LOGGED_BUILD = """
import multiprocessing, os, sys, threading
import coursegen

method, output, log_path = sys.argv[1:]
log = os.open(log_path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)

def log_files_that_workers_open(event, arguments):
    if event == "open" and multiprocessing.parent_process():
        os.write(log, f"{__name__} {arguments[0]}\\n".encode())

sys.addaudithook(log_files_that_workers_open)

if __name__ == "__main__":
    if method == "spawn":
        # A process with threads cannot fork safely.
        threading.Thread(target=threading.Event().wait, daemon=True).start()
    assert coursegen.build(output=output, cache=False, jobs=2).ok
"""


@pytest.fixture(scope="module")
def large_site(tmp_path_factory):
    """The example site and a long course, built by one process."""
    site = SiteFolder(tmp_path_factory.mktemp("large"))
    shutil.copytree(REPOSITORY / "courses", site.root / "courses")
    shutil.copy(REPOSITORY / "coursegen.yaml", site.root)
    for name in SHORT_LESSONS:
        site.lesson(f"en/{name}.md")
    built = site.run("build", "--no-cache", "--jobs", 1, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert built.returncode == 0, built.stderr
    return site


@pytest.mark.parametrize(("method", "module"), [("fork", "__main__"), ("spawn", "__mp_main__")])
@pytest.mark.slow
def test_workers_do_the_work_and_give_the_same_site(large_site, tmp_path, method, module):
    if method == "fork" and sys.platform != "linux":
        pytest.skip("workers fork only on Linux")
    script, output, log = tmp_path / "build.py", tmp_path / "output", tmp_path / "opened.log"
    script.write_text(LOGGED_BUILD)
    subprocess.run(
        [sys.executable, script, method, output, log],
        cwd=large_site.root,
        env=os.environ | {"PYTHONHASHSEED": "2"},
        check=True,
    )

    opened = log.read_text("utf-8")
    assert {line.split()[0] for line in opened.splitlines()} == {module}
    compiled = [name for name in SHORT_LESSONS if f"/courses/c/en/{name}.md\n" in opened]
    rendered = [name for name in SHORT_LESSONS if f"/en/c/{name}/index.html\n" in opened]
    assert compiled == rendered == SHORT_LESSONS
    assert snapshot(output) == snapshot(large_site.output)
