import re

from harness import axe_violations
from learner.classroom import in_both_directions, numbers, question, write_course
from playwright.sync_api import expect


def attempt(learner, wrong):
    for name in "wxyz":
        learner.answer(name, "wrong" if name in wrong else "right")


@in_both_directions
def test_the_pass_mark_opens_a_certificate_that_prints_alone(learner):
    page = learner.open("c/-/final/").page
    result, certificate = page.locator("[data-result]"), page.locator("[data-certificate]")
    attempt(learner, wrong="wx")
    expect(result).to_have_attribute("data-state", "failed")
    expect(page.locator("fieldset", has_text="Q-w").get_by_label("right").first).to_be_disabled()
    expect(certificate).to_be_hidden()

    learner.button("retry").click()
    expect(page.locator("[data-state], :checked")).to_have_count(0)
    attempt(learner, wrong="w")  # exactly the pass mark
    expect(result).to_have_attribute("data-state", "passed")
    certificate.locator("input").fill("<b>اسم</b>")
    assert axe_violations(page) == []

    learner.open("c/-/final/").button("retry").click()
    attempt(learner, wrong="wxyz")
    expect(result).to_have_attribute("data-state", "failed")
    expect(certificate.locator("[data-name]")).to_have_text("<b>اسم</b>")
    assert 75 in numbers(certificate.locator("[data-awarded]"))
    page.emulate_media(media="print")
    assert (
        page.locator("body").inner_text().split()
        == page.locator(".certificate").inner_text().split()
    )
    sheets = re.findall(
        rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True)
    )
    assert [float(width) > float(height) for width, height in sheets] == [True]
    page.emulate_media(media="screen")
    page.evaluate("addEventListener('beforeprint', () => document.body.dataset.printed = '')")
    learner.button("print").click()
    expect(page.locator("body")).to_have_attribute("data-printed", "")
    assert page.errors == []


@in_both_directions
def test_a_passed_checkpoint_leads_on_and_shows_in_the_outline(learner):
    page = learner.open("c/").page
    page.locator("[data-assessment=basics]").click()
    expect(page.locator("[data-result]")).to_be_visible()
    expect(page.locator("[data-quiz] fieldset")).to_have_count(1)
    expect(page.locator("[data-notice=fallback]")).to_have_count(int(learner.lang == "ar"))
    assert (
        page.locator("[data-quiz] legend").evaluate("legend => legend.closest('[lang]').lang")
        == "en"
    )
    learner.answer("k")
    page.locator("[data-onward]").click()
    expect(page).to_have_url(f"{learner.url}{learner.lang}/c/three/")
    expect(page.locator("[data-assessment=basics] [data-mark=finished]")).to_have_count(1)
    expect(page.locator("[data-assessment=''] [data-mark]")).to_have_count(0)


def test_next_leads_through_checkpoints_and_never_to_a_dead_end(site):
    def onward():
        assert site.problems() == []
        links = [
            site.page(f"en/{name}").select_one(".pager [rel=next]")
            for name in ("one", "two", "three")
        ]
        return [link["href"].partition("/c/")[2] for link in links]

    write_course(site)
    assert onward() == ["two/", "-/checkpoint/basics/", "-/final/"]
    (site.root / "courses/c/en/_assessments.yaml").unlink()
    assert onward() == ["two/", "three/", "#cg-lessons"]


def test_a_rebuild_follows_edits_to_the_questions_and_the_pass_mark(site):
    site.lesson("en/basics/a.md")
    site.write(
        "courses/c/en/_assessments.yaml",
        {"checkpoints": {"basics": [question("k")]}, "final": [question("w")]},
    )
    assert site.problems() == []
    assert "Q-k" in site.page("en/-/checkpoint/basics").text
    site.write("courses/c/en/_assessments.yaml", {"final": [question("x")]})
    site.write("courses/c/course.yaml", {"passMark": 90})
    assert site.problems() == []
    final = site.page("en/-/final")
    assert "Q-x" in final.text and "90%" in final.text
    assert not (site.output / "en/c/-/checkpoint").exists()
