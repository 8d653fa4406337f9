"""Assessments, flashcards, a course with no connection, and one in an LMS."""

import shutil
from zipfile import ZipFile

import pytest
from harness import NODE_MODULES

LMS = """<!doctype html><script src="scorm12.min.js"></script>
<script>window.API = new Scorm12API({logLevel: 5})</script>
<iframe src="package/index.html" style="width: 1000px; height: 650px"></iframe>"""


def pass_the_final(learner):
    for question in "wxyz":
        learner.answer(question, "right")
    learner.find("[data-result][data-state=passed]")


@pytest.mark.floor
def test_the_final_assessment_gives_a_certificate(visit, school, pace):
    learner = visit(school.output, pace)
    learner.open("ar/c/-/final/")
    pass_the_final(learner)
    learner.type("[data-certificate] input", "Sam")
    learner.find("[data-name]", "Sam")


@pytest.mark.floor
def test_flashcards(visit, school, pace):
    learner = visit(school.output, pace)
    learner.open("en/c/-/flashcards/")
    learner.click("[data-action=practise]")
    term = learner.find("[data-term]").get_attribute("data-term")
    assert not learner.shown("[data-definition]")
    learner.click("[data-action=show]")
    learner.find("[data-definition]", f"About {term}")
    learner.click("[data-action=knew]")
    learner.find(f"[data-term]:not([data-term={term}])")


def download_and_disconnect(learner):
    learner.open("en/c/")
    learner.click("[data-action=download]")
    learner.find("[data-download][data-state=saved]")
    learner.disconnect()


@pytest.mark.floor
def test_a_downloaded_course_is_read_and_searched_offline(visit, school, pace):
    learner = visit(school.output, pace)
    download_and_disconnect(learner)
    learner.open("en/c/one/")
    learner.answer("a", "right")
    learner.open("en/search/?q=zebra")
    learner.find("[data-search-results] mark", "Zebra")


def test_python_runs_offline(visit, school):
    learner = visit(school.output)
    download_and_disconnect(learner)
    learner.open("en/c/two/")
    learner.write_code("x = 1", "python")
    assert "Solved" in learner.check()


@pytest.fixture(scope="module")
def lms(school, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    exported = school.run("export", "scorm", "--lang", "en", "-o", folder / "c.zip")
    assert exported.returncode == 0, exported.stderr
    with ZipFile(folder / "c.zip") as archive:
        archive.extractall(folder / "package")
    shutil.copy(NODE_MODULES / "scorm-again/dist/scorm12.min.js", folder)
    (folder / "index.html").write_text(LMS)
    return folder


def test_an_lms_hears_of_a_pass(visit, lms, pace):
    learner = visit(lms, pace)
    learner.open("")
    learner.enter_frame()
    learner.enter_frame()
    learner.click("main [data-entry=one]")
    learner.answer("a", "right")
    learner.click("[data-assessment='']")
    pass_the_final(learner)
    learner.until(lambda: learner.script("return top.API.cmi.core.lesson_status") == "passed")
    assert learner.script("return top.API.cmi.core.score.raw") == "100"
