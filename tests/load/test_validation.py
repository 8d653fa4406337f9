"""Rules across fields and files."""

import json

import pytest

QUESTION = {"q": "Which?", "options": ["a", "b"], "answer": 0}
PYTHON = {
    "kind": "python",
    "solution": "x = 1",
    "checks": [{"id": "x", "test": "x == 1"}],
    "checkLabels": {"x": "X"},
}


def found(site):
    return [(item.severity, item.code, item.field) for item in site.problems()]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"quiz": [QUESTION | {"answer": 2}]}, ("error", "answer-range", "quiz[0].answer")),
        ({"quiz": [QUESTION | {"answer": [0, -1]}]}, ("error", "answer-range", "quiz[0].answer")),
        ({"quiz": [QUESTION | {"answer": None}]}, ("error", "missing-key", "quiz[0]")),
        (
            {"quiz": [QUESTION | {"options": ["a", "a"]}]},
            ("error", "duplicate-option", "quiz[0].options[1]"),
        ),
        (
            {"quiz": [QUESTION | {"options": ["a", "b", "b"]}]},
            ("warning", "duplicate-option", "quiz[0].options[2]"),
        ),
        ({"quiz": [QUESTION | {"shufle": True}]}, ("error", "unknown-key", "quiz[0].shufle")),
        ({"quiz": [QUESTION | {"id": "a"}] * 2}, ("error", "duplicate-id", "quiz[1].id")),
        (
            {"exercise": PYTHON | {"checkLabels": {}}},
            ("warning", "check-label", "exercise.checks[0]"),
        ),
        (
            {"exercise": PYTHON | {"checkLabels": {"x": "X", "y": "Y"}}},
            ("warning", "check-label", "exercise.checkLabels.y"),
        ),
        (
            {"exercise": PYTHON | {"files": ["rows.csv"]}},
            ("error", "missing-file", "exercise.files[0]"),
        ),
        (
            {"exercise": PYTHON | {"starterFile": "s.py"}},
            ("error", "missing-file", "exercise.starterFile"),
        ),
        ({"exercise": PYTHON | {"solution": ""}}, ("error", "missing-key", "exercise")),
        (
            {"exercise": {"kind": "spot-bug", "code": "a\nb\n", "bugLines": [3]}},
            ("error", "answer-range", "exercise.bugLines"),
        ),
        (
            {"exercise": {"kind": "choice", "options": ["a", "b"], "correct": ["c"]}},
            ("error", "answer-range", "exercise.correct"),
        ),
        (
            {"exercise": {"kind": "fill", "template": "{{1}}", "blanks": [{"answers": ["a"]}]}},
            ("error", "bad-exercise", "exercise.template"),
        ),
        (
            {"exercise": {"kind": "web", "mode": "react"}},
            ("warning", "ungraded-exercise", "exercise.mode"),
        ),
        ({"toc": [{"id": "one", "text": "Two", "level": 2}]}, ("warning", "toc-drift", "toc[0]")),
        ({"toc": []}, ("warning", "toc-drift", "toc")),
    ],
)
def test_one_fault_gives_one_diagnostic(site, fields, expected):
    site.lesson("en/a.md", "## One", **fields)
    site.lesson("ar/a.md", "## واحد")
    assert found(site) == [expected]


def test_one_run_reports_everything_in_each_format(site):
    site.write(
        "courses/c/en/a.md",
        "---\ntitle: A\norder: soon\nquiz:\n- q: Q\n  options: [a, b]\n  answer: 5\n---\n\n[x](gone.md)\n\n![](p.png)\n\n[x](gone.md)\n",
    )
    site.write("courses/c/en/b.json", "{\n,}")
    expected = [
        ("courses/c/en/a.md", 3, "wrong-type"),
        ("courses/c/en/a.md", 7, "answer-range"),
        ("courses/c/en/a.md", 10, "broken-link"),
        ("courses/c/en/a.md", 12, "missing-alt"),
        ("courses/c/en/a.md", 12, "missing-asset"),
        ("courses/c/en/a.md", 14, "broken-link"),
        ("courses/c/en/b.json", 2, "syntax"),
    ]
    as_json = site.run("check", "--format", "json")
    assert as_json.returncode == 1
    assert [
        (item["path"], item["line"], item["code"]) for item in json.loads(as_json.stdout)[1:]
    ] == expected
    assert "courses/c/en/a.md:7: error[answer-range] The answer is 5" in site.run("check").stdout
    assert (
        "::error file=courses/c/en/a.md,line=7,title=answer-range::"
        in site.run("check", "--format", "github").stdout
    )
    assert not site.output.exists()


def test_content_cannot_forge_a_workflow_command(site):
    site.write(
        "courses/c/en/a.json", {"title": "A", "html": "", "lang": "x\n::error::forged\x1b[2J"}
    )
    for style in ("text", "github"):
        printed = site.run("check", "--format", style).stdout
        assert "forged" in printed
        assert "\n::error::forged" not in printed
        assert "\x1b" not in printed


def test_strict_fails_on_warnings_but_not_on_notes(site):
    site.lesson("en/a.md")
    assert site.run("build", "--strict").returncode == 0
    site.lesson("en/a.md", "[x](gone.md)")
    assert [site.run("build", *flags).returncode for flags in (["--strict"], [])] == [1, 0]
    assert (
        site.run("build", "nowhere").returncode == site.run("build", "--jobs", "0").returncode == 2
    )


@pytest.mark.parametrize(
    ("paths", "code"),
    [
        (["c/en/a.md", "c/en/a.yaml"], "duplicate-id"),
        (["c/en/a.md", "c/ar/A.md"], "url-collision"),
        (["c/pt-br/a.md", "c/pt_BR/b.md"], "url-collision"),
        (["search/en/a.md"], "url-collision"),
        (["c/en/-/glossary.md"], "url-collision"),
    ],
)
def test_colliding_urls(site, paths, code):
    for path in paths:
        site.write(f"courses/{path}", "# Title")
    assert code in [item.code for item in site.problems() if item.severity == "error"]


def test_an_alias_cannot_take_a_lessons_url(site):
    site.lesson("en/a.md")
    site.lesson("en/b.md", aliases=["a"])
    assert found(site) == [("error", "url-collision", "aliases")]


def test_check_audits_the_themes_links(site):
    site.lesson("en/a.md", "[out](/elsewhere/)")
    links = '<a href="{{ root }}about/">x</a><a href="#nowhere">y</a>{{ super() }}'
    site.write(
        "themes/default/templates/lesson.html",
        f'{{% extends "default/lesson.html" %}}{{% block main %}}{links}{{% endblock %}}',
    )
    problems = json.loads(site.run("check", "--format", "json").stdout)
    audited = sorted(
        item["message"].split("'")[1] for item in problems if item["code"] == "broken-page-link"
    )
    assert audited == ["#nowhere", "../../../about/"]


def test_a_template_error_is_located(site):
    site.lesson("en/a.md")
    site.write(
        "themes/default/templates/lesson.html",
        '{% extends "default/lesson.html" %}\n{% block main %}\n{{ nope }}{% endblock %}',
    )
    [fault] = site.problems()
    assert (fault.path, fault.line, fault.message) == (
        "themes/default/templates/lesson.html",
        3,
        "'nope' is undefined.",
    )


def test_a_translation_left_behind_by_a_rename_is_named(site):
    site.write("courses/c/course.yaml", {"source": "en"})
    site.lesson("en/new.md", aliases=["old"])
    site.lesson("ar/old.md")
    [error] = [item for item in site.problems() if item.severity == "error"]
    assert error.hint == "Rename each translation to 'new' as well: courses/c/ar/old.md."
    site.lesson("en/old.md")
    assert [item.hint for item in site.problems()] == ["Remove the alias."]
