"""Formulas in print, in the dark, and to a screen reader."""

from harness import axe_violations

TERMS = " + ".join(rf"\frac{{a_{{{index}}} x^{{{index}}}}}{{{index}! (n - {index})!}}" for index in range(14))  # fmt: skip
LESSON = rf"""$$y = {TERMS} \tag{{1}}$$

$$\begin{{aligned}} y &= {TERMS} \end{{aligned}}$$

So $\left( {TERMS} \right)$ is $\color{{navy}} z$."""
CUT_OFF = """() => {
    const page = document.querySelector("main").getBoundingClientRect();
    return [...document.querySelectorAll("mfrac")]
        .map((term) => term.getBoundingClientRect())
        .filter((term) => term.left < page.left || term.right > page.right).length;
}"""
RED_OF_Z = "parseInt(getComputedStyle([...document.querySelectorAll('mi')].at(-1)).color.slice(4))"


def test_long_formulas_are_whole_on_paper_and_colours_suit_the_scheme(site, host, new_page):
    site.lesson("en/a.md", LESSON)
    assert site.problems() == []
    page = new_page(viewport={"width": 660, "height": 900}, color_scheme="dark")
    page.goto(f"{host(site.output)}en/c/-/print/")
    assert page.evaluate(RED_OF_Z) > 100
    page.emulate_media(media="print")
    assert page.evaluate("document.fonts.ready.then((all) => [...all][0].status)") == "loaded"
    assert page.locator("mfrac").count() == 3 * 14
    assert page.evaluate(CUT_OFF) == 0
    assert page.evaluate(RED_OF_Z) == 0
    assert page.errors == []


def test_options_that_are_formulas_and_references_are_accessible(site, host, page):
    quiz = [{"q": r"By \eqref{a}?", "options": ["$x$", r"$\ce{H2O}$"], "answer": 0}]
    site.lesson("en/a.md", r"$$x = 1 \label{a}$$", quiz=quiz)
    assert site.problems() == []
    page.goto(f"{host(site.output)}en/c/a/")
    assert axe_violations(page) == []
