"""Progress that the first release stored, as a learner sees it in the present pages.

README.md lists what the learner did. Nothing here reads storage, whose form may change.
"""

import json
import re
import shutil
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from harness import NODE_MODULES
from playwright.sync_api import expect
from publishing.sittings import LMS
from released.version_1 import VERSION_1

RECORDS = VERSION_1 / "learner"
# Soon after the records were made, and before the flashcard that was known falls due.
THAT_EVENING = datetime(2027, 1, 2, 18, tzinfo=UTC)
SAVED_CODE = {
    "timing": {"python": "longest = 4  # 红茶\n"},
    "stock": {"sql": "SELECT name FROM teas WHERE\n"},
    "counter": {
        "html": "<button>أضف</button> <output>0</output>\n",
        "css": "output { color: green; }\n",
        "js": "let orders = 0;\n",
    },
}


@pytest.fixture
def page(new_page):
    page = new_page(service_workers="block", reduced_motion="reduce", timezone_id="UTC")
    page.clock.set_system_time(THAT_EVENING)
    # The code editor would otherwise be fetched from its CDN.
    page.context.route(re.compile("^https:"), lambda route: route.abort())
    return page


def read_record(name):
    return json.loads((RECORDS / name).read_text("utf-8"))


def return_with_storage(page, url):
    """The items are there before any of the site's scripts first runs."""
    page.goto(f"{url}robots.txt")
    page.evaluate(
        "items => { Object.assign(localStorage, items) }", read_record("local-storage.json")
    )


def import_the_export(page, url):
    page.goto(f"{url}en/-/progress/")
    with page.expect_file_chooser() as chooser:
        page.click("main [data-action=import]")
    chooser.value.set_files(RECORDS / "export.json")
    expect(page.get_by_text("Progress imported.")).to_be_visible()


def expect_marked(outline, kind, lessons):
    marked = outline.locator(f"[data-entry]:has([data-mark={kind}])")
    expect(marked).to_have_text([re.compile(f"^\\s*{title}") for title in lessons])


def expect_score(outline, lesson, score):
    expect(outline.locator(f"[data-entry={lesson}] [data-mark=score]")).to_have_text(score)


def expect_checkpoint_failed(outline):
    checkpoint = outline.locator("[data-assessment=brewing]")
    expect(checkpoint.locator("[data-mark=score]")).to_have_text("1/2")
    expect(checkpoint.locator("[data-mark=finished]")).to_have_count(0)


def finish_the_leaves_quiz(lesson):
    """The score is full only if the old answers still belong to their questions, with ids or none."""
    question = lesson.locator("[data-question=grams]")
    question.locator("input").fill("4")
    question.locator("[data-action=check]").click()
    expect_score(lesson, "leaves", "4/4")
    expect(lesson.locator("[data-action=finish]")).to_have_attribute("aria-pressed", "true")


def expect_courses_as_left(page, url):
    page.goto(f"{url}en/tea/")
    expect_marked(page, "finished", ["Water", "Timing", "Stock", "The receipt"])
    expect_marked(page, "solved", ["Leaves", "Water", "Timing", "The receipt"])
    expect_score(page, "leaves", "3/4")
    expect_score(page, "water", "1/1")
    expect_checkpoint_failed(page)
    expect(page.locator("[data-continue]")).to_have_js_property("href", f"{url}en/tea/counter/")
    page.goto(f"{url}en/abacus/beads/")
    expect_score(page, "beads", "1/1")


def expect_certificate(page, url):
    page.goto(f"{url}en/tea/-/final/")
    expect(page.locator("[data-best]")).to_contain_text("2 of 3")
    certificate = page.locator("[data-certificate]")
    expect(certificate).to_be_visible()
    for text in ("متعلّم Learner 学员", "January 2, 2027", "66%"):
        expect(certificate).to_contain_text(text)


def expect_only_the_missed_card_due(page, url):
    page.goto(f"{url}en/tea/-/flashcards/")
    expect(page.get_by_text("1 card left")).to_be_visible()
    expect(page.locator("[data-term=tannin]")).to_be_visible()


def expect_saved_code(page, url):
    for lesson, parts in SAVED_CODE.items():
        page.goto(f"{url}ar/tea/{lesson}/")
        for language, code in parts.items():
            expect(page.locator(f"textarea[data-code={language}]")).to_have_value(code)


@pytest.mark.parametrize("restore", [return_with_storage, import_the_export])
def test_progress_opens_whole(built_old_site, host, page, restore):
    url = host(built_old_site.output)
    restore(page, url)
    expect_courses_as_left(page, url)
    expect_certificate(page, url)
    expect_only_the_missed_card_due(page, url)
    expect_saved_code(page, url)
    page.goto(f"{url}en/tea/leaves/")
    finish_the_leaves_quiz(page)
    page.goto(f"{url}en/tea/water/")
    expect_score(page, "water", "1/1")


@pytest.fixture(scope="module")
def lms_folder(built_old_site, tmp_path_factory):
    """An LMS that holds the course as the present code exports it."""
    folder = tmp_path_factory.mktemp("lms")
    package = folder / "tea.zip"
    exported = built_old_site.run("export", "scorm", "--course", "tea", "-o", package)
    assert exported.returncode == 0, exported.stderr
    with ZipFile(package) as archive:
        archive.extractall(folder / "package")
    shutil.copy(NODE_MODULES / "scorm-again/dist/scorm12.min.js", folder)
    (folder / "index.html").write_text(LMS)
    return folder


def resume(page, url, name):
    """Launches the course with what an LMS keeps of a sitting, and returns the course's frame."""
    cmi = read_record(name)
    core = {key: cmi["core"][key] for key in ("lesson_status", "lesson_location", "score")}
    page.goto(url)
    page.evaluate("launch", {"suspend_data": cmi["suspend_data"], "core": core})
    return page.frame_locator("iframe").frame_locator("iframe")


def standing(page):
    return page.evaluate("[API.cmi.core.lesson_status, API.cmi.core.score.raw]")


def test_a_suspended_scorm_sitting_resumes(lms_folder, host, page):
    course = resume(page, host(lms_folder), "scorm-suspended.json")
    expect(course.locator("h1")).to_have_text("Timing")
    expect_marked(course, "finished", ["Water", "Stock"])
    expect_marked(course, "solved", ["Leaves", "Water"])
    expect_score(course, "leaves", "3/4")
    expect_score(course, "water", "1/1")
    expect_checkpoint_failed(course)
    assert standing(page) == ["incomplete", ""]
    course.locator("[data-entry=leaves]").click()
    finish_the_leaves_quiz(course)


def test_a_passed_scorm_sitting_stays_passed(lms_folder, host, page):
    course = resume(page, host(lms_folder), "scorm-passed.json")
    expect(course.locator("[data-best]")).to_contain_text("2 of 3")
    expect(course.locator("[data-certificate]")).to_contain_text("January 2, 2027")
    assert standing(page) == ["passed", "66"]
