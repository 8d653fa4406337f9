"""Marked and numbered lines, parts of files, and stored output."""

import pytest
from harness import axe_violations

SOURCE = """import math
class Shape:
    # region area
    def area(self):
        # ANCHOR: body
        return math.pi
        # ANCHOR_END: body
    # endregion
HIDDEN = 1
# region open
"""


def fence(options, code=""):
    return f"```python {options}\n{code}```\n\n"


def test_parts_of_a_file(site):
    shown = {
        "lines=1-2": "import math\nclass Shape:",
        "lines=6": "return math.pi",
        "lines=1,9-": "import math\nHIDDEN = 1\n# region open",
        "region=area": "def area(self):\n    return math.pi",
        "region=body": "return math.pi",
        "region=area lines=1": "def area(self):",
    }
    site.write("courses/c/assets/shape.py", SOURCE)
    site.lesson("en/a.md", "".join(fence(f"file=shape.py {options}") for options in shown))
    assert site.problems() == []
    assert [pre.text for pre in site.page("en/a").select("pre")] == list(shown.values())


def test_bad_ranges_are_reported_at_their_fence(site):
    faults = [
        ("file=shape.py lines=9-11", "error", "'9-11' is outside the code"),
        ("file=shape.py lines=0", "error", "Its lines are 1 to 10"),
        ("file=shape.py lines=5-2", "error", "Write 2-5"),
        ("file=shape.py lines=a", "error", "'a' is no line or range"),
        ("file=shape.py lines", "error", "is no line or range"),
        ("file=shape.py region=aera", "error", "Did you mean 'area'?"),
        ("file=shape.py region=open", "error", "never ends"),
        ("file=shape.py lines=1-2 highlight=3", "warning", "Its lines are 1 to 2"),
        ("file=shape.py highlight=1-999999999", "warning", "outside the code"),
        ("file=shape.py highlight=1, 3", "warning", "with no spaces"),
        ("numbers=some", "warning", "'some' is no line's number"),
        ("lines=1", "warning", "does nothing without 'file'"),
        ("hl_lines=1", "warning", "Did you mean 'highlight'?"),
    ]
    site.write("courses/c/assets/shape.py", SOURCE)
    site.lesson("en/a.md", "".join(fence(options) for options, *_ in faults))
    problems = site.problems()
    assert [item.line for item in problems] == [4 + 3 * index for index in range(len(faults))]
    for item, (options, severity, words) in zip(problems, faults, strict=True):
        assert item.severity == severity, options
        assert words in f"{item.message} {item.hint}", options


def test_an_output_fence_belongs_to_the_listing_before_it(render):
    output = "```output\n1\n```\n\n"
    body = render(fence("", "print(1)\n") + output + "نص\n\n" + output, "ar").body
    [joined] = body.select(".code-output")
    assert joined.find_previous_sibling().text == "print(1)"
    assert joined.select_one(".code-title")["dir"] == "rtl"
    assert len(body.select(".code-title")) == 1


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_marks_and_numbers_are_shown_and_never_copied(site, host, new_page, lang):
    code = f'text = """a\n\nb"""\nprint("{"wide " * 20}")  # تعليق\nend = 1'
    body = fence("numbers=98 highlight=1,3-4", code + "\n") + "```output\nwide\n```"
    site.lesson(f"{lang}/a.md", body)
    assert site.problems() == []
    page = new_page(
        viewport={"width": 360, "height": 700}, permissions=["clipboard-read", "clipboard-write"]
    )
    page.goto(f"{host(site.output)}{lang}/c/a/")
    lines = page.eval_on_selector_all(
        ".code-line",
        """all => all.map(line => ({
          number: getComputedStyle(line, "::before").content,
          isMarked: getComputedStyle(line).backgroundColor !== "rgba(0, 0, 0, 0)",
          height: Math.round(line.getBoundingClientRect().height),
          spans: line.offsetWidth >= line.closest("pre").scrollWidth - 1,
        }))""",
    )
    assert [line["number"] for line in lines] == [f'"{number}"' for number in range(98, 103)]
    assert [line["isMarked"] for line in lines] == [True, False, True, True, False]
    assert max(line["height"] for line in lines) < 1.3 * min(line["height"] for line in lines)
    assert all(line["spans"] for line in lines)
    page.click("[data-copy]")
    page.wait_for_selector("[data-copied]")
    assert page.evaluate("navigator.clipboard.readText()") == code
    selected = page.locator("pre").first.evaluate(
        "pre => (getSelection().selectAllChildren(pre), getSelection().toString())"
    )
    assert selected.rstrip("\n") == code
    assert axe_violations(page) == []
