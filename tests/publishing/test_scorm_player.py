"""Packages in Chromium, with scorm-again as the LMS."""

from harness import NODE_MODULES, axe_violations
from playwright.sync_api import expect
from practice.lab import PATIENCE
from publishing.sittings import questions

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  configurable: true, get() { throw new DOMException("Blocked", "SecurityError"); } })"""


def test_launch_answer_leave_resume_and_pass(empty, lms, new_page):
    empty.lesson("en/a.md", title="Alpha", quiz=questions(2))
    empty.lesson("en/b.md", title="Beta")
    empty.write("courses/c/en/_assessments.json", {"final": questions(4)})
    lms.upload()

    first = lms.launch()
    assert first.standing() == ("incomplete", "")
    first.open("Alpha")
    first.answer("Right", "Right")
    first.open("Beta")
    record = first.leave()
    assert first.written["cmi.core.exit"] == "suspend"
    assert first.page.evaluate("localStorage.length") == 0

    elsewhere = new_page(reduced_motion="reduce")
    elsewhere.add_init_script(BLOCK_STORAGE)
    second = lms.launch(record, elsewhere)
    expect(second.course.locator("h1")).to_have_text("Beta")
    expect(second.course.locator("[data-entry=a] [data-mark=finished]")).to_have_count(1)
    expect(second.course.locator("[data-entry=a] [data-mark=score]")).to_have_text("2/2")
    second.open("Final assessment")
    second.answer("Right", "Wrong", "Right", "Wrong")
    assert second.standing() == ("incomplete", "50")
    expect(second.course.locator("[data-notice=storage]")).to_have_count(0)

    third = lms.launch(second.leave())
    expect(third.course.locator("[data-best]")).to_contain_text("2 of 4")
    third.answer("Right", "Right", "Right", "Wrong")
    assert third.standing() == ("passed", "75")
    record = third.leave()
    assert third.written["cmi.core.exit"] == ""

    fourth = lms.launch(record)
    fourth.answer("Wrong", "Wrong", "Wrong", "Wrong")
    assert fourth.standing() == ("passed", "75")

    next_learner = lms.launch({}, fourth.page)
    assert next_learner.standing() == ("incomplete", "")
    next_learner.open("Alpha")
    expect(next_learner.course.locator("[data-action=finish]")).to_have_attribute(
        "aria-pressed", "false"
    )


def test_points_weigh_the_score_in_a_later_sitting_too(empty, lms):
    heavy, light = questions(2)
    empty.lesson("en/a.md", title="Alpha", quiz=[heavy | {"points": 3}, light])
    empty.lesson("en/b.md", title="Beta", quiz=questions(1))
    lms.upload()
    first = lms.launch()
    first.open("Alpha")
    first.answer("Right", "Wrong")
    assert first.standing() == ("incomplete", "60")
    second = lms.launch(first.leave())
    second.course.locator(".brand").click()
    expect(second.course.locator("[data-entry=a] [data-mark=score]")).to_have_text("3/4")


def test_without_a_final_the_lessons_decide_and_outlast_an_update(empty, lms):
    alpha = empty.lesson("en/a.md", title="Alpha", quiz=questions(2))
    empty.lesson("en/b.md", title="Beta", quiz=questions(2))
    lms.upload()
    first = lms.launch()
    first.open("Alpha")
    first.answer("Right", "Right")
    assert first.standing() == ("incomplete", "50")
    record = first.leave()

    alpha.unlink()
    empty.lesson("en/z.md", title="Alpha", quiz=questions(2), aliases=["a"])
    lms.upload()
    second = lms.launch(record)
    expect(second.course.locator("h1")).to_have_text("Alpha")
    expect(second.course.locator("[data-entry] [data-mark=finished]")).to_have_count(1)
    second.answer("Right", "Right")
    second.course.locator(".brand").click()
    with second.page.expect_request("**/en/c/b/index.html"):
        second.course.locator("[data-continue]").click()
    second.answer("Right", "Wrong")
    assert second.standing() == ("incomplete", "75")
    second.course.locator("[data-action=finish]").click()
    assert second.standing() == ("completed", "75")
    second.leave()


def test_a_thousand_lessons_fit_in_suspend_data(empty, lms):
    empty.lesson("en/a.md")
    lms.upload()
    (module,) = lms.folder.glob("package/-/theme/*/js/scorm/suspend.js")
    script = """async (url) => {
      const {resume, suspend} = await import(url);
      const {write, read} = await import(new URL("../storage.js", url));
      const questions = [..."abcde"];
      const lessons = Array.from({length: 1000}, (_, n) => ({id: `${n}`, keys: [`${1e7 + n}`], questions, exercises: []}));
      const plan = {layout: "12345678", lessons, assessments: []};
      const state = () => lessons.map(({id}) => ["finished", "solved", "quiz"].map((kind) => read(`${kind}:c/${id}`)));
      for (const {id} of lessons) {
        if (id % 9) write(`finished:c/${id}`, true);
        if (id % 2) write(`solved:c/${id}`, true);
        if (id % 3) write(`quiz:c/${id}`, {questions, correct: questions.slice(id % 7)});
      }
      const [before, data] = [state(), suspend(plan).data];
      for (const key of Object.keys(localStorage)) localStorage.removeItem(key);
      const cleared = state();
      resume(plan, data);
      return {before, cleared, after: state(), length: data.length};
    }"""
    page = lms.launch().page
    trip = page.main_frame.child_frames[0].evaluate(
        script, lms.url + module.relative_to(lms.folder).as_posix()
    )
    assert trip["length"] <= 4096
    assert trip["after"] == trip["before"] != trip["cleared"]


def test_a_damaged_record_and_browse_mode(empty, lms):
    empty.lesson("en/a.md", title="Alpha", quiz=questions(1))
    lms.upload()
    damaged = lms.launch(
        {"suspend_data": '{"x": 1}...!', "core": {"lesson_location": "https://example.org/"}}
    )
    damaged.open("Alpha")
    assert damaged.standing() == ("incomplete", "")
    damaged.leave()
    preview = lms.launch({"core": {"lesson_mode": "browse"}})
    preview.open("Alpha")
    preview.answer("Right")
    expect(preview.page.frame_locator("iframe").locator("[data-notice=viewing]")).to_be_visible()
    preview.leave()
    assert preview.written == {}


def test_the_lms_is_found_in_the_opener_and_missed_aloud(empty, lms):
    empty.lesson("en/a.md", title="Alpha")
    lms.upload()
    page = lms.launch().page
    page.goto(lms.url)
    with page.expect_popup() as opened:
        page.evaluate("window.API = new Scorm12API({logLevel: 5}); void open('package/index.html')")
    expect(opened.value.frame_locator("iframe").locator("h1")).to_be_visible()
    expect(opened.value.locator("[data-notice=lms]")).to_be_hidden()
    assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"

    page.goto(f"{lms.url}package/index.html")
    expect(page.locator("[data-notice=lms]")).to_be_visible()
    expect(page.frame_locator("iframe").locator("h1")).to_be_visible()
    page.frames[1].evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    assert axe_violations(page) == []


def test_a_vendored_exercise_runs_in_the_package(empty, command, lms):
    exercise = {"kind": "python", "prompt": "Set x.", "starter": "x = 0", "solution": "x = 1"}
    exercise |= {"checks": [{"id": "one", "test": "x == 1"}], "checkLabels": {"one": "x is 1"}}
    empty.lesson("en/a.md", title="Alpha", exercise=exercise)
    assert command("vendor", "--from", NODE_MODULES)[0] == 0
    lms.upload()
    session = lms.launch()
    session.open("Alpha")
    session.course.locator("[data-exercise] textarea").first.fill("x = 1")
    session.course.locator("[data-exercise] [data-action=check]").click()
    session.course.locator("[data-check=one][data-state=pass]").wait_for(timeout=PATIENCE)
    assert session.standing() == ("completed", "")
    resumed = lms.launch(session.leave())
    expect(resumed.course.locator("[data-entry=a] [data-mark=solved]")).to_have_count(1)


def test_links_that_a_theme_adds_stay_usable(empty, lms):
    empty.lesson("en/a.md", title="Alpha")
    links = '<a href="{{ root }}en/">Catalogue</a> <a href="{{ root }}en/c/a/">First</a>'
    links += ' <a href="https://example.org/">Web</a>'
    base = '{% extends "default/base.html" %}{% block credits %}' + links + "{% endblock %}"
    empty.write("themes/default/templates/base.html", base)
    lms.upload()
    session = lms.launch()
    assert session.course.get_by_text("Catalogue").get_attribute("href") is None
    session.page.context.route("https://example.org/", lambda route: route.fulfill(body="Web"))
    with session.page.context.expect_page() as opened:
        session.course.get_by_text("Web").click()
    expect(opened.value).to_have_url("https://example.org/")
    session.course.get_by_text("First").click()
    expect(session.course.locator("h1")).to_have_text("Alpha")
    assert session.page.frames[-1].url.endswith("/en/c/a/index.html")


def test_each_exercise_of_a_list_is_remembered(empty, lms):
    choice = {"kind": "choice", "options": ["Right", "Wrong"], "correct": ["Right"]}

    def solve(session, name):
        box = session.course.locator(f"[data-exercise='{name}']")
        box.get_by_label("Right").check()
        box.locator("[data-action=check]").click()
        expect(box).to_have_attribute("data-state", "pass")

    def marks_alone(record):
        """As when code has taken all the room for other work."""
        return record | {"suspend_data": record["suspend_data"].rpartition(".")[0]}

    empty.lesson("en/a.md", title="Alpha", exercise=choice, quiz=questions(1))
    lms.upload()
    session = lms.launch()
    session.open("Alpha")
    solve(session, "")
    record = session.leave()

    other = {"options": ["Right now", "Later"], "correct": ["Right now"]}
    listed = [choice | other | {"id": "new"}, choice | {"id": "old"}]
    empty.lesson("en/a.md", title="Alpha", exercise=listed, quiz=questions(1))
    lms.upload()
    session = lms.launch(record)
    expect(session.course.locator("[data-exercise=old]")).to_have_attribute("data-state", "pass")
    solve(session, "new")
    session = lms.launch(marks_alone(session.leave()))
    session.answer("Right")
    expect(session.course.locator("[data-action=finish]")).to_have_attribute("aria-pressed", "true")


def test_marks_outlast_an_update_when_code_takes_the_room_and_a_loss_is_told(empty, lms):
    empty.lesson("en/a.md", title="Alpha", quiz=questions(2))
    lms.upload()
    session = lms.launch()
    session.open("Alpha")
    session.answer("Right", "Right")
    record = session.leave()
    # The last part is whatever there was room for.
    record["suspend_data"] = record["suspend_data"].rpartition(".")[0]

    for count, score, is_told in ((3, "2/3", False), (1, "1/1", True)):
        empty.lesson("en/a.md", title="Alpha", quiz=questions(count))
        lms.upload()
        session = lms.launch(record)
        expect(session.course.locator("[data-entry=a] [data-mark=score]")).to_contain_text(score)
        notice = session.page.frame_locator("iframe").locator("[data-notice=updated]")
        assert notice.is_visible() == is_told
