"""Sittings in an LMS that follows Moodle's rules."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from harness import NODE_MODULES, SiteFolder, hosted
from learner.classroom import CODE, PYTHON
from playwright.sync_api import expect
from publishing.sittings import Session, questions

PAGE = """<!doctype html><link rel="icon" href="data:,">
<script src="scorm12.min.js"></script><script src="moodle.js"></script>
<iframe style="width: 1200px; height: 680px"></iframe>"""
STATUS, SCORE = "cmi.core.lesson_status", "cmi.core.score.raw"
FAIL, PASS = ["Right", "Wrong"], ["Right", "Right"]
RIGHT, WRONG = ("a", "correct"), ("b", "wrong")


@pytest.fixture(scope="module")
def moodle_url(tmp_path_factory):
    site, folder = SiteFolder(tmp_path_factory.mktemp("course")), tmp_path_factory.mktemp("moodle")
    site.lesson("en/a.md", title="Alpha", exercise=PYTHON)
    site.lesson("en/b.md", title="Beta", exercise=PYTHON)
    site.write("courses/c/en/_assessments.json", {"final": questions(2)})
    assert site.run("export", "scorm", "-o", "c.zip").returncode == 0
    with ZipFile(site.root / "c.zip") as archive:
        archive.extractall(folder / "package")
    shutil.copy(NODE_MODULES / "scorm-again/dist/scorm12.min.js", folder)
    shutil.copy(Path(__file__).with_name("moodle.js"), folder)
    (folder / "index.html").write_text(PAGE)
    with hosted(folder) as url:
        yield url


class Moodle(Session):
    """One learner's record, over several sittings."""

    def __init__(self, page, url):
        self.page, self.player = page, page.frame_locator("iframe")
        self.course = self.player.frame_locator("iframe")
        # The code editor would otherwise be fetched from its CDN.
        page.route("https://**", lambda route: route.abort())
        page.goto(url)

    def configure(self, **values):
        self.page.evaluate("values => void Object.assign(moodle, values)", values)

    def enter(self):
        """Returns the mode."""
        self.page.evaluate("launch()")
        self.course.locator("h1").wait_for()
        self.page.frames[-1].wait_for_load_state()
        return self.page.evaluate("moodle.mode")

    def take_final(self, choices):
        self.open("Final assessment")
        self.answer(*choices)

    def leave(self):
        """Returns each attempt's status and score."""
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("moodle.isFinished")
        attempts = self.page.evaluate("moodle.attempts")
        return [(tracks.get(STATUS), tracks.get(SCORE)) for tracks in attempts]

    def answers(self):
        """Each row's response and result, as the class's table has them."""
        tracks = self.page.evaluate("moodle.attempts.at(-1)")
        rows = [name.removesuffix("id") for name in tracks if name.endswith(".id")]
        return [(tracks.get(f"{row}student_response"), tracks.get(f"{row}result")) for row in rows]

    def notices(self):
        shown = self.player.locator("[data-notice]:visible").all()
        return [notice.get_attribute("data-notice") for notice in shown]


@pytest.fixture
def moodle(new_page, moodle_url):
    return Moodle(new_page(reduced_motion="reduce"), moodle_url)


@pytest.mark.parametrize("forces_new_attempt", [False, True])
def test_a_learner_who_fails_returns_and_passes_has_passed(moodle, forces_new_attempt):
    moodle.configure(settings={"masteryOverride": True, "forceNewAttempt": forces_new_attempt})
    moodle.enter()
    moodle.take_final(FAIL)
    assert moodle.leave() == [("incomplete", "50")]
    assert (moodle.enter(), moodle.notices()) == ("normal", [])
    moodle.take_final(PASS)
    assert moodle.leave() == [("passed", "100")]
    assert moodle.answers() == [RIGHT, WRONG, RIGHT, RIGHT]


def test_a_pass_counts_where_a_score_alone_completes_the_attempt(moodle):
    moodle.configure(settings={"forceCompleted": True})
    moodle.enter()
    moodle.take_final(FAIL)
    assert moodle.leave() == [("completed", "50")]
    assert (moodle.enter(), moodle.notices()) == ("review", ["viewing"])
    moodle.take_final(PASS)
    assert moodle.leave() == [("passed", "100")]


def test_a_learner_whom_an_earlier_package_failed_can_pass(moodle):
    moodle.configure(attempts=[{STATUS: "failed", SCORE: "50"}])
    assert moodle.enter() == "review"
    assert moodle.leave() == [("failed", "50")]
    moodle.enter()
    moodle.take_final(PASS)
    assert moodle.leave() == [("passed", "100")]


def test_a_review_after_a_pass_leaves_the_score_alone(moodle):
    moodle.configure(attempts=[{STATUS: "passed", SCORE: "75"}])
    moodle.enter()
    moodle.take_final(PASS)
    assert moodle.leave() == [("passed", "75")]
    assert moodle.answers() == []


def test_a_pass_while_the_server_is_out_of_reach_is_announced_and_sent_later(moodle):
    moodle.enter()
    moodle.configure(isReachable=False)
    moodle.take_final(PASS)
    assert moodle.notices() == ["lms"]
    moodle.configure(isReachable=True)
    moodle.open("Alpha")
    assert moodle.notices() == []
    assert moodle.leave() == [("passed", "100")]
    assert moodle.answers() == [RIGHT, RIGHT]


@pytest.mark.parametrize(
    ("in_lms", "offered"), [("Learner, Test", "Test Learner"), ("测, 试", "测试")]
)
def test_code_and_the_certificates_name_last_until_the_next_sitting(moodle, in_lms, offered):
    code, name = "x = 'قيمة \"😀\"'\n# a. b, c", moodle.course.locator("[data-certificate] input")
    moodle.configure(studentName=in_lms)
    moodle.enter()
    moodle.open("Alpha")
    moodle.course.locator(CODE).fill(code)
    moodle.take_final(PASS)
    expect(name).to_have_value(offered)
    name.fill("اسم آخر")
    moodle.leave()

    moodle.enter()
    expect(name).to_have_value("اسم آخر")
    moodle.open("Alpha")
    expect(moodle.course.locator(CODE)).to_have_value(code)


def test_a_half_done_assessment_goes_on_at_the_next_sitting(moodle):
    moodle.enter()
    moodle.take_final(["Right"])
    moodle.leave()
    moodle.enter()
    expect(moodle.course.locator("[data-question=q0]")).to_contain_text("earlier answer was right")
    last = moodle.course.locator("[data-question=q1]")
    last.get_by_label("Right").check()
    last.locator("[data-action=check]").click()
    assert moodle.leave() == [("passed", "100")]


def test_the_newest_code_gets_the_room_and_the_learner_is_warned(moodle):
    moodle.enter()
    for lesson in ("Alpha", "Beta"):
        assert moodle.notices() == []
        moodle.open(lesson)
        moodle.course.locator(CODE).fill(f"{lesson:#<2000}")
    expect(moodle.player.locator("[data-notice=room]")).to_be_visible()
    moodle.leave()
    moodle.enter()
    expect(moodle.course.locator(CODE)).to_have_value(f"{'Beta':#<2000}")


def test_typing_is_not_committed_key_by_key(moodle):
    moodle.enter()
    moodle.open("Alpha")
    commits = moodle.course.locator(CODE).evaluate("""area => {
      const before = top.moodle.commits;
      for (const letter of "x = 1") {
        area.value += letter;
        area.dispatchEvent(new Event("input", {bubbles: true}));
      }
      return top.moodle.commits - before;
    }""")
    assert commits == 0
    moodle.page.wait_for_function("moodle.attempts[0]['cmi.suspend_data'].split('.')[4]")
