import shutil
from pathlib import Path

import pytest
from harness import SiteFolder, hosted


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    """A built site with one of everything that the theme styles."""
    site = SiteFolder(
        shutil.copytree(
            Path(__file__).with_name("gallery"), tmp_path_factory.mktemp("gallery") / "site"
        )
    )
    assert site.problems() == []
    return site


@pytest.fixture(scope="session")
def gallery_url(gallery):
    with hosted(gallery.output) as url:
        yield url
