"""Formulas in a site: delimiters, numbers, macros, warnings and the font."""

import re
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from fontTools.ttLib import TTFont

from coursegen.cli import main
from coursegen.markup.markdown import dialect

INLINE, BLOCK = "inline", "block"


def formulas_in(markdown):
    return re.findall(r'data-math="(\w+)">(.*?)</', dialect().render(markdown), re.DOTALL)


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        (r"Area \(\pi r^2\), $`a_1`$ and $b$.", [(INLINE, r"\pi r^2"), (INLINE, "a_1"), (INLINE, "b")]),
        (r"$\text{if $x$}$ is 16$\times$ more", [(INLINE, r"\text{if $x$}"), (INLINE, r"\times")]),
        (r"\[x^2\]", [(BLOCK, "x^2")]),
        ("So:\n\\[\na\n=\nb\n+ c \\\\[1ex] d\n\\]\nand on", [(BLOCK, "a\n=\nb\n+ c \\\\[1ex] d")]),
        ("> - \\[\n>   a\n>   \\]", [(BLOCK, "a")]),
        ("```math\nx\n```", [(BLOCK, "x")]),
        ("So\n\\begin{align*}\na\n- b\n\\end{align*}", [(BLOCK, "\\begin{align*}\na\n- b\n\\end{align*}")]),
        ("$$\na\n$$.\n\nText.\n\n$$\nb\n$$", [(BLOCK, "a"), (BLOCK, "b")]),
        (r"As \[1\] and \[x^2\] say \(see above\), `\(x\)` costs $5 or $6, \\(x\\).", []),
        ("\\[1\\]\n\n\\[1\\] A book \\[2\\]\n\n\\begin{document}\n\\end{document}", []),
        ("| $|x|$ | b |\n|-|-|\n| $P(A|B)$ | \\(|y|\\) |", [(INLINE, "|x|"), (INLINE, "P(A|B)"), (INLINE, "|y|")]),
        ("| a | b |\n|-|-|\n|US$|CA$|\n| $a\\|b$ | $\\|x\\| |y|$ |", [(INLINE, "a|b"), (INLINE, "\\|x\\| |y|")]),
    ],
)  # fmt: skip
def test_delimiters(markdown, formulas):
    assert formulas_in(markdown) == formulas


@pytest.mark.parametrize("unclosed", ["$$ a\n\n", "# a\n$$ a $\n", "\\[\n", "\\begin{align}\n"])
def test_unclosed_formulas_cost_in_proportion(unclosed):
    def calls(count):
        events = []
        parser = dialect()
        sys.setprofile(lambda *_: events.append(0))
        try:
            parser.render(unclosed * count + "\\]")
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(400) < 2.2 * calls(200)


NUMBERED = r"""See \eqref{later} and $\ref{own}$.

$$x = 1 \tag{3} \label{own}$$

$y \stackrel{\eqref{first}}{=} z$

\begin{equation}\begin{split} a &= b \label{first} \\ &= c \end{split}\end{equation}

\begin{align} d \nonumber \\ e \\ f \label{later} \end{align}

\begin{align*} g \end{align*}"""


def test_equations_are_numbered_in_each_lesson_and_links_hold_in_print(site):
    site.lesson("en/a.md", NUMBERED)
    site.lesson("en/b.md", NUMBERED + "\n\n[There](a.md#first)")
    assert site.problems() == []
    page = site.page("en/b")
    assert [tag.text for tag in page.select(".math-tag, .math-number mtext")] == ["(3)", "(1)", "(2)", "(3)"]  # fmt: skip
    assert [(link["href"], link.text) for link in page.select("p > a[href^='#']")] == [("#later", "(3)"), ("#own", "3")]  # fmt: skip
    assert page.select_one("mover mtext").text == "(1)"
    book = site.page("en/-/print")
    targets = [link["href"] for link in book.select("p > a[href$=later], p > a[href$=own]")]
    assert len(set(targets)) == 4
    assert all(len(book.select(target)) == 1 for target in targets)


def test_macros_hold_for_the_rest_of_a_lesson_and_follow_course_yaml(site):
    site.write("courses/c/course.yaml", "macros: {sq: '#1^2'}")
    quiz = [{"q": r"$\own$?", "options": ["a", r"\[ \own \]"], "answer": 0}]
    site.lesson("en/a.md", "$\\newcommand{\\own}{7}$\n\n$\\sq{\\own}$", quiz=quiz)
    site.lesson("en/b.md", r"$\own$")
    assert [(item.code, item.path) for item in site.problems()] == [
        ("bad-math", "courses/c/en/b.md")
    ]
    assert [math.text for math in site.page("en/a").select("math")] == ["72", "7", "7"]
    site.write("courses/c/course.yaml", "macros: {'\\sq': '#1^3'}")
    site.build()
    assert site.page("en/a").select_one("math").text == "73"


def test_faults_are_located_and_markup_stays_text(site):
    hostile = '<img src=x onerror="alert(1)">'
    body = [
        "| a |\n|-|\n| $|x|$ |\n",
        "Fine $x$,\nbut not $\\nope{y}$.\n",
        "```math\n\\frac{1}\n```\n",
        "\\eqref{missing}\n",
        rf"$$\text{{{hostile}}} \operatorname{{<b>}} \tag{{{hostile}}} \label{{{hostile}}}$$",
        "",
        rf"$\eqref{{{hostile}}} \verb|</math><b>|$ $\nope{hostile}$",
    ]
    site.lesson("en/a.md", "\n".join(body))
    problems = sorted((item.line, item.code) for item in site.problems())
    assert problems == [(line, "bad-math") for line in (9, 11, 15, 19)]
    shown = site.page("en/a").select_one("[data-lesson-body]")
    assert [code.text for code in shown.select("code")][:2] == [r"\nope{y}", r"\frac{1}"]
    assert shown.select("img, b, [onerror]") == []
    assert shown.select_one(".math-tag").text == f"({hostile})"


def test_the_font_goes_only_where_there_is_math(site, monkeypatch):
    quiz = [{"q": "$x$?", "options": ["a", "b"], "answer": 0}]
    site.lesson("en/plain.md")
    site.build()
    assert not list(site.output.rglob("*.woff2"))

    site.lesson("en/a.md", r"$\sqrt{x}$")
    site.write("courses/c/en/_glossary.yaml", [{"id": "root", "term": "Root", "definition": "$y$"}])
    site.write("courses/c/en/_assessments.yaml", {"final": quiz})
    assert site.problems() == []
    [font] = site.output.rglob("*.woff2")
    assert font.stat().st_size <= 100_000
    assert "MATH" in TTFont(BytesIO(font.read_bytes()))
    assert "SIL OPEN FONT LICENSE" in font.with_suffix(".txt").read_text("utf-8")
    pages = {path: path.read_text("utf-8") for path in site.output.rglob("*.html")}
    with_font = {path.parent.name for path, html in pages.items() if font.name in html}
    assert with_font == {"a", "glossary", "flashcards", "final", "print"}
    assert font.name in (site.output / "en/c/-/offline.json").read_text("utf-8")

    monkeypatch.setattr("coursegen.recipes.math_font.make", None)
    site.lesson("en/a.md", r"Other words, and $\oint \mathfrak{g}$.")
    assert site.problems() == []
    monkeypatch.chdir(site.root)
    assert main(["export", "scorm", "-o", "c.zip"]) == 0
    with ZipFile("c.zip") as package:
        assert package.read(f"-/assets/{font.name}") == font.read_bytes()
        assert font.name in package.read("en/c/a/index.html").decode()


def test_what_could_be_read_in_two_ways_is_named_at_its_line(site):
    site.write("coursegen.yaml", "languages: [en, ar]")
    plain = r"| $\Vert x\Vert$, $P(A|B)$ | `$a\|b$`, a\|b |"
    site.lesson("en/a.md", f"| a | b |\n|-|-|\n{plain}\n| $\\|x\\|_2$ | 5! |\n\n$\\|x\\|$")
    sure = "نعلم أن 5! = 120 وأن $4!$ عدد. مرحبا في Python 3! عام 2024! الجواب 5 !"
    site.lesson("ar/b.md", f"{sure}\n\nاحسب 5! ثم\n\n- احسب (n-1)! ثم\n\nلدينا 120 = 5!")
    found = [(item.path[-4:], item.line, item.code) for item in site.problems()]
    assert found == [("b.md", line, "bad-math") for line in (6, 8, 10)] + [("a.md", 7, "bad-math")]
    assert "data-line" not in str(site.page("ar/b"))
