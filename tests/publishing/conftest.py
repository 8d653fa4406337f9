import shutil
from zipfile import ZipFile

import pytest
from harness import NODE_MODULES, SiteFolder
from publishing.sittings import LMS, Session


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "repo").mkdir()
    return SiteFolder(tmp_path / "repo")


@pytest.fixture
def command(empty, monkeypatch, capsys):
    """Runs the command line in the empty folder, in this process. Returns its status and what it printed."""
    from coursegen.cli import main

    monkeypatch.chdir(empty.root)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def lms(command, tmp_path, host, new_page):
    """`lms.upload()` exports the site, and `lms.launch(record)` opens it, by default in a fresh browser profile."""

    class Lms:
        folder = tmp_path / "lms"
        folder.mkdir()
        shutil.copy(NODE_MODULES / "scorm-again/dist/scorm12.min.js", folder)
        (folder / "index.html").write_text(LMS)
        url = host(folder)

        def upload(self, *arguments):
            status, printed = command("export", "scorm", "-o", tmp_path / "c.zip", *arguments)
            assert status == 0, printed
            with ZipFile(tmp_path / "c.zip") as archive:
                archive.extractall(self.folder / "package")

        def launch(self, record=None, page=None):
            return Session(page or new_page(reduced_motion="reduce"), self.url, record or {})

    return Lms()
