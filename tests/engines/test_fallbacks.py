"""What a page does when the browser or the network lacks something, played in Chromium."""

from playwright.sync_api import expect
from practice.lab import JS, Learner, vendor


def test_a_quiz_works_in_english_if_its_strings_do_not_arrive(site, host, page):
    site.lesson("bg/a.md", quiz=[{"q": "?", "options": ["да", "не"], "answer": 0}])
    assert site.problems() == []
    page.route("**/strings/*", lambda route: route.abort())
    page.goto(f"{host(site.output)}bg/c/a/")
    page.get_by_label("да").check()
    page.click("[data-question] [data-action=check]")
    expect(page.locator("[data-verdict]")).to_have_text("Correct!")


def test_a_sandbox_that_never_answers_is_not_taken_for_a_loop(site, host, page):
    site.lesson("en/a.md", exercise=JS)
    site.write("themes/default/js/practice/inside/host.js", "export function start() {}")
    assert vendor(site).returncode == 0
    assert site.problems() == []
    page.clock.install()
    page.goto(f"{host(site.output)}en/c/a/")
    learner = Learner(page)
    learner.start(action="check")
    page.wait_for_selector("body > iframe", state="attached")
    page.clock.fast_forward("01:00")
    expect(learner.status).to_have_text("The code could not be started in this browser.")


def test_formulas_get_styles_in_place_of_mathml(site, host, page):
    site.lesson("en/a.md", "$x^2$")
    assert site.problems() == []
    page.add_init_script("delete window.MathMLElement")
    page.goto(f"{host(site.output)}en/c/a/")
    expect(page.locator("msup > :last-child")).to_have_css("vertical-align", "super")


def test_a_figure_on_white_paper_keeps_dark_labels_in_the_dark_scheme(site, host, new_page):
    drawing = '<rect fill="red" width="9" height="9"/><text class="d-label" y="20">Label</text>'
    site.lesson("en/a.md", f'<svg viewBox="0 0 90 30"><title>A box</title>{drawing}</svg>')
    assert site.problems() == []
    page = new_page(color_scheme="dark")
    page.goto(f"{host(site.output)}en/c/a/")
    expect(page.locator(".own-colours .d-label")).to_have_css("fill", "rgb(29, 40, 41)")
