import os
import shutil
from contextlib import ExitStack

import pytest
from harness import NODE_MODULES, REPOSITORY, SiteFolder, hosted
from playwright.sync_api import expect, sync_playwright

from coursegen.model.runtime import CDN, pins
from coursegen.practice.browser import find_chromium
from coursegen.practice.sources import Sources

# Only a failure waits this long; a busy machine must not cause one.
expect.set_options(timeout=45_000)

# `make test-quick` leaves out a test that uses one of these, even through another fixture.
MARKERS_BY_FIXTURE = {"playwright": "browser", "browsers": "browser", "wheelhouse": "npm"}


def pytest_itemcollected(item):
    for fixture, marker in MARKERS_BY_FIXTURE.items():
        if fixture in item.fixturenames:
            item.add_marker(marker)
    item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    """A group runs in one worker. So each engine is started once, and a file's sites are built once."""
    parameters = getattr(item, "callspec", None) and item.callspec.params
    if parameters and "engine" in parameters:
        return parameters["engine"]
    return f"{item.path.parent.name}-{item.path.stem}"


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site" / "courses").mkdir(parents=True)
    return SiteFolder(tmp_path / "site")


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """A built copy of the example site. Tests must not change it."""
    root = tmp_path_factory.mktemp("example")
    shutil.copytree(REPOSITORY / "courses", root / "courses")
    shutil.copy(REPOSITORY / "coursegen.yaml", root)
    site = SiteFolder(root)
    result = site.build()
    assert result.ok, result.diagnostics
    return site


@pytest.fixture(scope="session")
def example_url(example):
    with hosted(example.output) as url:
        yield url


@pytest.fixture(scope="session")
def wheelhouse():
    """A folder with the wheels that PyPI has for Pyodide."""
    folder = NODE_MODULES / ".cache" / "wheels"
    folder.mkdir(parents=True, exist_ok=True)
    for name, wheel in pins().pypi_wheels.items():
        if not (folder / wheel.file_name).exists():
            (folder / wheel.file_name).write_bytes(Sources([], CDN).from_pypi(name, wheel))
    return folder


@pytest.fixture
def host():
    """`host(folder)` serves it under a sub-path until the test ends, and returns its URL."""
    with ExitStack() as stack:
        yield lambda folder, prefix="/ml/": stack.enter_context(hosted(folder, prefix))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium_path():
    return find_chromium()


@pytest.fixture(scope="session")
def browser(playwright, chromium_path):
    """The same engine without the browser's own interface, where it is installed, opens a page in half the time."""
    shell = None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
    browser = playwright.chromium.launch(executable_path=shell or chromium_path)
    yield browser
    browser.close()


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` opens a page in a fresh profile. `page.errors` collects its console's errors."""
    with ExitStack() as stack:

        def open_page(**options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.errors = []
            page.on(
                "console",
                lambda message: message.type == "error" and page.errors.append(message.text),
            )
            page.on("pageerror", lambda error: page.errors.append(str(error)))
            return page

        yield open_page


@pytest.fixture
def page(new_page):
    return new_page()
