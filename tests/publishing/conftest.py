import pytest
from harness import SiteFolder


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
