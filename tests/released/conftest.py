import pytest
from released.version_1 import copy_site


@pytest.fixture
def old_site(tmp_path):
    """A copy of the released site, which a test may change."""
    return copy_site(tmp_path / "site")


@pytest.fixture(scope="session")
def built_old_site(tmp_path_factory):
    """The released site as the present code builds it. Tests must not change it."""
    site = copy_site(tmp_path_factory.mktemp("released") / "site")
    built = site.run("build", "--strict")
    assert built.returncode == 0, built.stdout + built.stderr
    return site
