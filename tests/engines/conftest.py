"""Journeys that run in each engine. `-k webkit` picks one."""

import shutil
import time
import zlib
from contextlib import ExitStack, closing

import pytest
from engines.browsers import CURRENT, OLDEST, Browsers
from engines.visitor import PHONE_PAGE, Visitor
from harness import REPOSITORY, SiteFolder, hosted
from learner.classroom import write_course
from practice.lab import vendor, write_lab


def pytest_generate_tests(metafunc):
    if "engine" not in metafunc.fixturenames:
        return
    engines = CURRENT
    if metafunc.definition.get_closest_marker("floor"):
        engines = [*CURRENT, OLDEST]
    metafunc.parametrize("engine", engines)


@pytest.fixture(scope="session")
def browsers():
    with closing(Browsers()) as running:
        yield running


def answer_at_once(path):
    pass


def answer_slowly(path):
    """Files arrive out of order, and the interface strings last."""
    if "/strings/" in path:
        time.sleep(0.3)
    else:
        time.sleep(zlib.crc32(path.rpartition("/")[2].encode()) % 80 / 1000)


@pytest.fixture(params=[answer_at_once, answer_slowly], ids=["fast", "slow"])
def pace(request):
    return request.param


@pytest.fixture
def visit(engine, browsers):
    """`visit(folder)` hosts it at a new origin, where nothing is stored yet, and returns a Visitor."""
    driver = browsers.driver(engine)
    with ExitStack() as stack:

        def start(folder, pace=answer_at_once):
            (folder / "phone.html").write_text(PHONE_PAGE)
            server = stack.enter_context(ExitStack())
            visitor = Visitor(driver, server.enter_context(hosted(folder, before_answer=pace)))
            visitor.disconnect = server.close
            return visitor

        yield start
        browsers.leave_page(engine)


@pytest.fixture(scope="session")
def elements(tmp_path_factory):
    """The output of a site with one of everything that the theme styles."""
    root = tmp_path_factory.mktemp("elements") / "site"
    site = SiteFolder(shutil.copytree(REPOSITORY / "tests/theme/gallery", root))
    assert site.problems() == []
    return site.output


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    """A course with quizzes, assessments and a glossary."""
    site = SiteFolder(tmp_path_factory.mktemp("school"))
    write_course(site)
    assert vendor(site).returncode == 0
    assert site.problems() == []
    return site


@pytest.fixture(scope="session")
def exercises(tmp_path_factory):
    """The output of a course with one exercise of each kind."""
    site = write_lab(SiteFolder(tmp_path_factory.mktemp("exercises")))
    (site.root / "courses/c/en/numpy.md").unlink()
    assert vendor(site).returncode == 0
    assert site.problems() == []
    return site.output
