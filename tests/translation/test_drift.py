import json

import pytest
from harness import png

from coursegen.cli import main

HONEST = [
    ("python", 'def f(n):\n    """Count."""\n    print(f"{n} of {m}")  # show',
     'def f(n):\n  """Брои\n  до n."""\n  # виж\n  print(f"от {m}: {n}")'),
    ("js", "alert(`Hi ${name}`); /* greet */", "// поздрав\nalert(`${name}, здравей`);"),
    ("sql", "SELECT 'yes' FROM t -- all", "SELECT 'да' FROM t"),
    ("html", '<p title="a">Hello &amp; bye</p>', '<p title="б">Здравей</p>'),
    ("yaml", "name: Ann # who", "name: Ана"),
    ("text", "Done", "Готово"),
    ("markdown", "# Title", "# Заглавие"),
]  # fmt: skip
DRIFTED = [
    (
        "python",
        "a = 1\nfit(x, 2)",
        "a = 1\nfit(x, 3)",
        "'fit(x, 3)' stands where the source has 'fit(x, 2)'",
    ),
    ("python", "if a:\n    b()\n    c()", "if a:\n    b()\nc()", "'c()' is indented differently"),
    (
        "sql",
        "SELECT a\nFROM t\nLIMIT 1",
        "SELECT a\nFROM t",
        "nothing stands where the source has 'LIMIT 1'",
    ),
    ("html", "<b>Hi</b>", "<i>Hi</i>", "'<i>Hi</i>' stands"),
]


@pytest.fixture
def check(site, capsys):
    def run():
        assert main(["check", "--format", "json", str(site.root)]) == 0
        return [item for item in json.loads(capsys.readouterr().out) if item["severity"] != "note"]

    return run


def write_code(site, cases):
    for number, (language, source, own, *_) in enumerate(cases):
        site.lesson(f"en/{number}.md", f"```{language}\n{source}\n```")
        site.lesson(f"bg/{number}.md", f"```{language}\n{own}\n```")


def test_translated_comments_and_strings_pass(site, check):
    write_code(site, HONEST)
    assert check() == []
    site.lesson("en/0.md", "```python\nother()\n```")
    assert [item["code"] for item in check()] == ["code-drift"]


def test_other_code_is_located(site, check):
    write_code(site, DRIFTED)
    found = check()
    assert [(item["code"], item["line"]) for item in found] == [
        ("code-drift", line) for line in (6, 7, 6, 5)
    ]
    assert all(case[3] in item["message"] for case, item in zip(DRIFTED, found, strict=True))
    assert site.problems() == []


def test_what_is_lost_is_reported_once(site, check):
    site.write("courses/c/assets/a.png", png())
    site.lesson(
        "en/a.md", "## A {#a}\n```py\na()\n```\n![Plot](a.png)\n\n## B {#b}\n```py\nb()  # two\n```"
    )
    site.lesson("bg/a.md", "## Б {#b}\n```py\nb()  # две\n```")
    assert {item["code"]: item["message"] for item in check()} == {
        "code-drift": "The source's code that starts 'a()' is missing.",
        "lost-figure": "The translation has 0 of its source's 1 figures.",
        "lost-section": "The translation has 1 of its source's 2 sections. It lacks 'A'.",
    }


def test_an_exercises_own_code_is_compared(site, check):
    exercise = {"kind": "python", "prompt": "Do.", "starter": "x = 0", "solution": "x = 1"}
    site.lesson(
        "en/a.md",
        exercise=exercise | {"checks": [{"id": "x", "test": "x"}], "checkLabels": {"x": "Set"}},
    )
    site.lesson("bg/a.md", exercise={"starter": "y = 0"})
    assert [(item["code"], item["field"]) for item in check()] == [("code-drift", "exercise")]
