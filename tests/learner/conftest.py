import pytest
from harness import SiteFolder, hosted
from learner.classroom import Learner, write_course


@pytest.fixture(scope="session")
def classroom(tmp_path_factory):
    """The built course. Tests must not change it."""
    site = SiteFolder(tmp_path_factory.mktemp("classroom"))
    # Without a text of its own, the home page would be the course's.
    site.write("pages/en/index.md", "# School")
    write_course(site)
    return site


@pytest.fixture(scope="session")
def classroom_url(classroom):
    with hosted(classroom.output) as url:
        yield url


@pytest.fixture
def learner(request, new_page, classroom_url):
    """Reads English, unless the test's parameter names another language."""
    return Learner(
        new_page(service_workers="block"), classroom_url, getattr(request, "param", "en")
    )


@pytest.fixture
def own_learner(site, new_page, host):
    """A learner on `site`, which holds the course and may be edited and rebuilt."""
    write_course(site)
    return Learner(new_page(service_workers="block"), host(site.output), "en")


@pytest.fixture
def caching_page(playwright, chromium_path):
    """With the back/forward cache, which learners have and Playwright turns off."""
    browser = playwright.chromium.launch(
        executable_path=chromium_path, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield browser.new_page(service_workers="block")
    browser.close()
